using System;
using System.IO;

namespace Tilewire;

/// <summary>Plays a recording that <c>tilewire-server serve --record</c> has made. Times are in seconds.</summary>
public sealed unsafe class Replay : MatchView
{
    private tw_playback raw;
    private string match = "";

    private Replay(Handle handle) : base(handle)
    {
        Read();
        HoldEvents();
    }

    /// <summary>The name of the match.</summary>
    public string Match => Checked(match);
    /// <summary>The current time, measured from the start.</summary>
    public double Position => Checked(raw.position);
    public double Duration => Checked(raw.duration);
    /// <summary>False if the recording is truncated. It plays up to the point where it was cut.</summary>
    public bool Complete => Checked(raw.complete) != 0;

    /// <summary>Opens a recording at its start.</summary>
    /// <param name="file">The path of the recording.</param>
    /// <param name="maxWorldBytes">A world that would take more memory is refused. The default is 256 MiB.</param>
    /// <exception cref="IOException">The file cannot be read.</exception>
    /// <exception cref="ArgumentException">It is not a recording.</exception>
    public static Replay Open(string file, ulong? maxWorldBytes = null) =>
        FromBytes(File.ReadAllBytes(file), maxWorldBytes);

    /// <summary>Opens the bytes of a recording, as <see cref="Open(string, ulong?)"/> opens a file.</summary>
    public static Replay FromBytes(ReadOnlySpan<byte> bytes, ulong? maxWorldBytes = null)
    {
        if (bytes.IsEmpty) throw new ArgumentException("The recording is empty.", nameof(bytes));
        var handle = new Handle();
        try
        {
            tw_replay_options options;
            Native.tw_default_replay_options(&options, (UIntPtr)sizeof(tw_replay_options));
            options.byte_count = (ulong)bytes.Length;
            options.max_world_bytes = maxWorldBytes ?? options.max_world_bytes;
            fixed (byte* start = bytes)
            {
                options.bytes = start;
                handle.Check(Native.tw_open_replay(handle, &options));
            }
            return new Replay(handle);
        }
        catch
        {
            handle.Dispose();
            throw;
        }
    }

    /// <summary>Advances by this many seconds, or to the end. Pass 0 to pause.</summary>
    public void Update(double elapsed)
    {
        lock (Handle)
        {
            Handle.Check(Native.tw_replay_update(Handle, elapsed));
            Read();
        }
    }

    /// <summary>Jumps to a time. What is jumped over produces no events but a change of world.</summary>
    public void Seek(double position)
    {
        lock (Handle)
        {
            Handle.Check(Native.tw_replay_seek(Handle, position));
            Read();
        }
    }

    private void Read()
    {
        ReadView();
        tw_playback* from;
        Handle.Check(Native.tw_get_playback(Handle, &from));
        raw = *from;
        match = Frame.Text(raw.match);
    }
}

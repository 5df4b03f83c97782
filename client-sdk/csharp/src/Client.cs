using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tilewire;

/// <summary>A connection to a Tilewire server, with prediction. No call waits for the network.</summary>
public sealed unsafe class Client : MatchView
{
    private tw_connection raw;
    private string match = "";
    private string gameError = "";
    private LinkStats stats;
    private Slice<float> corrections;

    private Client(Handle handle) : base(handle)
    {
        ReadView();
        ReadConnection();
    }

    /// <summary>False once the session has ended, or the client has been disposed of.</summary>
    public bool Active => State != ClientState.Ended;
    public ClientState State => (ClientState)raw.state;
    /// <summary>Why the session ended, or why the join was refused. It can be read after Dispose too.</summary>
    public Ending? Ending { get; private set; }
    /// <summary>The share of the world that has arrived, from 0 to 1. Show it while the client is joining.</summary>
    public double LoadProgress => Checked(raw.load_progress);
    /// <summary>The name of the match that the client is in.</summary>
    public string Match => Checked(match);
    /// <summary>This client's player, or 0 for a spectator.</summary>
    public uint OwnPlayerId => Checked(raw.own_player_id);
    /// <summary>This client's name, team and score. A spectator has none.</summary>
    public Player? OwnPlayer => Player(OwnPlayerId);
    /// <summary>The newest predicted tick.</summary>
    public long Tick => Checked(raw.tick);
    public LinkStats Stats => Checked(stats);
    /// <summary>The prediction errors of the last update, in tiles.</summary>
    public ReadOnlySpan<float> Corrections => Checked(corrections);
    /// <summary>The mistake that <c>tilewire-server dev</c> has found in the game's files, or "".</summary>
    public string GameError => Checked(gameError);
    /// <summary>Whether such a mistake has paused the match.</summary>
    public bool Paused => Checked(raw.paused) != 0;

    /// <summary>Starts to join, and returns at once. A refusal is an <see cref="Ending"/>.</summary>
    /// <exception cref="ArgumentException">An option is not valid.</exception>
    /// <exception cref="DllNotFoundException">The native library is missing, or too old.</exception>
    public static Client Connect(ClientOptions options)
    {
        if (options is null) throw new ArgumentNullException(nameof(options));
        var handle = new Handle();
        var texts = new List<IntPtr>();
        try
        {
            tw_client_options given = ToNative(options, texts);
            handle.Check(Native.tw_connect(handle, &given));
            return new Client(handle);
        }
        catch
        {
            handle.Dispose();
            throw;
        }
        finally
        {
            texts.ForEach(Marshal.FreeCoTaskMem);
        }
    }

    /// <summary>Sets the player's whole input. A button press that is shorter than a tick still counts.</summary>
    /// <param name="move">Each axis from -1 to 1.</param>
    /// <param name="aim">A direction of any length, or zero for none.</param>
    /// <param name="buttons">The bits of the buttons that are held down. See <see cref="Level.Button"/>.</param>
    public void SetInput(Vec2 move = default, Vec2 aim = default, uint buttons = 0)
    {
        tw_input input;
        Native.tw_default_input(&input, (UIntPtr)sizeof(tw_input));
        input.move = move.ToNative();
        input.aim = aim.ToNative();
        input.buttons = buttons;
        lock (Handle) Handle.Check(Native.tw_set_input(Handle, &input));
    }

    /// <summary>Sends, receives, predicts, and computes what to draw. Call it once a frame.</summary>
    public void Update()
    {
        lock (Handle)
        {
            Handle.Check(Native.tw_update(Handle));
            ReadView();
            ReadConnection();
        }
    }

    /// <summary>Sends a message to the game's mode. Its name and data may have 1,024 bytes together.</summary>
    /// <returns>False if too many messages are waiting, or if the session has ended.</returns>
    public bool Send(string name, ReadOnlySpan<byte> data = default)
    {
        lock (Handle)
        {
            fixed (byte* text = Handle.Encode(name, nameof(name)), bytes = data)
                return Handle.Check(Native.tw_send(Handle, text, bytes, (UIntPtr)data.Length));
        }
    }

    /// <summary>Sends a message whose data is text, as UTF-8.</summary>
    public bool Send(string name, string data) =>
        Send(name, Encoding.UTF8.GetBytes(data ?? throw new ArgumentNullException(nameof(data))));

    /// <summary>Says a line of up to <see cref="ChatLine.MaxBytes"/>. It comes back as an event if it is relayed.</summary>
    /// <returns>False as for a message, and also for a spectator or in a game without chat.</returns>
    public bool Chat(string text, bool toTeam = false)
    {
        lock (Handle)
        {
            fixed (byte* line = Handle.Encode(text, nameof(text)))
                return Handle.Check(Native.tw_chat(Handle, line, Flag(toTeam)));
        }
    }

    /// <summary>Leaves the match at once. The client can still be read.</summary>
    public void Leave()
    {
        lock (Handle)
        {
            Handle.Check(Native.tw_leave(Handle));
            ReadConnection();
        }
    }

    private protected override void BeforeDispose() => Leave();

    private static byte Flag(bool value) => value ? (byte)1 : (byte)0;

    /// <summary>The caller frees what this adds to <paramref name="texts"/>.</summary>
    private static tw_client_options ToNative(ClientOptions options, List<IntPtr> texts)
    {
        byte* Text(string? text, string name)
        {
            if (text is null) return null;
            texts.Add(Marshal.StringToCoTaskMemUTF8(Handle.CheckText(text, name)));
            return (byte*)texts[^1];
        }

        tw_client_options to;
        Native.tw_default_client_options(&to, (UIntPtr)sizeof(tw_client_options));
        to.address = Text(options.Address, nameof(options.Address));
        to.name = Text(options.Name, nameof(options.Name));
        to.match = Text(options.Match, nameof(options.Match));
        to.team = Text(options.Team, nameof(options.Team));
        to.kind = Text(options.Kind, nameof(options.Kind));
        to.token = Text(options.Token, nameof(options.Token));
        to.player_key = Text(options.PlayerKey, nameof(options.PlayerKey));
        to.pin = Text(options.Pin, nameof(options.Pin));
        to.ca_file = Text(options.CaFile, nameof(options.CaFile));
        to.cache_folder = Text(options.CacheFolder, nameof(options.CacheFolder));
        to.spectate = Flag(options.Spectate);
        to.transport = (int)options.Transport;
        to.draws = Flag(options.Draws);
        to.max_world_bytes = options.MaxWorldBytes ?? to.max_world_bytes;
        if (options.Conditions is LinkConditions link)
            (to.round_trip, to.jitter, to.loss, to.seed) = (link.RoundTrip, link.Jitter, link.Loss, link.Seed);
        return to;
    }

    private void ReadConnection()
    {
        tw_connection* from;
        Handle.Check(Native.tw_get_connection(Handle, &from));
        raw = *from;
        Ending = raw.state == Native.TW_STATE_ENDED ? new Ending(raw, Frame) : null;
        match = Frame.Text(raw.match);
        gameError = Frame.Text(raw.game_error);
        stats = new LinkStats(*raw.stats);
        corrections = Frame.Numbers<float>(raw.corrections);
    }
}

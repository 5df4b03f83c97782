// The settings, the state and the statistics of a connection. Times are in seconds.
namespace Tilewire;

/// <summary>The protocol that carries packets. The join itself always uses TLS over TCP.</summary>
public enum Transport
{
    /// <summary>UDP while it works, and TCP while it does not.</summary>
    Automatic = Native.TW_TRANSPORT_AUTOMATIC,
    Udp = Native.TW_TRANSPORT_UDP,
    Tcp = Native.TW_TRANSPORT_TCP,
}

/// <summary>Simulated delay, jitter and loss for testing a game. They are added to those of the real connection.</summary>
public sealed class LinkConditions
{
    /// <summary>The added round-trip time, up to 10 s.</summary>
    public double RoundTrip { get; set; }
    /// <summary>A round trip is longer or shorter by up to this much.</summary>
    public double Jitter { get; set; }
    /// <summary>The share of packets that is lost in each direction, from 0 to 1.</summary>
    public double Loss { get; set; }
    /// <summary>Picks the pattern of losses and delays.</summary>
    public ulong Seed { get; set; } = 1;
}

/// <summary>The settings for joining a server. Null stands for the default.</summary>
public sealed class ClientOptions
{
    /// <summary>HOST:PORT, with an IPv6 host in brackets. By default "localhost:7777".</summary>
    public string? Address { get; set; }
    /// <summary>The player's name, unless the token gives one.</summary>
    public string? Name { get; set; }
    /// <summary>By default, any match with a free seat.</summary>
    public string? Match { get; set; }
    /// <summary>By default, the smallest team.</summary>
    public string? Team { get; set; }
    /// <summary>One of the game's <c>player</c> kinds. By default the first.</summary>
    public string? Kind { get; set; }
    /// <summary>A join token. It is sent only to a server that is verified or on loopback.</summary>
    public string? Token { get; set; }
    /// <summary>A random secret of 16 to 128 characters. A server without tokens knows the player by it.</summary>
    public string? PlayerKey { get; set; }
    /// <summary>The SHA-256 fingerprint that the server's certificate must have.</summary>
    public string? Pin { get; set; }
    /// <summary>A PEM file of certificate authorities, one of which must have signed that certificate.</summary>
    public string? CaFile { get; set; }
    /// <summary>A folder in which worlds are cached, so that a second join skips the download.</summary>
    public string? CacheFolder { get; set; }
    /// <summary>Join without a seat.</summary>
    public bool Spectate { get; set; }
    public Transport Transport { get; set; }
    public LinkConditions? Conditions { get; set; }
    /// <summary>Set it to false for load tests. The client then predicts nothing, and has no bodies.</summary>
    public bool Draws { get; set; } = true;
    /// <summary>A world that would take more memory than this is refused. The default is 256 MiB.</summary>
    public ulong? MaxWorldBytes { get; set; }
}

public enum ClientState
{
    /// <summary>The world has not arrived yet.</summary>
    Joining = Native.TW_STATE_JOINING,
    Playing = Native.TW_STATE_PLAYING,
    /// <summary>Nothing arrives from the server, which keeps the seat for a while.</summary>
    Reconnecting = Native.TW_STATE_RECONNECTING,
    Ended = Native.TW_STATE_ENDED,
}

/// <summary>Why a session ended, or never began.</summary>
public readonly record struct Ending
{
    internal Ending(in tw_connection from, Arena arena)
    {
        Reason = arena.Text(from.ending_reason);
        Text = arena.Text(from.ending_text);
    }

    /// <summary>A stable code for programs, such as "match_full" or "timed_out".</summary>
    public string Reason { get; }
    /// <summary>An explanation to show to a person.</summary>
    public string Text { get; }
}

public readonly record struct LinkStats
{
    private readonly tw_link_stats raw;

    internal LinkStats(in tw_link_stats from) => raw = from;

    /// <summary>What carries packets now.</summary>
    public Transport Transport => (Transport)raw.transport;
    public double RoundTrip => raw.round_trip;
    /// <summary>The slowest minus the fastest delay of recent snapshots.</summary>
    public double Jitter => raw.jitter;
    /// <summary>Recent packet loss from the server, from 0 to 1.</summary>
    public double LossIn => raw.loss_in;
    public double LossOut => raw.loss_out;
    /// <summary>How far prediction runs ahead of the newest snapshot.</summary>
    public double Lead => raw.lead;
    /// <summary>The average interpolation delay of distant bodies.</summary>
    public double Delay => raw.delay;
    public ulong BytesIn => raw.bytes_in;
    public ulong BytesOut => raw.bytes_out;
    public ulong Snapshots => raw.snapshots;
    /// <summary>Snapshots that were compared with the first prediction of their tick.</summary>
    public ulong Predictions => raw.predictions;
    /// <summary>Compared snapshots in which the player's body differed at all.</summary>
    public ulong Mispredictions => raw.mispredictions;
    /// <summary>How many bodies the server could not bring up to date lately, for lack of bandwidth.</summary>
    public ulong WaitingBodies => raw.waiting_bodies;
}

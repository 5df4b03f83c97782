// What a match is made of: bodies, players, contacts and joints.
//
// A large struct keeps a copy of its C struct for the numbers in it. Its constructor copies what that points to, and
// nothing else follows those pointers.
using System;

namespace Tilewire;

public enum BodyType
{
    Dynamic = Native.TW_BODY_DYNAMIC,
    Kinematic = Native.TW_BODY_KINEMATIC,
    Fixed = Native.TW_BODY_FIXED,
}

/// <summary>A body as it should be drawn in this frame. For a team, a body and a player, 0 means none.</summary>
public readonly struct Body
{
    private readonly tw_body raw;
    private readonly Slice<Value> values;

    internal unsafe Body(in tw_body from, Arena arena)
    {
        raw = from;
        values = Value.Copy(from.values, arena);
        Kind = arena.Text(from.kind);
        Sprite = from.sprite == null ? null : new Picture(*from.sprite);
        Line = from.line == null ? null : new Vec2(*from.line);
    }

    /// <summary>It stays the same as long as the body is drawn, so use it to identify your sprites.</summary>
    public ulong Key => raw.key;
    /// <summary>The server's id. It is 0 for a predicted shot that the server has not confirmed yet.</summary>
    public uint Id => raw.id;
    /// <summary>The name of the body's kind in the game file.</summary>
    public string Kind { get; }
    /// <summary>The variant of the kind. Bodies with the same look have the same shape.</summary>
    public uint Look => raw.look;
    public int Team => (int)raw.team;
    /// <summary>The player who controls it.</summary>
    public uint Player => raw.player;
    /// <summary>The player who fired it.</summary>
    public uint Owner => raw.owner;
    /// <summary>The body that it is attached to.</summary>
    public uint Carrier => raw.carrier;
    /// <summary>A number that the game has given to the body.</summary>
    public long? Tag => raw.has_tag != 0 ? raw.tag : null;
    public BodyType Type => (BodyType)raw.type;
    /// <summary>True if this client controls it.</summary>
    public bool Own => raw.own != 0;
    /// <summary>Its centre.</summary>
    public Vec2 Position => new(raw.position);
    /// <summary>In tiles a second.</summary>
    public Vec2 Velocity => new(raw.velocity);
    /// <summary>The direction that it faces, in degrees clockwise from the x axis.</summary>
    public float Angle => raw.angle;
    public Rect Bounds => new(raw.bounds);
    /// <summary>Its position in the newest snapshot, for debugging.</summary>
    public Vec2 ServerPosition => new(raw.server_position);
    public ReadOnlySpan<Value> Values => values;
    public Picture? Sprite { get; }
    /// <summary>The point to which its kind's <c>line</c> goes, if that is drawn now.</summary>
    public Vec2? Line { get; }

    public override string ToString() => $"{Kind} {Id} at {Position.X}, {Position.Y}";
}

public readonly record struct Player
{
    internal Player(in tw_player from, Arena arena)
    {
        Id = from.id;
        Name = arena.Text(from.name);
        Team = (int)from.team;
        Score = from.score;
        Bot = from.bot != 0;
    }

    public uint Id { get; }
    public string Name { get; }
    public int Team { get; }
    public long Score { get; }
    /// <summary>True if the server plays it, to fill a seat.</summary>
    public bool Bot { get; }
}

public enum Phase
{
    Playing = Native.TW_PHASE_PLAYING,
    Waiting = Native.TW_PHASE_WAITING,
    Countdown = Native.TW_PHASE_COUNTDOWN,
    Result = Native.TW_PHASE_RESULT,
}

/// <summary>A match's phase, round and scores. The winner and the reason are set in the result phase.</summary>
public readonly struct Status
{
    private readonly tw_status raw;
    private readonly Slice<long> scores;

    internal Status(in tw_status from, Arena arena)
    {
        raw = from;
        scores = arena.Numbers<long>(from.scores);
        Reason = arena.Text(from.reason);
    }

    public Phase Phase => (Phase)raw.phase;
    public int Round => raw.round;
    /// <summary>The tick at which the phase ends, if it has a time limit.</summary>
    public long? Ends => raw.ends >= 0 ? raw.ends : null;
    /// <summary>One for each team. Team 1 is at index 0.</summary>
    public ReadOnlySpan<long> Scores => scores;
    public int WinningTeam => (int)raw.winning_team;
    public uint WinningPlayer => raw.winning_player;
    public string Reason { get; }
}

/// <summary>One side of a contact: a body, the tiles of one class, or the map's edge.</summary>
public readonly struct Party
{
    private readonly tw_party raw;
    private readonly Slice<Cell> cells;

    internal Party(in tw_party from, Arena arena)
    {
        raw = from;
        cells = arena.Copy(from.cells, (in tw_cell c, Arena _) => new Cell(c));
        Kind = arena.Text(from.kind);
        Part = arena.Text(from.part);
    }

    /// <summary>The name of the body's kind or of the tile class, or "edge".</summary>
    public string Kind { get; }
    /// <summary>0 for tiles and the edge.</summary>
    public uint Id => raw.id;
    public int Team => (int)raw.team;
    public uint Player => raw.player;
    public uint Owner => raw.owner;
    public long? Tag => raw.has_tag != 0 ? raw.tag : null;
    /// <summary>For tiles, the first 64 cells that are touched.</summary>
    public ReadOnlySpan<Cell> Cells => cells;
    /// <summary>Which of the kind's <c>parts</c> is touched, or "" for the body's own shape.</summary>
    public string Part { get; }
}

public enum ContactPhase
{
    Begin = Native.TW_CONTACT_BEGIN,
    Update = Native.TW_CONTACT_UPDATE,
    End = Native.TW_CONTACT_END,
}

public readonly struct Contact
{
    private readonly tw_contact raw;

    internal unsafe Contact(in tw_contact from, Arena arena)
    {
        raw = from;
        A = new Party(*from.a, arena);
        B = new Party(*from.b, arena);
    }

    public ContactPhase Phase => (ContactPhase)raw.phase;
    /// <summary>Always a body.</summary>
    public Party A { get; }
    public Party B { get; }
    /// <summary>False if they pass through each other.</summary>
    public bool Solid => raw.solid != 0;
    public Vec2 Point => new(raw.point);
    /// <summary>It points from <see cref="A"/> to <see cref="B"/>.</summary>
    public Vec2 Normal => new(raw.normal);
    public float Impulse => raw.impulse;
}

public enum JointType
{
    Hinge = Native.TW_JOINT_HINGE,
    Slider = Native.TW_JOINT_SLIDER,
    Rope = Native.TW_JOINT_ROPE,
    Spring = Native.TW_JOINT_SPRING,
    Weld = Native.TW_JOINT_WELD,
}

/// <summary>A joint, with its ends where they are in this frame.</summary>
public readonly record struct Joint
{
    private readonly tw_joint raw;

    internal Joint(in tw_joint from) => raw = from;

    public uint Id => raw.id;
    public JointType Type => (JointType)raw.type;
    /// <summary>The id of the body that it was made for.</summary>
    public uint Body => raw.body;
    /// <summary>The id of the other body, or 0 for the map.</summary>
    public uint To => raw.to;
    /// <summary>Its end on <see cref="Body"/>, in map coordinates.</summary>
    public Vec2 At => new(raw.at);
    /// <summary>Its other end, in map coordinates.</summary>
    public Vec2 Anchor => new(raw.anchor);
}

// What each type of MatchEvent holds. The structs are made as those in MatchTypes.cs are.
using System;
using System.Text;

namespace Tilewire;

/// <summary>One ray of a ray (hitscan) weapon. A swing is one for each body that it hits, or one miss.</summary>
public readonly struct RayShot
{
    private readonly tw_ray_shot raw;

    internal unsafe RayShot(in tw_ray_shot from, Arena arena)
    {
        raw = from;
        Shooter = new Party(*from.shooter, arena);
        Hit = from.hit == null ? null : new Party(*from.hit, arena);
    }

    public Party Shooter { get; }
    /// <summary>An index into the kind's weapons.</summary>
    public int Weapon => raw.weapon;
    public Vec2 From => new(raw.from);
    public Vec2 To => new(raw.to);
    /// <summary>Null for a miss.</summary>
    public Party? Hit { get; }
}

/// <summary>A message from the game's mode.</summary>
public readonly struct Message
{
    private readonly Slice<byte> data;

    internal Message(in tw_message from, Arena arena)
    {
        data = arena.Bytes(from.data);
        Name = arena.Text(from.name);
    }

    public string Name { get; }
    public ReadOnlySpan<byte> Data => data;
    /// <summary>The data, read as UTF-8. Each call makes a new string.</summary>
    public string Text => Encoding.UTF8.GetString(Data);
}

/// <summary>A class is empty for no tile, or for a tile without one.</summary>
public readonly record struct TileChanged
{
    internal TileChanged(in tw_tile_changed from, Arena arena)
    {
        Cell = new Cell(from.cell);
        OldClass = arena.Text(from.old_class);
        NewClass = arena.Text(from.new_class);
    }

    public Cell Cell { get; }
    public string OldClass { get; }
    public string NewClass { get; }
}

public enum Removal
{
    ByMode = Native.TW_REMOVAL_BY_MODE,
    Touched = Native.TW_REMOVAL_TOUCHED,
    Expired = Native.TW_REMOVAL_EXPIRED,
    LeftMap = Native.TW_REMOVAL_LEFT_MAP,
    Crushed = Native.TW_REMOVAL_CRUSHED,
    /// <summary>The body still exists, but this client can no longer see it.</summary>
    OutOfView = Native.TW_REMOVAL_OUT_OF_VIEW,
}

public readonly struct BodyRemoved
{
    internal unsafe BodyRemoved(in tw_body_removed from, Arena arena)
    {
        Body = new Party(*from.body, arena);
        Position = new Vec2(from.position);
        Why = (Removal)from.why;
    }

    public Party Body { get; }
    /// <summary>Where it was last drawn.</summary>
    public Vec2 Position { get; }
    public Removal Why { get; }
}

/// <summary>The player's own weapon has fired. This event is predicted, so it comes without delay.</summary>
public readonly record struct WeaponFired
{
    private readonly tw_weapon_fired raw;

    internal WeaponFired(in tw_weapon_fired from) => raw = from;

    public int Weapon => raw.weapon;
    public Vec2 From => new(raw.from);
    /// <summary>A unit vector.</summary>
    public Vec2 Heading => new(raw.heading);
}

/// <summary>A value of the match has changed.</summary>
public readonly record struct ValueChanged
{
    internal unsafe ValueChanged(in tw_value_changed from, Arena arena)
    {
        Value = new Value(*from.value, arena);
        Erased = from.erased != 0;
    }

    public Value Value { get; }
    /// <summary>True if the value no longer exists.</summary>
    public bool Erased { get; }
}

/// <summary>A sound to play now.</summary>
public readonly record struct SoundEvent
{
    internal unsafe SoundEvent(in tw_sound_event from)
    {
        Sound = (int)from.sound;
        Position = from.position == null ? null : new Vec2(*from.position);
    }

    /// <summary>An index into <see cref="Art.Sounds"/>.</summary>
    public int Sound { get; }
    /// <summary>Null if it sounds the same everywhere.</summary>
    public Vec2? Position { get; }
}

/// <summary>A line of text that the game's mode shows to everyone.</summary>
public readonly record struct Announcement
{
    internal Announcement(in tw_announcement from, Arena arena) => Text = arena.Text(from.text);

    public string Text { get; }
}

/// <summary>What a player has said in the chat. Show it as plain text.</summary>
public readonly record struct ChatLine
{
    /// <summary>The longest line that <see cref="Client.Chat"/> takes, as UTF-8.</summary>
    public const int MaxBytes = Native.TW_MAX_CHAT_BYTES;

    internal ChatLine(in tw_chat_line from, Arena arena)
    {
        Player = from.player;
        Name = arena.Text(from.name);
        Text = arena.Text(from.text);
        ToTeam = from.to_team != 0;
    }

    public uint Player { get; }
    /// <summary>That player's name.</summary>
    public string Name { get; }
    public string Text { get; }
    /// <summary>True if only the player's team gets it.</summary>
    public bool ToTeam { get; }
}

/// <summary>A player's best score on a leaderboard.</summary>
public readonly record struct LeaderboardEntry
{
    internal LeaderboardEntry(in tw_leaderboard_entry from, Arena arena)
    {
        Name = arena.Text(from.name);
        Score = from.score;
    }

    public string Name { get; }
    public double Score { get; }
}

/// <summary>The top of a leaderboard. It takes the place of the last one with this name.</summary>
public readonly struct Leaderboard
{
    private readonly Slice<LeaderboardEntry> entries;

    internal Leaderboard(in tw_leaderboard from, Arena arena)
    {
        entries = arena.Copy(from.entries, (in tw_leaderboard_entry c, Arena to) => new LeaderboardEntry(c, to));
        Name = arena.Text(from.name);
        Title = arena.Text(from.title);
        Time = from.time != 0;
    }

    public string Name { get; }
    /// <summary>What players should see in place of the name, or "".</summary>
    public string Title { get; }
    /// <summary>True if the scores are seconds.</summary>
    public bool Time { get; }
    /// <summary>The best comes first.</summary>
    public ReadOnlySpan<LeaderboardEntry> Entries => entries;
}

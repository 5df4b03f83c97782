using System;

namespace Tilewire;

/// <summary>The names that the game defines, and the current state of the map.</summary>
public sealed unsafe class Level
{
    private readonly Handle handle;
    private readonly Arena frame;
    private readonly tw_level raw;
    private readonly Slice<string> teamNames;
    private readonly int[] teams;
    private readonly Slice<int> playerTeams;
    private readonly Slice<string> buttons;

    internal Level(Handle handle, Arena frame)
    {
        this.handle = handle;
        this.frame = frame;
        tw_level* from;
        handle.Check(Native.tw_get_level(handle, &from));
        var world = new Arena();
        raw = *from;
        teamNames = world.Texts(raw.teams);
        teams = new int[teamNames.Count];
        for (int i = 0; i < teams.Length; i++) teams[i] = i + 1;
        playerTeams = world.Numbers<int>(raw.player_teams);
        buttons = world.Texts(raw.buttons);
    }

    public int TickRate => raw.tick_rate;
    public Vec2 Gravity => new(raw.gravity);
    /// <summary>The map's extent.</summary>
    public Rect Bounds => new(raw.bounds);
    /// <summary>The teams, in the game file's order. They count from 1.</summary>
    public ReadOnlySpan<int> Teams => teams;
    /// <summary>The teams that people may join. A scoreboard shows only these.</summary>
    public ReadOnlySpan<int> PlayerTeams => playerTeams;
    /// <summary>The names of the buttons. The one at index N is bit N.</summary>
    public ReadOnlySpan<string> Buttons => buttons;
    public bool HasChat => raw.has_chat != 0;

    /// <summary>A team's name, or "" for no team.</summary>
    public string Name(int team) => team >= 1 && team <= teamNames.Count ? teamNames.Span[team - 1] : "";

    /// <summary>The team of this name.</summary>
    /// <exception cref="ArgumentException">The game has no such team.</exception>
    public int Team(string name)
    {
        uint team;
        lock (handle)
        {
            fixed (byte* text = handle.Encode(name, nameof(name)))
                handle.Check(Native.tw_level_team(handle, text, &team));
        }
        return (int)team;
    }

    /// <summary>A button's bit, for <see cref="Client.SetInput"/>.</summary>
    /// <exception cref="ArgumentException">The game has no such button.</exception>
    public uint Button(string name)
    {
        uint bit;
        lock (handle)
        {
            fixed (byte* text = handle.Encode(name, nameof(name)))
                handle.Check(Native.tw_level_button(handle, text, &bit));
        }
        return bit;
    }

    /// <summary>The cell that contains a point.</summary>
    public Cell CellAt(Vec2 point)
    {
        tw_cell cell;
        lock (handle) handle.Check(Native.tw_level_cell_at(handle, point.X, point.Y, &cell));
        return new Cell(cell);
    }

    /// <summary>The rectangle that a cell covers.</summary>
    public Rect AreaOf(Cell cell)
    {
        tw_rect area;
        lock (handle) handle.Check(Native.tw_level_area_of(handle, cell.X, cell.Y, &area));
        return new Rect(area);
    }

    /// <summary>The tile classes in a cell, over all layers. They are valid until the next update.</summary>
    public ReadOnlySpan<string> Classes(Cell cell)
    {
        tw_array classes;
        lock (handle)
        {
            handle.Check(Native.tw_level_classes(handle, cell.X, cell.Y, &classes));
            return frame.Texts(classes);
        }
    }

    /// <summary>Whether a cell holds a tile of a class.</summary>
    /// <exception cref="ArgumentException">The game has no such class.</exception>
    public bool Has(Cell cell, string tileClass)
    {
        byte has;
        lock (handle)
        {
            fixed (byte* text = handle.Encode(tileClass, nameof(tileClass)))
                handle.Check(Native.tw_level_has(handle, cell.X, cell.Y, text, &has));
        }
        return has != 0;
    }

    /// <summary>Whether an area overlaps a tile that would stop a body of this kind and team, or leaves the map.</summary>
    public bool Blocked(Rect area, string kind, int team = 0)
    {
        tw_rect rect = area.ToNative();
        byte blocked;
        lock (handle)
        {
            fixed (byte* text = handle.Encode(kind, nameof(kind)))
                handle.Check(Native.tw_level_blocked(handle, &rect, text, Handle.Unsigned(team, nameof(team)), &blocked));
        }
        return blocked != 0;
    }
}

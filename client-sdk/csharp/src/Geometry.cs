using System;
using System.Numerics;

namespace Tilewire;

/// <summary>A point, a direction or a velocity. Lengths are in tiles, and y points down.</summary>
public readonly record struct Vec2(float X, float Y)
{
    internal Vec2(tw_vec2 from) : this(from.x, from.y) { }

    public static implicit operator Vector2(Vec2 from) => new(from.X, from.Y);
    public static implicit operator Vec2(Vector2 from) => new(from.X, from.Y);

    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);
    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);
    public static Vec2 operator *(Vec2 a, float factor) => new(a.X * factor, a.Y * factor);
    public static Vec2 operator *(float factor, Vec2 a) => a * factor;
    public static Vec2 operator /(Vec2 a, float divisor) => new(a.X / divisor, a.Y / divisor);

    public float Length() => MathF.Sqrt((X * X) + (Y * Y));

    internal tw_vec2 ToNative() => new() { x = X, y = Y };
}

/// <summary>A rectangle, given by its top left corner and its size.</summary>
public readonly record struct Rect(float X, float Y, float Width, float Height)
{
    internal Rect(tw_rect from) : this(from.x, from.y, from.width, from.height) { }

    internal tw_rect ToNative() => new() { x = X, y = Y, width = Width, height = Height };
}

/// <summary>A column and a row of the map, numbered as Tiled shows them.</summary>
public readonly record struct Cell(int X, int Y)
{
    internal Cell(tw_cell from) : this(from.x, from.y) { }

    internal tw_cell ToNative() => new() { x = X, y = Y };
}

/// <summary>The cells from <c>First</c> to <c>Last</c>, both included.</summary>
public readonly record struct CellRange(Cell First, Cell Last)
{
    internal CellRange(tw_cell_range from) : this(new Cell(from.first), new Cell(from.last)) { }

    internal tw_cell_range ToNative() => new() { first = First.ToNative(), last = Last.ToNative() };
}

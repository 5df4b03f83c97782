using System;

namespace Tilewire;

/// <summary>Items in one of an <see cref="Arena"/>'s arrays. Reading them after the arena is cleared is an error.</summary>
internal readonly struct Slice<T>(Arena arena, T[] items, int start, int count)
{
    private readonly long generation = arena.Generation;
    private readonly Arena arena = arena;

    public int Count => count;

    public Span<T> Span
    {
        get
        {
            if (count > 0) arena.Require(generation);
            return new Span<T>(items, start, count);
        }
    }

    public static implicit operator ReadOnlySpan<T>(Slice<T> slice) => slice.Span;
}

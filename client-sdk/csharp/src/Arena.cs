using System;
using System.Collections.Generic;

namespace Tilewire;

internal delegate T Decode<TNative, T>(in TNative from, Arena arena) where TNative : unmanaged;

/// <summary>
/// Holds copies of what the library returns, in arrays that are used again after <see cref="Clear"/>. So a steady
/// frame allocates nothing, and a span that is kept too long shows newer data, but never freed memory.
/// </summary>
internal sealed unsafe class Arena
{
    private readonly Dictionary<Type, Pool> pools = [];
    private readonly StringCache strings = new();

    public void Clear()
    {
        foreach (KeyValuePair<Type, Pool> each in pools) each.Value.Used = 0;
    }

    public string Text(tw_string from) => strings.Get(new ReadOnlySpan<byte>(from.data, (int)from.size));

    public ArraySegment<string> Texts(tw_array from) => Copy(from, (in tw_string c, Arena arena) => arena.Text(c));

    public ArraySegment<byte> Bytes(tw_string from)
    {
        ArraySegment<byte> copy = Reserve<byte>((int)from.size);
        new ReadOnlySpan<byte>(from.data, copy.Count).CopyTo(copy);
        return copy;
    }

    public ArraySegment<T> Numbers<T>(tw_array from) where T : unmanaged => Copy(from, (in T c, Arena _) => c);

    public ArraySegment<T> Copy<TNative, T>(tw_array from, Decode<TNative, T> decode) where TNative : unmanaged
    {
        ArraySegment<T> copy = Reserve<T>((int)from.count);
        for (int i = 0; i < copy.Count; i++)
            copy[i] = decode(*(TNative*)((byte*)from.items + ((long)i * from.stride)), this);
        return copy;
    }

    public ArraySegment<T> Reserve<T>(int count)
    {
        if (!pools.TryGetValue(typeof(T), out Pool? pool)) pools[typeof(T)] = pool = new Pool(Array.Empty<T>());
        // Earlier segments keep the old array alive, so nothing needs to move.
        if (pool.Used + count > pool.Items.Length) pool.Items = new T[Math.Max(16, 2 * (pool.Used + count))];
        pool.Used += count;
        return new ArraySegment<T>((T[])pool.Items, pool.Used - count, count);
    }

    private sealed class Pool(Array items)
    {
        public Array Items { get; set; } = items;
        public int Used { get; set; }
    }
}

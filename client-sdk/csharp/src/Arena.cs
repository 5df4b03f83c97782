using System;
using System.Collections.Generic;

namespace Tilewire;

internal delegate T Decode<TNative, T>(in TNative from, Arena arena) where TNative : unmanaged;

/// <summary>
/// Holds copies of what the library returns, in arrays that are used again after <see cref="Clear"/>. So a steady
/// frame allocates nothing, and no span points to memory that can be freed.
/// </summary>
internal sealed unsafe class Arena
{
    /// <summary>Past this many items of a type, a pool starts afresh, and leaves the others to the collector.</summary>
    private const int MaxItems = 1 << 17;

    private readonly Dictionary<Type, Pool> pools = [];
    private readonly StringCache strings = new();

    /// <summary>How often it has been cleared.</summary>
    public long Generation { get; private set; }

    public void Clear()
    {
        Generation++;
        foreach (KeyValuePair<Type, Pool> each in pools) each.Value.Used = 0;
    }

    /// <summary>Throws if it has been cleared since that generation.</summary>
    public void Require(long generation)
    {
        if (generation != Generation)
            throw new InvalidOperationException("This is from an earlier update. Copy what you need before the next.");
    }

    public string Text(tw_string from) => strings.Get(new ReadOnlySpan<byte>(from.data, (int)from.size));

    public Slice<string> Texts(tw_array from) => Copy(from, (in tw_string c, Arena arena) => arena.Text(c));

    public Slice<byte> Bytes(tw_string from)
    {
        Slice<byte> copy = Reserve<byte>((int)from.size);
        new ReadOnlySpan<byte>(from.data, copy.Count).CopyTo(copy.Span);
        return copy;
    }

    public Slice<T> Numbers<T>(tw_array from) where T : unmanaged => Copy(from, (in T c, Arena _) => c);

    public Slice<T> Copy<TNative, T>(tw_array from, Decode<TNative, T> decode) where TNative : unmanaged
    {
        Slice<T> copy = Reserve<T>((int)from.count);
        Span<T> items = copy.Span;
        for (int i = 0; i < items.Length; i++)
            items[i] = decode(*(TNative*)((byte*)from.items + ((long)i * from.stride)), this);
        return copy;
    }

    public Slice<T> Reserve<T>(int count)
    {
        (T[] items, int start) = Place<T>(count);
        return new Slice<T>(this, items, start, count);
    }

    /// <summary>Finds room for this many items, and returns the array and the index of the first.</summary>
    public (T[] Items, int Start) Place<T>(int count)
    {
        if (!pools.TryGetValue(typeof(T), out Pool? pool)) pools[typeof(T)] = pool = new Pool(Array.Empty<T>());
        if (pool.Used + count > pool.Items.Length)
        {
            // Earlier slices keep the old array alive, so nothing needs to move.
            if (pool.Used > MaxItems) pool.Used = 0;
            pool.Items = new T[Math.Max(16, 2 * (pool.Used + count))];
        }
        pool.Used += count;
        return ((T[])pool.Items, pool.Used - count);
    }

    private sealed class Pool(Array items)
    {
        public Array Items { get; set; } = items;
        public int Used { get; set; }
    }
}

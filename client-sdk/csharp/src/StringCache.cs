using System;
using System.Collections.Generic;
using System.Text;

namespace Tilewire;

/// <summary>Gives the same string for the same UTF-8, so that a name in every frame is allocated only once.</summary>
internal sealed class StringCache
{
    /// <summary>Past this many bytes, the cache starts afresh.</summary>
    private const int MaxBytes = 4 << 20;
    private const int BytesOfAnEntry = 64;

    private readonly Dictionary<ulong, string> byHash = [];
    private char[] buffer = new char[256];
    private long bytes;

    public string Get(ReadOnlySpan<byte> utf8)
    {
        if (utf8.IsEmpty) return "";
        if (utf8.Length > buffer.Length) buffer = new char[utf8.Length];
        ReadOnlySpan<char> text = buffer.AsSpan(0, Encoding.UTF8.GetChars(utf8, buffer));
        ulong hash = Fnv1a(utf8);
        if (byHash.TryGetValue(hash, out string? known) && text.SequenceEqual(known)) return known;

        if (bytes > MaxBytes)
        {
            byHash.Clear();
            bytes = 0;
        }
        bytes += BytesOfAnEntry + (text.Length * sizeof(char));
        return byHash[hash] = text.ToString();
    }

    private static ulong Fnv1a(ReadOnlySpan<byte> utf8)
    {
        ulong hash = 14695981039346656037;
        foreach (byte each in utf8) hash = unchecked((hash ^ each) * 1099511628211);
        return hash;
    }
}

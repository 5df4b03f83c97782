using System;

namespace Tilewire;

/// <summary>A number or a piece of text that the game's mode has set.</summary>
public readonly record struct Value
{
    internal Value(in tw_value from, Arena arena)
    {
        Name = arena.Text(from.name);
        IsText = from.is_text != 0;
        Number = from.number;
        Text = arena.Text(from.text);
    }

    public string Name { get; }
    public bool IsText { get; }
    /// <summary>0 for text.</summary>
    public double Number { get; }
    /// <summary>Empty for a number.</summary>
    public string Text { get; }

    internal static Slice<Value> Copy(tw_array from, Arena arena) =>
        arena.Copy(from, (in tw_value c, Arena to) => new Value(c, to));
}

/// <summary>Finds a value by its name, as in <c>body.Values.Number("health")</c>.</summary>
public static class ValueExtensions
{
    /// <summary>The number of this name, or 0 if there is none.</summary>
    public static double Number(this ReadOnlySpan<Value> values, string name) => values.Find(name)?.Number ?? 0;

    /// <summary>The text of this name, or "" if there is none.</summary>
    public static string Text(this ReadOnlySpan<Value> values, string name) => values.Find(name)?.Text ?? "";

    /// <summary>The value of this name, if there is one.</summary>
    public static Value? Find(this ReadOnlySpan<Value> values, string name)
    {
        foreach (ref readonly Value each in values)
        {
            if (each.Name == name) return each;
        }
        return null;
    }
}

// What Art describes a match's look and sounds with. The structs are made as those in MatchTypes.cs are.
using System;

namespace Tilewire;

/// <summary>A part of an image, and where to draw it. Cut out the source, flip it, fit it to the area, and turn it.</summary>
public readonly record struct Picture
{
    private readonly tw_picture raw;

    internal Picture(in tw_picture from) => raw = from;

    /// <summary>An index into <see cref="Art.Images"/>.</summary>
    public int Image => (int)raw.image;
    /// <summary>In pixels. It is always inside the image.</summary>
    public Rect Source => new(raw.source);
    /// <summary>In map coordinates.</summary>
    public Rect Area => new(raw.area);
    /// <summary>The rotation around the centre of the area.</summary>
    public float Angle => raw.angle;
    /// <summary>As in Tiled, apply this flip first. It swaps x and y.</summary>
    public bool FlipDiagonal => raw.flip_diagonal != 0;
    public bool FlipX => raw.flip_x != 0;
    public bool FlipY => raw.flip_y != 0;
    /// <summary>0 for a still picture. Otherwise it shows the current frame, and <see cref="Art.Frame"/> takes this.</summary>
    public uint Animation => raw.animation;
}

/// <summary>What an animation shows now.</summary>
public readonly record struct AnimationFrame
{
    private readonly tw_animation_frame raw;

    internal AnimationFrame(in tw_animation_frame from) => raw = from;

    public int Image => (int)raw.image;
    public Rect Source => new(raw.source);
}

/// <summary>A PNG, JPEG, GIF, BMP or WebP file. It comes from the server, so check its size before you decode it.</summary>
public readonly struct ImageFile
{
    private readonly tw_image raw;
    private readonly byte[] bytes;

    internal unsafe ImageFile(in tw_image from)
    {
        raw = from;
        bytes = new ReadOnlySpan<byte>(from.bytes.data, (int)from.bytes.size).ToArray();
    }

    public ReadOnlySpan<byte> Bytes => bytes;
    public int Width => raw.width;
    public int Height => raw.height;
    /// <summary>Pixels of this colour, as 0xRRGGBB, are not drawn.</summary>
    public int? TransparentColour => raw.transparent_colour >= 0 ? raw.transparent_colour : null;
}

/// <summary>An Ogg, WAV or MP3 file.</summary>
public readonly struct SoundFile
{
    private readonly byte[] bytes;

    internal unsafe SoundFile(in tw_sound from, Arena arena)
    {
        bytes = new ReadOnlySpan<byte>(from.bytes.data, (int)from.bytes.size).ToArray();
        Name = arena.Text(from.name);
    }

    /// <summary>Its name in the game's <c>[sounds]</c>, or else the name of its file.</summary>
    public string Name { get; }
    public ReadOnlySpan<byte> Bytes => bytes;
}

public readonly struct Layer
{
    private readonly tw_layer raw;

    internal Layer(in tw_layer from, Arena arena)
    {
        raw = from;
        Name = arena.Text(from.name);
    }

    public string Name { get; }
    /// <summary>Already included in the areas and shapes of its tiles.</summary>
    public Vec2 Offset => new(raw.offset);
    /// <summary>0 for a hidden layer, which still collides.</summary>
    public float Opacity => raw.opacity;
    /// <summary>True if the layer is drawn over the bodies.</summary>
    public bool Overhead => raw.overhead != 0;
    /// <summary>Multiply its pixels by this colour, as 0xAARRGGBB.</summary>
    public uint Tint => raw.tint;
    /// <summary>On each axis, draw it moved by <c>(centre of the view - Art.ParallaxOrigin) * (1 - Parallax)</c>.</summary>
    public Vec2 Parallax => new(raw.parallax);
}

/// <summary>The order in which <see cref="Art.Tiles"/> lists tiles: within a row, and then that of the rows.</summary>
public enum RenderOrder
{
    RightDown = Native.TW_RENDER_RIGHT_DOWN,
    RightUp = Native.TW_RENDER_RIGHT_UP,
    LeftDown = Native.TW_RENDER_LEFT_DOWN,
    LeftUp = Native.TW_RENDER_LEFT_UP,
}

/// <summary>A value to show to the player.</summary>
public readonly record struct HudValue
{
    internal HudValue(in tw_hud_value from, Arena arena)
    {
        Name = arena.Text(from.name);
        OfMatch = from.of_match != 0;
    }

    public string Name { get; }
    /// <summary>True for a value of the match, and false for one of the player's own body.</summary>
    public bool OfMatch { get; }
}

/// <summary>The keys that the game suggests for one of its buttons.</summary>
public readonly struct ButtonControl
{
    private readonly Slice<string> keys;

    internal ButtonControl(in tw_button_control from, Arena arena)
    {
        keys = arena.Texts(from.keys);
        Button = arena.Text(from.button);
    }

    public string Button { get; }
    /// <summary>Names of the web's <c>KeyboardEvent.code</c>, or "MouseLeft", "MouseMiddle" and "MouseRight".</summary>
    public ReadOnlySpan<string> Keys => keys;
}

/// <summary>An image layer, or a tile object that is only decoration. What it shares with a layer means the same.</summary>
public readonly struct Scenery
{
    private readonly tw_scenery raw;

    internal unsafe Scenery(in tw_scenery from)
    {
        raw = from;
        Picture = new Picture(*from.picture);
    }

    public Picture Picture { get; }
    public float Opacity => raw.opacity;
    public uint Tint => raw.tint;
    public Vec2 Parallax => new(raw.parallax);
    /// <summary>Whether the picture repeats without end, to the left and to the right.</summary>
    public bool RepeatX => raw.repeat_x != 0;
    public bool RepeatY => raw.repeat_y != 0;
    /// <summary>The layer that it is drawn just before, or the number of layers.</summary>
    public int BeforeLayer => (int)raw.before_layer;
    public bool Overhead => raw.overhead != 0;
}

/// <summary>What a tile class or a body does to those who move over it.</summary>
public readonly record struct Surface
{
    private readonly tw_surface raw;

    internal Surface(in tw_surface from) => raw = from;

    /// <summary>Multiplies the top speed.</summary>
    public float Speed => raw.speed;
    /// <summary>Multiplies acceleration and drag.</summary>
    public float Grip => raw.grip;
    /// <summary>A velocity that is added, as by a conveyor.</summary>
    public Vec2 Push => new(raw.push);
    /// <summary>Whether a platformer that overlaps it can climb.</summary>
    public bool Climb => raw.climb != 0;
}

/// <summary>The area that a swing covers, around the direction that the body faces.</summary>
public readonly record struct Swing
{
    private readonly tw_swing raw;

    internal Swing(in tw_swing from) => raw = from;

    /// <summary>Its width, in degrees.</summary>
    public float Arc => raw.arc;
    /// <summary>Its radius, from the body's centre.</summary>
    public float Reach => raw.reach;
}

/// <summary>What all bodies with the same <see cref="Body.Look"/> have in common.</summary>
public readonly struct Look
{
    private readonly tw_look raw;
    private readonly Slice<Value> firstValues;

    internal unsafe Look(in tw_look from, Arena arena)
    {
        raw = from;
        firstValues = Value.Copy(from.first_values, arena);
        Surface = new Surface(*from.surface);
    }

    /// <summary>Whether they stay upright and are seen from the side.</summary>
    public bool SideOn => raw.side_on != 0;
    /// <summary>The kind's initial values, such as full health.</summary>
    public ReadOnlySpan<Value> FirstValues => firstValues;
    /// <summary>They are drawn over bodies with a lower one.</summary>
    public float Z => raw.z;
    /// <summary>Whether they face the input's aim.</summary>
    public bool Aims => raw.aims != 0;
    public Surface Surface { get; }
    /// <summary>Whether down and jump take them through one-way floors. It is false in a recording.</summary>
    public bool DropsThrough => raw.drops_through != 0;
}

public readonly record struct Tile
{
    internal unsafe Tile(in tw_tile from, Arena arena)
    {
        Cell = new Cell(from.cell);
        TileClass = arena.Text(from.tile_class);
        Picture = from.picture == null ? null : new Picture(*from.picture);
    }

    public Cell Cell { get; }
    /// <summary>Empty for a tile that is only scenery.</summary>
    public string TileClass { get; }
    /// <summary>Null if its image is missing.</summary>
    public Picture? Picture { get; }
}

/// <summary>A convex piece of a shape, in map coordinates: a circle (one point), a line (two), or a polygon.</summary>
public readonly struct Outline
{
    private readonly Slice<Vec2> points;

    private Outline(in tw_outline from, Arena arena)
    {
        points = arena.Copy(from.points, (in tw_vec2 c, Arena _) => new Vec2(c));
        Radius = from.radius;
    }

    public ReadOnlySpan<Vec2> Points => points;
    /// <summary>0 unless it is a circle.</summary>
    public float Radius { get; }

    internal static Slice<Outline> Copy(tw_array from, Arena arena) =>
        arena.Copy(from, (in tw_outline c, Arena to) => new Outline(c, to));
}

/// <summary>One of a body's <c>parts</c>.</summary>
public readonly struct Part
{
    private readonly Slice<Outline> shape;

    internal Part(in tw_part from, Arena arena)
    {
        shape = Outline.Copy(from.shape, arena);
        Name = arena.Text(from.name);
        Sensor = from.sensor != 0;
    }

    public string Name { get; }
    /// <summary>True if it collides with nothing.</summary>
    public bool Sensor { get; }
    public ReadOnlySpan<Outline> Shape => shape;
}

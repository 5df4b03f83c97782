using System;

namespace Tilewire;

/// <summary>
/// How a match looks and sounds, for any renderer. The properties last as long as this object, and the spans that
/// the methods return until the next update. A layer is an index into <see cref="Layers"/>.
/// </summary>
public sealed unsafe class Art
{
    /// <summary>The most cells that one call of <see cref="Tiles"/> may ask for.</summary>
    public const int MaxQueryCells = Native.TW_MAX_QUERY_CELLS;

    private readonly Handle handle;
    private readonly Arena frame;
    private readonly tw_art raw;
    private readonly Slice<ImageFile> images;
    private readonly Slice<SoundFile> sounds;
    private readonly Slice<Layer> layers;
    private readonly Slice<HudValue> hud;
    private readonly Slice<ButtonControl> controls;

    internal Art(Handle handle, Arena frame)
    {
        this.handle = handle;
        this.frame = frame;
        tw_art* from;
        handle.Check(Native.tw_get_art(handle, &from));
        var world = new Arena();
        raw = *from;
        images = world.Copy(raw.images, (in tw_image c, Arena _) => new ImageFile(c));
        sounds = world.Copy(raw.sounds, (in tw_sound c, Arena to) => new SoundFile(c, to));
        layers = world.Copy(raw.layers, (in tw_layer c, Arena to) => new Layer(c, to));
        hud = world.Copy(raw.hud, (in tw_hud_value c, Arena to) => new HudValue(c, to));
        controls = world.Copy(raw.controls, (in tw_button_control c, Arena to) => new ButtonControl(c, to));
        Title = world.Text(raw.title);
        MapTitle = world.Text(raw.map_title);
    }

    /// <summary>0xAARRGGBB, or 0 if the map has none.</summary>
    public uint Background => raw.background;
    public ReadOnlySpan<ImageFile> Images => images;
    public ReadOnlySpan<SoundFile> Sounds => sounds;
    /// <summary>From back to front.</summary>
    public ReadOnlySpan<Layer> Layers => layers;
    /// <summary>The size of the map's cells in pixels.</summary>
    public Vec2 TilePixels => new(raw.tile_pixels);
    public Vec2 ParallaxOrigin => new(raw.parallax_origin);
    public RenderOrder RenderOrder => (RenderOrder)raw.render_order;
    /// <summary>Empty if the game has none.</summary>
    public string Title { get; }
    /// <summary>In a game of several maps, this one's file name without its ending. Otherwise "".</summary>
    public string MapTitle { get; }
    public ReadOnlySpan<HudValue> Hud => hud;
    public ReadOnlySpan<ButtonControl> Controls => controls;
    /// <summary>Whether any surface has <c>climb</c>. The key for up should then not jump too.</summary>
    public bool HasLadders => raw.has_ladders != 0;

    /// <summary>The image layers and the decorations, from back to front. Only their animations change.</summary>
    public ReadOnlySpan<Scenery> Scenery()
    {
        tw_array scenery;
        lock (handle)
        {
            handle.Check(Native.tw_art_scenery(handle, &scenery));
            return frame.Copy(scenery, (in tw_scenery c, Arena _) => new Scenery(c));
        }
    }

    /// <summary>The current frame for a <see cref="Picture.Animation"/>, by the match's clock.</summary>
    public AnimationFrame Frame(uint animation)
    {
        tw_animation_frame* found;
        lock (handle)
        {
            handle.Check(Native.tw_art_frame(handle, animation, &found));
            return new AnimationFrame(*found);
        }
    }

    /// <summary>The cells whose tiles may overlap an area, such as the screen.</summary>
    public CellRange CellsIn(int layer, Rect area)
    {
        tw_rect rect = area.ToNative();
        tw_cell_range cells;
        lock (handle) handle.Check(Native.tw_art_cells_in(handle, Index(layer), &rect, &cells));
        return new CellRange(cells);
    }

    /// <summary>The tiles that are in these cells now, in the order in which to draw them.</summary>
    public ReadOnlySpan<Tile> Tiles(int layer, CellRange cells)
    {
        tw_cell_range range = cells.ToNative();
        tw_array tiles;
        lock (handle)
        {
            handle.Check(Native.tw_art_tiles(handle, Index(layer), &range, &tiles));
            return frame.Copy(tiles, (in tw_tile c, Arena to) => new Tile(c, to));
        }
    }

    /// <summary>The collision shape of the tile in a cell.</summary>
    public ReadOnlySpan<Outline> TileShape(int layer, Cell cell)
    {
        tw_array shape;
        lock (handle)
        {
            handle.Check(Native.tw_art_tile_shape(handle, Index(layer), cell.X, cell.Y, &shape));
            return Outline.Copy(shape, frame);
        }
    }

    /// <summary>The <c>surface</c> of a tile class.</summary>
    /// <exception cref="ArgumentException">The game has no such class.</exception>
    public Surface TileSurface(string tileClass)
    {
        tw_surface* surface;
        lock (handle)
        {
            fixed (byte* text = handle.Encode(tileClass, nameof(tileClass)))
                handle.Check(Native.tw_art_tile_surface(handle, text, &surface));
            return new Surface(*surface);
        }
    }

    /// <summary>What the body has in common with all others of its look.</summary>
    public Look Look(in Body body)
    {
        tw_look* look;
        lock (handle)
        {
            handle.Check(Native.tw_art_look(handle, body.Look, &look));
            return new Look(*look, frame);
        }
    }

    /// <summary>The swing of one of the body's weapons, if the body has that weapon and it is one.</summary>
    public Swing? Swing(in Body body, int weapon)
    {
        tw_swing* swing;
        lock (handle)
        {
            handle.Check(Native.tw_art_swing(handle, body.Look, weapon, &swing));
            return swing == null ? null : new Swing(*swing);
        }
    }

    /// <summary>The collision shape of a body of this frame, without its parts.</summary>
    public ReadOnlySpan<Outline> Shape(in Body body)
    {
        tw_array shape;
        lock (handle)
        {
            handle.Check(Native.tw_art_body_shape(handle, body.Key, &shape));
            return Outline.Copy(shape, frame);
        }
    }

    /// <summary>The further shapes of a body of this frame, in the game file's order.</summary>
    public ReadOnlySpan<Part> Parts(in Body body)
    {
        tw_array parts;
        lock (handle)
        {
            handle.Check(Native.tw_art_body_parts(handle, body.Key, &parts));
            return frame.Copy(parts, (in tw_part c, Arena to) => new Part(c, to));
        }
    }

    private static uint Index(int layer) => Handle.Unsigned(layer, nameof(layer));
}

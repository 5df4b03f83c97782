import { checkNumbers } from "./checks.js";
import * as decode from "./decode.js";
import type { Handle } from "./handle.js";
import type { StructReader } from "./struct.js";
import type {
  AnimationFrame,
  Body,
  ButtonControl,
  Cell,
  CellRange,
  HudValue,
  ImageFile,
  Layer,
  Outline,
  Part,
  Rect,
  RenderOrder,
  Scenery,
  SoundFile,
  Surface,
  Swing,
  Tile,
  Values,
  Vec2,
} from "./types.js";

function outlines(from: StructReader): Outline[] {
  return from.array(decode.outline);
}

/** How a match looks and sounds, for any renderer. A `layer` is an index into `layers`. */
export class Art {
  /** The map's background as 0xAARRGGBB, or 0 if it has none. */
  readonly background: number;
  /** The images of the map and the sprites. Decode each one once. */
  readonly images: readonly ImageFile[];
  /** The layers, from back to front. */
  readonly layers: readonly Layer[];
  /** The size of the map's cells in pixels. */
  readonly tilePixels: Vec2;
  /** With the centre of the view here, parallax moves nothing. */
  readonly parallaxOrigin: Vec2;
  /** The order in which `tiles` lists the tiles. */
  readonly renderOrder: RenderOrder;
  /** The game's title, or "" if it has none. */
  readonly title: string;
  /** In a game of several maps, the name of this one's file without its ending. Otherwise "". */
  readonly mapTitle: string;
  /** The values to show to the player, in order. */
  readonly hud: readonly HudValue[];
  /** The buttons for which the game names keys. */
  readonly controls: readonly ButtonControl[];
  /** The game's sounds. Decode each one once. */
  readonly sounds: readonly SoundFile[];
  /** Whether any surface has `climb`. The key for up should then not jump too. */
  readonly hasLadders: boolean;

  readonly #handle: Handle;
  readonly #looks = new Map<number, decode.Look>();
  #firstScenery: readonly Scenery[] | undefined;
  /** The scenery with the frames of the last update. */
  #scenery: readonly Scenery[] | undefined;
  readonly #frames = new Map<number, AnimationFrame>();

  /** @internal */
  constructor(handle: Handle) {
    const info = handle.get((wasm, client, out) => wasm._tw_get_art(client, out), decode.art);
    this.#handle = handle;
    this.background = info.background;
    this.images = info.images;
    this.layers = info.layers;
    this.tilePixels = info.tilePixels;
    this.parallaxOrigin = info.parallaxOrigin;
    this.renderOrder = info.renderOrder;
    this.title = info.title;
    this.mapTitle = info.mapTitle;
    this.hud = info.hud;
    this.controls = info.controls;
    this.sounds = info.sounds;
    this.hasLadders = info.hasLadders;
  }

  /** The image layers and the decorations, from back to front. Only their animations change. */
  get scenery(): readonly Scenery[] {
    this.#firstScenery ??= this.#handle.query(
      (wasm, client, out) => wasm._tw_art_scenery(client, out),
      (from) => from.array(decode.scenery),
    );
    return (this.#scenery ??= this.#firstScenery.map((each) => {
      const { picture } = each;
      return picture.animation === 0
        ? each
        : { ...each, picture: { ...picture, ...this.frame(picture.animation) } };
    }));
  }

  /** The cells whose tiles may overlap an area, such as the screen. */
  cellsIn(layer: number, area: Rect): CellRange {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_cells_in(client, layer, this.#handle.rect(area), out),
      decode.cellRange,
    );
  }

  /** The tiles that are in these cells now, in the order in which to draw them. */
  tiles(layer: number, { first, last }: CellRange): Tile[] {
    for (const cell of [first, last]) checkNumbers("a cell", cell, ["x", "y"]);
    const range = (): number =>
      this.#handle.struct(16, (to) => to.uint32(first.x).uint32(first.y).uint32(last.x).uint32(last.y));
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_tiles(client, layer, range(), out),
      (from) => from.array(decode.tile),
    );
  }

  /** The tile that is in a cell now, if any. */
  tile(layer: number, cell: Cell): Tile | null {
    return this.tiles(layer, { first: cell, last: cell })[0] ?? null;
  }

  /** What an animation shows now, by the match's clock. It takes a picture's `animation`, if that is not 0. */
  frame(animation: number): AnimationFrame {
    let found = this.#frames.get(animation);
    if (!found) {
      found = this.#handle.get(
        (wasm, client, out) => wasm._tw_art_frame(client, animation, out),
        decode.frame,
      );
      this.#frames.set(animation, found);
    }
    return found;
  }

  /**
   * Call it when the match's clock has moved.
   * @internal
   */
  forgetFrames(): void {
    if (this.#frames.size > 0) this.#scenery = undefined;
    this.#frames.clear();
  }

  /** The collision shape of the tile in a cell. Only a tile with a class collides. */
  tileShape(layer: number, { x, y }: Cell): Outline[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_tile_shape(client, layer, x, y, out),
      outlines,
    );
  }

  /** The `surface` of a tile class. Throws if the game has no such class. */
  tileSurface(tileClass: string): Surface {
    const { runtime } = this.#handle;
    return this.#handle.get(
      (wasm, client, out) => wasm._tw_art_tile_surface(client, runtime.text(tileClass, "a tile class"), out),
      decode.surface,
    );
  }

  /** The collision shape of a body of this frame, without its parts. */
  shape(body: Body): Outline[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_body_shape(client, BigInt(body.key), out),
      outlines,
    );
  }

  /** The further shapes of a body of this frame, in the game file's order. */
  parts(body: Body): Part[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_body_parts(client, BigInt(body.key), out),
      (from) => from.array(decode.part),
    );
  }

  /** The `surface` of the body's kind. */
  surface(body: Body): Surface {
    return this.#look(body).surface;
  }

  /** The swing of one of the body's weapons, if the body has that weapon and it is one. */
  swing({ look }: Body, weapon: number): Swing | null {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_art_swing(client, look, weapon, out),
      (from) => from.optional(decode.swing),
    );
  }

  /** Whether the body stays upright and is seen from the side. */
  sideOn(body: Body): boolean {
    return this.#look(body).sideOn;
  }

  /** Whether the body faces the input's aim. Use it to tell players that they can aim. */
  aims(body: Body): boolean {
    return this.#look(body).aims;
  }

  /** Whether down and jump together take the body through one-way floors. It is false in a recording. */
  dropsThrough(body: Body): boolean {
    return this.#look(body).dropsThrough;
  }

  /** A body is drawn over those with a lower `z`. */
  z(body: Body): number {
    return this.#look(body).z;
  }

  /** The initial values of the body's kind, such as the full length of a health bar. */
  firstValues(body: Body): Values {
    return this.#look(body).firstValues;
  }

  #look({ look }: Body): decode.Look {
    let found = this.#looks.get(look);
    if (!found) {
      found = this.#handle.get((wasm, client, out) => wasm._tw_art_look(client, look, out), decode.look);
      this.#looks.set(look, found);
    }
    return found;
  }
}

// The patches of a tile layer.
import type { Art, Cell, Layer, Rect, Vec2 } from "@tilewire/client";

import { faded, grown, type Patch, verticesOf } from "./patch.js";
import type { PlainArt, TileShape } from "./plain-art.js";
import type { PlaneContent } from "./plane.js";
import type { Textures } from "./textures.js";

/** In tiles. It is above the rounding error of the SDK's floats, on the largest map. */
const snapDistance = 0.002;
/** In tiles. A shape's rim depends on the shapes that touch it. */
const neighbourMargin = 0.5;

/** Moves a coordinate onto the grid if it is very near, so that rounding leaves no crack between two tiles. */
function snapped(value: number, origin: number, step: number): number {
  const line = origin + Math.round((value - origin) / step) * step;
  return Math.abs(line - value) < snapDistance ? line : value;
}

export class TileContent implements PlaneContent {
  readonly grid: Rect;
  readonly parallax: Vec2;
  readonly #art: Art;
  readonly #index: number;
  readonly #layer: Layer;
  readonly #textures: Textures;
  readonly #plainArt: PlainArt;
  #hasPictures = false;

  /** `cell` is the rectangle of any cell of the map. */
  constructor(art: Art, layer: Layer, cell: Rect, textures: Textures, plainArt: PlainArt) {
    this.grid = { ...cell, x: cell.x + layer.offset.x, y: cell.y + layer.offset.y };
    this.parallax = layer.parallax;
    this.#art = art;
    this.#index = art.layers.indexOf(layer);
    this.#layer = layer;
    this.#textures = textures;
    this.#plainArt = plainArt;
  }

  /** Whether any tile that it has met so far has a picture. */
  get hasPictures(): boolean {
    return this.#hasPictures;
  }

  patchesIn(area: Rect): Patch[] {
    const { grid } = this;
    const { tint, opacity } = this.#layer;
    const colour = faded(tint, opacity);
    const pictures: Patch[] = [];
    const shapes: TileShape[] = [];
    const cells = this.#art.cellsIn(this.#index, grown(area, neighbourMargin));
    for (const { cell, tileClass, picture } of this.#art.tiles(this.#index, cells)) {
      const sheet = picture && this.#textures.sheet(picture.image, tint);
      if (!sheet) {
        shapes.push({ tileClass, parts: this.#art.tileShape(this.#index, cell) });
        continue;
      }
      const { source, animation } = picture;
      pictures.push({ vertices: verticesOf(picture), sheet, source, colour, animation, repeats: false });
    }
    this.#hasPictures ||= pictures.length > 0;

    const patches = this.#plainArt.shapes(shapes, opacity).concat(pictures);
    for (const { vertices } of patches) {
      for (const vertex of vertices) {
        vertex.x = snapped(vertex.x, grid.x, grid.width);
        vertex.y = snapped(vertex.y, grid.y, grid.height);
      }
    }
    return patches;
  }

  dependsOn({ x, y }: Cell, area: Rect): boolean {
    const { first, last } = this.#art.cellsIn(this.#index, grown(area, neighbourMargin));
    return x >= first.x && x <= last.x && y >= first.y && y <= last.y;
  }
}

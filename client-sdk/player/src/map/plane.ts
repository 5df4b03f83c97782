// One depth of the map, such as a tile layer. It keeps only the chunks that are near the screen.
import type { Cell, Rect, Vec2 } from "@tilewire/client";
import { Container } from "pixi.js";

import type { Animations } from "./animations.js";
import { Chunk, chunkSide } from "./chunk.js";
import type { PatchShaders } from "./patch-shader.js";
import { grown, overlap, type Patch } from "./patch.js";

/** In tiles. Chunks this near to the screen are built ahead, so that they do not all fall in one frame. */
const buildAheadMargin = 8;
/** In tiles. Chunks farther from the screen than this are dropped. */
const keepMargin = 40;
/** A view that is wider or higher than this many chunks shows only its middle. */
const maxChunksAcross = 48;

/** What a plane shows. */
export interface PlaneContent {
  /** The rectangle of one of its cells. Chunks are aligned with it. */
  readonly grid: Rect;
  readonly parallax: Vec2;
  /** New patches that cover an area, from back to front. They may reach outside it. */
  patchesIn(area: Rect): Patch[];
  /** Whether a change of the tiles in a cell can change what an area shows. */
  dependsOn?(cell: Cell, area: Rect): boolean;
}

/** The first and last chunk that a stretch of one axis touches. */
function span(start: number, length: number, chunkLength: number): [number, number] {
  const centre = (start + length / 2) / chunkLength;
  const half = Math.min(length / chunkLength, maxChunksAcross) / 2;
  return [Math.floor(centre - half), Math.ceil(centre + half) - 1];
}

export class Plane {
  readonly container = new Container();
  readonly #content: PlaneContent;
  readonly #shaders: PatchShaders;
  readonly #chunks = new Map<string, Chunk>();
  #visible: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(content: PlaneContent, shaders: PatchShaders) {
    this.#content = content;
    this.#shaders = shaders;
  }

  /** Moves the plane by its parallax, and shows the chunks that are on the screen. */
  update(screen: Rect, parallaxOrigin: Vec2, pixelsPerTile: number, animations: Animations): void {
    const { parallax } = this.#content;
    // Whole pixels keep the plane as crisp as the others.
    const shift = (axis: "x" | "y", length: number): number =>
      Math.round((screen[axis] + length / 2 - parallaxOrigin[axis]) * (1 - parallax[axis]) * pixelsPerTile) /
      pixelsPerTile;
    const [x, y] = [shift("x", screen.width), shift("y", screen.height)];
    this.container.position.set(x, y);
    this.#visible = { x: screen.x - x, y: screen.y - y, width: screen.width, height: screen.height };

    this.#buildMissing(this.#visible, Infinity);
    const kept = grown(this.#visible, keepMargin);
    this.#drop(({ area }) => !overlap(area, kept));
    for (const chunk of this.#chunks.values()) {
      chunk.container.visible = overlap(chunk.area, this.#visible);
      if (chunk.container.visible) chunk.update(animations, pixelsPerTile);
    }
  }

  /** Builds one chunk that may soon be on the screen. Returns false if none is missing. */
  buildAhead(): boolean {
    return this.#buildMissing(grown(this.#visible, buildAheadMargin), 1) > 0;
  }

  tileChanged(cell: Cell): void {
    this.#drop(({ area }) => this.#content.dependsOn?.(cell, area) ?? false);
  }

  allTilesChanged(): void {
    if (this.#content.dependsOn) this.#drop(() => true);
  }

  destroy(): void {
    this.#drop(() => true);
    this.container.destroy();
  }

  /** Builds at most `limit` chunks, and returns how many. They are hidden until the next update. */
  #buildMissing(within: Rect, limit: number): number {
    const { grid } = this.#content;
    const [width, height] = [grid.width * chunkSide, grid.height * chunkSide];
    const [left, right] = span(within.x - grid.x, within.width, width);
    const [top, bottom] = span(within.y - grid.y, within.height, height);
    let built = 0;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right && built < limit; column++) {
        const key = `${column} ${row}`;
        if (this.#chunks.has(key)) continue;
        const area = { x: grid.x + column * width, y: grid.y + row * height, width, height };
        const chunk = new Chunk(area, this.#content.patchesIn(area), this.#shaders);
        chunk.container.visible = false;
        this.#chunks.set(key, chunk);
        this.container.addChild(chunk.container);
        built++;
      }
    }
    return built;
  }

  #drop(unwanted: (chunk: Chunk) => boolean): void {
    for (const [key, chunk] of this.#chunks) {
      if (!unwanted(chunk)) continue;
      chunk.destroy();
      this.#chunks.delete(key);
    }
  }
}

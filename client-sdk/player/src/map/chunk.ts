// A square of cells of one plane. Patches are clipped to it, so the order in which chunks are drawn does not matter.
import type { Rect } from "@tilewire/client";
import { Container } from "pixi.js";

import type { Animations } from "./animations.js";
import { Batch } from "./batch.js";
import type { PatchShaders } from "./patch-shader.js";
import { boundsOf, clipped, type Patch } from "./patch.js";
import type { Sheet } from "./textures.js";

/** In cells. */
export const chunkSide = 32;
/** In cells. Patches that overlap by less than this only touch. */
const touching = 1e-3;

/** The cells of a chunk that a patch covers, numbered row by row. */
function cellsUnder(patch: Patch, area: Rect): number[] {
  const { x, y, width, height } = boundsOf(patch.vertices);
  const [scaleX, scaleY] = [chunkSide / area.width, chunkSide / area.height];
  const [left, top] = [(x - area.x) * scaleX + touching, (y - area.y) * scaleY + touching];
  const [right, bottom] = [left + width * scaleX - 2 * touching, top + height * scaleY - 2 * touching];
  const cells = [];
  for (let row = Math.floor(top); row < bottom; row++)
    for (let column = Math.floor(left); column < right; column++) cells.push(row * chunkSide + column);
  return cells;
}

/** Groups patches by image and by whether they repeat, for few draw calls. Patches that share a cell keep their order. */
function grouped(patches: readonly Patch[], area: Rect): { sheet: Sheet; patches: Patch[] }[] {
  const groups: { sheet: Sheet; patches: Patch[] }[] = [];
  const newestOfSheet = new Map<Sheet, number>();
  const topmostInCell = new Int32Array(chunkSide * chunkSide);
  for (const patch of patches) {
    const cells = cellsUnder(patch, area);
    if (cells.length === 0) continue;
    let index = newestOfSheet.get(patch.sheet) ?? -1;
    if (
      groups[index]?.patches[0]?.repeats !== patch.repeats ||
      cells.some((cell) => (topmostInCell[cell] ?? 0) > index)
    ) {
      index = groups.push({ sheet: patch.sheet, patches: [] }) - 1;
      newestOfSheet.set(patch.sheet, index);
    }
    groups[index]?.patches.push(patch);
    for (const cell of cells) topmostInCell[cell] = index;
  }
  return groups;
}

export class Chunk {
  readonly container = new Container();
  readonly area: Rect;
  readonly #patches: Patch[];
  readonly #animated: Patch[];
  readonly #shaders: PatchShaders;
  #batches: Batch[] = [];
  #animationVersion = -1;

  /** It takes the patches for its own, from back to front. */
  constructor(area: Rect, patches: Patch[], shaders: PatchShaders) {
    for (const patch of patches) patch.vertices = clipped(patch.vertices, area);
    this.area = area;
    this.#patches = patches.filter(({ vertices }) => vertices.length >= 3);
    this.#animated = this.#patches.filter(({ animation }) => animation !== 0);
    this.#shaders = shaders;
    this.#build();
  }

  /** Call it before the chunk is drawn. */
  update(animations: Animations, pixelsPerTile: number): void {
    if (this.#animationVersion !== animations.version) this.#animate(animations);
    for (const batch of this.#batches) batch.setScale(pixelsPerTile);
  }

  destroy(): void {
    for (const batch of this.#batches) batch.destroy();
    this.container.destroy();
  }

  #animate(animations: Animations): void {
    let sourceChanged = false;
    let sheetChanged = false;
    for (const patch of this.#animated) {
      const frame = animations.frame(patch.animation, patch.colour);
      if (!frame || frame.source === patch.source) continue;
      sourceChanged = true;
      sheetChanged ||= frame.sheet !== patch.sheet;
      patch.sheet = frame.sheet;
      patch.source = frame.source;
    }
    this.#animationVersion = animations.version;
    if (sheetChanged) this.#build();
    else if (sourceChanged) for (const batch of this.#batches) if (batch.animated) batch.updateSources();
  }

  #build(): void {
    for (const batch of this.#batches) batch.destroy();
    this.#batches = [];
    for (const { sheet, patches } of grouped(this.#patches, this.area)) {
      const batch = new Batch(sheet, patches, this.#shaders);
      this.#batches.push(batch);
      this.container.addChild(batch.mesh);
    }
  }
}

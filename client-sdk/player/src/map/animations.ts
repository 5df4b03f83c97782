// The current frames of the map's animations. Each is read once a frame, however many tiles show it.
import type { AnimationFrame, Art, Rect } from "@tilewire/client";

import type { Sheet, Textures } from "./textures.js";

function same(a: AnimationFrame, b: AnimationFrame): boolean {
  const sides = ["x", "y", "width", "height"] as const;
  return a.image === b.image && sides.every((side) => a.source[side] === b.source[side]);
}

export class Animations {
  readonly #art: Art;
  readonly #textures: Textures;
  readonly #frames = new Map<number, AnimationFrame>();
  #version = 0;

  constructor(art: Art, textures: Textures) {
    this.#art = art;
    this.#textures = textures;
  }

  /** It changes whenever any animation moves to another frame. */
  get version(): number {
    return this.#version;
  }

  update(): void {
    for (const [animation, shown] of this.#frames) {
      const frame = this.#art.frame(animation);
      if (same(frame, shown)) continue;
      this.#frames.set(animation, frame);
      this.#version++;
    }
  }

  /** `source` is the same object for as long as the frame lasts. Null if the frame's image was left out. */
  frame(animation: number, tint: number): { sheet: Sheet; source: Rect } | null {
    let frame = this.#frames.get(animation);
    if (!frame) this.#frames.set(animation, (frame = this.#art.frame(animation)));
    const sheet = this.#textures.sheet(frame.image, tint);
    return sheet && { sheet, source: frame.source };
  }
}

// The patches of image layers, and of tile objects that are only decoration.
import type { Rect, Scenery, Vec2 } from "@tilewire/client";

import { boundsOf, faded, overlap, type Patch, repeatedVertices, verticesOf } from "./patch.js";
import type { PlaneContent } from "./plane.js";
import type { Textures } from "./textures.js";

/** Splits scenery into runs that can share a plane: neighbours in the order of drawing that move together. */
export function sceneryRuns(scenery: readonly Scenery[]): [Scenery, ...Scenery[]][] {
  const runs: [Scenery, ...Scenery[]][] = [];
  for (const item of scenery) {
    const run = runs.at(-1);
    const fits = ({ beforeLayer, overhead, parallax }: Scenery): boolean =>
      beforeLayer === item.beforeLayer &&
      overhead === item.overhead &&
      parallax.x === item.parallax.x &&
      parallax.y === item.parallax.y;
    if (run && fits(run[0])) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export class SceneryContent implements PlaneContent {
  readonly grid: Rect = { x: 0, y: 0, width: 1, height: 1 };
  readonly parallax: Vec2;
  readonly #items: { item: Scenery; bounds: Rect }[];
  readonly #textures: Textures;

  constructor(run: [Scenery, ...Scenery[]], textures: Textures) {
    this.parallax = run[0].parallax;
    this.#items = run.map((item) => ({ item, bounds: boundsOf(verticesOf(item.picture)) }));
    this.#textures = textures;
  }

  patchesIn(area: Rect): Patch[] {
    const patches: Patch[] = [];
    for (const { item, bounds } of this.#items) {
      const { picture, repeatX, repeatY } = item;
      const repeats = repeatX || repeatY;
      const sheet = repeats || overlap(bounds, area) ? this.#textures.sheet(picture.image, item.tint) : null;
      if (!sheet) continue;
      patches.push({
        vertices: repeats ? repeatedVertices(picture.area, area, repeatX, repeatY) : verticesOf(picture),
        sheet,
        source: picture.source,
        colour: faded(item.tint, item.opacity),
        animation: picture.animation,
        repeats,
      });
    }
    return patches;
  }
}

// Draws a match's map as Tiled shows it. docs/maps.md lists what is drawn.
import type { MatchEvent, MatchView, Rect, Vec2 } from "@tilewire/client";
import { Container } from "pixi.js";

import { mixColours } from "../colours.js";
import { Animations } from "./animations.js";
import { PatchShaders } from "./patch-shader.js";
import { PlainArt } from "./plain-art.js";
import { Plane, type PlaneContent } from "./plane.js";
import { SceneryContent, sceneryRuns } from "./scenery-content.js";
import type { Textures } from "./textures.js";
import { TileContent } from "./tile-content.js";

const defaultBackground = 0x101218;
const defaultFloor = 0x232834;

/** It shows one world. After a `worldChanged` event, make a new one. */
export class MapView {
  /** What goes under the bodies, in tile units. */
  readonly behind = new Container();
  /** What goes over the bodies, in tile units. */
  readonly overhead = new Container();
  /** The colour for the canvas, as 0xRRGGBB. */
  readonly background: number;

  readonly #shaders = new PatchShaders();
  readonly #plainArt: PlainArt;
  readonly #animations: Animations;
  readonly #parallaxOrigin: Vec2;
  readonly #planes: Plane[] = [];
  readonly #tileContents: TileContent[] = [];
  /** Only a map that has no art has a floor. */
  #floor: Plane | null = null;

  constructor({ art, level }: MatchView, textures: Textures) {
    const ownBackground = (under: number): number =>
      mixColours(under, art.background, (art.background >>> 24) / 255);
    this.background = ownBackground(defaultBackground);
    this.#plainArt = new PlainArt(ownBackground(defaultFloor));
    this.#animations = new Animations(art, textures);
    this.#parallaxOrigin = art.parallaxOrigin;

    const cell = level.areaOf({ x: 0, y: 0 });
    const scenery = art.scenery.filter(({ picture, opacity }) => opacity > 0 && textures.has(picture));
    if (scenery.length === 0) this.#floor = this.#add(this.#plainArt.floor(level.bounds, cell), false);
    const runs = sceneryRuns(scenery);
    for (let index = 0; index <= art.layers.length; index++) {
      for (const run of runs)
        if (run[0].beforeLayer === index) this.#add(new SceneryContent(run, textures), run[0].overhead);
      const layer = art.layers[index];
      if (!layer || layer.opacity === 0) continue;
      const content = new TileContent(art, layer, cell, textures, this.#plainArt);
      this.#tileContents.push(content);
      this.#add(content, layer.overhead);
    }
  }

  /** Give it every event, before the frame's `update`. */
  handle(event: MatchEvent): void {
    if (event.type === "tileChanged") for (const plane of this.#planes) plane.tileChanged(event.cell);
    else if (event.type === "eventsMissed") this.refresh();
  }

  /** Reads all tiles again. Call it when they have changed with no events, as after a seek. */
  refresh(): void {
    for (const plane of this.#planes) plane.allTilesChanged();
  }

  /** Call it before each frame is drawn. `visible` is in tiles, and `pixelsPerTile` in device pixels. */
  update(visible: Rect, pixelsPerTile: number): void {
    if (!(pixelsPerTile > 0 && Number.isFinite(visible.x + visible.y))) return;
    this.#animations.update();
    for (const plane of this.#planes)
      plane.update(visible, this.#parallaxOrigin, pixelsPerTile, this.#animations);
    this.#planes.some((plane) => plane.buildAhead());
    if (this.#floor && this.#tileContents.some(({ hasPictures }) => hasPictures)) {
      this.#planes.splice(this.#planes.indexOf(this.#floor), 1);
      this.#floor.destroy();
      this.#floor = null;
    }
  }

  destroy(): void {
    for (const plane of this.#planes.splice(0)) plane.destroy();
    this.behind.destroy();
    this.overhead.destroy();
    this.#shaders.destroy();
    this.#plainArt.destroy();
  }

  #add(content: PlaneContent, overhead: boolean): Plane {
    const plane = new Plane(content, this.#shaders);
    this.#planes.push(plane);
    (overhead ? this.overhead : this.behind).addChild(plane.container);
    return plane;
  }
}

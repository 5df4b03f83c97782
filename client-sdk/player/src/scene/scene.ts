// Everything on the canvas: the map, the bodies, the effects and the makers' overlay, seen through the camera.
import type { Body, MatchView } from "@tilewire/client";
import { Container } from "pixi.js";

import { MapView } from "../map/map-view.js";
import type { Textures } from "../map/textures.js";
import { Bodies } from "./bodies.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import { ShapeOverlay } from "./shape-overlay.js";
import type { Stage } from "./stage.js";

/** How the match has moved on since the last frame. Times are in milliseconds. */
export interface Step {
  /** The time that has passed for the person who watches. */
  elapsed: number;
  /** The time that has passed in the match. It differs in a recording that is paused or sped up. */
  played: number;
  /** True after a seek or a long gap, when effects and sounds would come too late and all at once. */
  jumped: boolean;
}

export class Scene {
  readonly camera = new Camera();
  showsOverlay = false;
  readonly #world = new Container({ isRenderGroup: true });
  readonly #map: MapView;
  readonly #effects: Effects;
  readonly #bodies: Bodies;
  readonly #overlay: ShapeOverlay;

  /** It takes over the textures, and frees them when it is destroyed. */
  constructor(
    private readonly stage: Stage,
    private readonly view: MatchView,
    private readonly textures: Textures,
  ) {
    this.#map = new MapView(view, textures);
    this.#effects = new Effects(view);
    this.#bodies = new Bodies(view, textures, this.#effects);
    this.#overlay = new ShapeOverlay(view);
    this.#world.addChild(
      this.#map.behind,
      this.#bodies.container,
      this.#map.overhead,
      this.#effects.container,
      this.#overlay.container,
    );
  }

  draw({ elapsed, played, jumped }: Step, followed: Body | undefined): void {
    const { camera, view } = this;
    const target = followed && { position: followed.position, sideOn: view.art.sideOn(followed) };
    camera.update(view.level.bounds, this.stage.screen, target, elapsed);
    this.#world.position.copyFrom(camera.origin);
    this.#world.scale.set(camera.scale);

    for (const event of view.events) {
      this.#map.handle(event);
      if (!jumped) this.#effects.handle(event);
    }
    this.#map.update(camera.visible, camera.scale);
    this.#bodies.update(played, !jumped);
    this.#effects.update(played);
    const tilesChanged = jumped || view.events.some(({ type }) => type === "tileChanged");
    this.#overlay.update(this.showsOverlay, camera, tilesChanged);
    this.stage.draw(this.#world, this.#map.background);
  }

  /** Call it after a seek, which changes tiles with no events. */
  refresh(): void {
    this.#map.refresh();
    this.#effects.clear();
  }

  destroy(): void {
    for (const part of [this.#overlay, this.#bodies, this.#effects, this.#map, this.textures, this.#world])
      part.destroy();
  }
}

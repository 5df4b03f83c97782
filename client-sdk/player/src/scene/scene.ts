// Everything on the canvas: the map, the ropes, the bodies, the effects and the makers' overlay, seen through the camera.
import type { Art, Body, MatchView } from "@tilewire/client";
import { Container } from "pixi.js";

import { MapView } from "../map/map-view.js";
import { Textures } from "../map/textures.js";
import { Bodies } from "./bodies.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import { Ropes } from "./ropes.js";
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
  /** True after a seek alone. */
  sought: boolean;
}

export class Scene {
  readonly camera = new Camera();
  showsOverlay = false;
  readonly #world = new Container({ isRenderGroup: true });
  readonly #art: Art;
  readonly #map: MapView;
  readonly #effects: Effects;
  readonly #bodies: Bodies;
  readonly #ropes: Ropes;
  readonly #overlay: ShapeOverlay;

  /** Loads the pictures of the view's world. If the world changes meanwhile, it loads those of the new one. */
  static async load(
    stage: Stage,
    view: MatchView,
    signal: AbortSignal,
    onProgress: (share: number) => void = () => undefined,
  ): Promise<Scene> {
    for (;;) {
      const { art } = view;
      const textures = await Textures.load(art, onProgress);
      let scene: Scene | undefined;
      try {
        signal.throwIfAborted();
        if (view.art === art) scene = new Scene(stage, view, textures);
      } finally {
        if (!scene) textures.destroy();
      }
      if (scene) return scene;
    }
  }

  /** It takes over the textures, and frees them when it is destroyed. */
  private constructor(
    readonly stage: Stage,
    private readonly view: MatchView,
    private readonly textures: Textures,
  ) {
    this.#art = view.art;
    this.#map = new MapView(view, textures);
    this.#effects = new Effects(view);
    this.#bodies = new Bodies(view, textures, this.#effects);
    this.#ropes = new Ropes(view);
    this.#overlay = new ShapeOverlay(view);
    this.#world.addChild(
      this.#map.behind,
      this.#ropes.container,
      this.#bodies.container,
      this.#map.overhead,
      this.#effects.container,
      this.#overlay.container,
    );
  }

  /** False once the match has moved to another world. The scene can then no longer be drawn. */
  get isCurrent(): boolean {
    return this.view.art === this.#art;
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
    this.#ropes.update();
    this.#bodies.update(played, !jumped);
    this.#effects.update(played);
    const tilesChanged = jumped || view.events.some(({ type }) => type === "tileChanged");
    this.#overlay.update(this.showsOverlay, camera, tilesChanged);
    this.stage.draw(this.#world, this.#map.background);
  }

  /** Call it after a seek, which changes tiles with no events. */
  refresh(): void {
    if (!this.isCurrent) return;
    this.#map.refresh();
    this.#effects.clear();
  }

  destroy(): void {
    for (const part of [
      this.#overlay,
      this.#bodies,
      this.#ropes,
      this.#effects,
      this.#map,
      this.textures,
      this.#world,
    ])
      part.destroy();
  }
}

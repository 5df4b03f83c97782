// The canvas and its renderer, which all matches on the page share.
import "pixi.js/unsafe-eval";

import { type Container, WebGLRenderer } from "pixi.js";

import { find } from "../dom.js";
import type { Screen } from "./camera.js";

/** The height of the bar with the scores, in CSS pixels. A low screen cannot spare it, and the bar covers the map. */
const topBarHeight = 52;
const lowScreenHeight = 500;
/** The sprite shader has one branch for each texture of a batch. Without a GPU, each branch makes it slower. */
const texturesInABatch = 4;

export class Stage {
  #screen: Screen = { width: 0, height: 0, covered: 0, density: 1 };

  private constructor(private readonly renderer: WebGLRenderer) {
    window.addEventListener("resize", () => {
      this.#resize();
    });
    this.#resize();
  }

  /** Rejects if the browser has no WebGL. */
  static async create(): Promise<Stage> {
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas: find("world", HTMLCanvasElement), skipExtensionImports: true });
    renderer.limits.maxBatchableTextures = Math.min(renderer.limits.maxBatchableTextures, texturesInABatch);
    return new Stage(renderer);
  }

  /** It is a new object after each change of size. */
  get screen(): Screen {
    // A window that is moved to another monitor may keep its size.
    if (this.#screen.density !== devicePixelRatio) this.#resize();
    return this.#screen;
  }

  draw(world: Container, background: number): void {
    if (this.renderer.background.color.toNumber() !== background) this.renderer.background.color = background;
    this.renderer.render(world);
  }

  #resize(): void {
    const density = devicePixelRatio;
    const width = Math.max(1, Math.round(innerWidth * density));
    const height = Math.max(1, Math.round(innerHeight * density));
    this.#screen = {
      width,
      height,
      covered: innerHeight < lowScreenHeight ? 0 : topBarHeight * density,
      density,
    };
    this.renderer.resize(width, height);
  }
}

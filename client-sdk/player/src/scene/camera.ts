// Chooses the part of the map that the screen shows. docs/viewer.md describes these cameras.
import type { Rect, Vec2 } from "@tilewire/client";

// These count the tiles along the screen's shorter side, so that a phone shows as much either way up.
/** A map is small if it fits such a screen. */
const smallMapTiles = 40;
const followingTiles = 24;
/** What a platformer's camera shows at the bottom of the map, and at the top. */
const lowTiles = 18;
const highTiles = 30;
/** The most that the camera shows when it follows nobody. */
const overviewTiles = 120;

/** The distance that remains shrinks to about a third in this many milliseconds. */
const panTime = 120;
/** Zooming is slower, so that the view does not zoom in and out with every jump. */
const zoomTime = 500;

export interface CameraTarget {
  position: Vec2;
  sideOn: boolean;
}

/** The size of the canvas, in device pixels. */
export interface Screen {
  width: number;
  height: number;
  /** The height of the strip at the top that the scores cover. The map is fitted below it. */
  covered: number;
  /** The device pixels in one CSS pixel. */
  density: number;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Keeps the view within the map along one axis, or centres the map if there is room to spare. */
function clampToMap(centre: number, seen: number, start: number, extent: number): number {
  const slack = Math.max(0, extent - seen) / 2;
  return clamp(centre, start + extent / 2 - slack, start + extent / 2 + slack);
}

function approach(from: number, to: number, elapsed: number, time: number): number {
  return to + (from - to) * Math.exp(-elapsed / time);
}

export class Camera {
  /** Device pixels in a tile. At rest it is a whole number, so that all tiles are drawn at the same size. */
  scale = 1;
  /** Where the map's origin is on the canvas, in whole device pixels. */
  origin: Vec2 = { x: 0, y: 0 };
  #screen: Screen = { width: 0, height: 0, covered: 0, density: 1 };
  #centre: Vec2 = { x: 0, y: 0 };
  #target: CameraTarget | undefined;

  /** The part of the map on the canvas. */
  get visible(): Rect {
    const { scale, origin } = this;
    const { width, height } = this.#screen;
    return { x: -origin.x / scale, y: -origin.y / scale, width: width / scale, height: height / scale };
  }

  /** The height of the strip at the top that the scores cover, in CSS pixels. */
  get covered(): number {
    return this.#screen.covered / this.#screen.density;
  }

  /** Where a point of the map is on the page, in CSS pixels. It is on a whole device pixel, for sharp text. */
  toPage({ x, y }: Vec2): Vec2 {
    const { density } = this.#screen;
    return {
      x: Math.round(x * this.scale + this.origin.x) / density,
      y: Math.round(y * this.scale + this.origin.y) / density,
    };
  }

  /** With no target the camera stays where it is, so that it does not jump while a player waits to respawn. */
  update(map: Rect, screen: Screen, target: CameraTarget | undefined, elapsed: number): void {
    const time = screen === this.#screen && this.#target ? elapsed : Infinity;
    const height = screen.height - screen.covered;
    this.#screen = screen;
    this.#target = target ?? this.#target;

    const exact = this.#wantedScale(map, screen.width, height);
    const wanted = exact >= 1 ? Math.floor(exact) : exact;
    const scale = approach(this.scale, wanted, time, zoomTime);
    this.scale = Math.abs(scale - wanted) < 0.01 ? wanted : scale;

    const focus = this.#target?.position ?? { x: map.x + map.width / 2, y: map.y + map.height / 2 };
    this.#centre = {
      x: clampToMap(
        approach(this.#centre.x, focus.x, time, panTime),
        screen.width / this.scale,
        map.x,
        map.width,
      ),
      y: clampToMap(approach(this.#centre.y, focus.y, time, panTime), height / this.scale, map.y, map.height),
    };
    this.origin = {
      x: Math.round(screen.width / 2 - this.#centre.x * this.scale),
      y: Math.round(screen.covered + height / 2 - this.#centre.y * this.scale),
    };
  }

  /** Stops following, and zooms out to the whole map, or to the zoom limit on a very large map. */
  release(): void {
    this.#target = undefined;
  }

  #wantedScale(map: Rect, width: number, height: number): number {
    const fit = Math.min(width / map.width, height / map.height);
    const side = Math.min(width, height);
    if (!this.#target) return Math.max(fit, side / overviewTiles);
    if (!this.#target.sideOn) return fit >= side / smallMapTiles ? fit : side / followingTiles;
    const climbed = clamp((map.y + map.height - this.#target.position.y) / map.height, 0, 1);
    return Math.max(fit, side / (lowTiles + (highTiles - lowTiles) * climbed));
  }
}

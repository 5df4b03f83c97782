// What is drawn where a game has no art: a floor with a grid, the map's edge, and tiles as their shapes.
import type { Outline, Rect, Vec2 } from "@tilewire/client";

import { colourOfName, cssColour, mixColours } from "../colours.js";
import { newCanvas } from "./images.js";
import {
  clipped,
  cornersOf,
  cutAtLine,
  faded,
  grown,
  opaque,
  type Patch,
  repeatedVertices,
} from "./patch.js";
import type { PlaneContent } from "./plane.js";
import { newSource, type Sheet } from "./textures.js";

/** The side in pixels of the floor's image, which covers 2 by 2 cells. */
const floorPixels = 64;
/** In tiles. */
const edgeWidth = 0.125;
const rimWidth = 0.1;
const circleSides = 32;
/** For tiles that have no class, which must not look like obstacles. */
const sceneryColour = 0x149aa3b2;

/** The collision shape of a tile that has no picture. */
export interface TileShape {
  tileClass: string;
  parts: Outline[];
}

function sheetOf({ canvas }: CanvasRenderingContext2D): Sheet {
  return { source: newSource(canvas), width: canvas.width, height: canvas.height, pixelArt: true };
}

function whiteSheet(): Sheet {
  const context = newCanvas(1, 1);
  context.fillStyle = "white";
  context.fillRect(0, 0, 1, 1);
  return sheetOf(context);
}

/** A dark colour becomes lighter, and a light one darker. */
function contrasted(colour: number, share: number): number {
  const brightness = 0.3 * (colour >> 16) + 0.6 * ((colour >> 8) & 0xff) + 0.1 * (colour & 0xff);
  return mixColours(colour, brightness < 128 ? 0xe6eeff : 0, share);
}

function floorSheet(colour: number): Sheet {
  const context = newCanvas(floorPixels, floorPixels);
  const cell = floorPixels / 2;
  const fill = (contrast: number, ...area: [number, number, number, number]): void => {
    context.fillStyle = cssColour(contrasted(colour, contrast));
    context.fillRect(...area);
  };
  fill(0.06, 0, 0, floorPixels, floorPixels);
  for (const x of [0, cell])
    for (const y of [0, cell]) fill(x === y ? 0 : 0.015, x + 1, y + 1, cell - 1, cell - 1);
  return sheetOf(context);
}

function polygonOf({ points, radius }: Outline): Vec2[] {
  const [centre] = points;
  if (!centre || points.length > 1) return points;
  return Array.from({ length: circleSides }, (_, i) => ({
    x: centre.x + radius * Math.cos((2 * Math.PI * i) / circleSides),
    y: centre.y + radius * Math.sin((2 * Math.PI * i) / circleSides),
  }));
}

function edgesOf(polygon: Vec2[]): [Vec2, Vec2][] {
  return polygon.map((to, index) => [polygon.at(index - 1) ?? to, to]);
}

function edgeKey(tileClass: string, from: Vec2, to: Vec2): string {
  const rounded = (length: number): number => Math.round(length * 64);
  return `${rounded(from.x)} ${rounded(from.y)} ${rounded(to.x)} ${rounded(to.y)} ${tileClass}`;
}

/** The part of a clockwise polygon that is within `rimWidth` of one of its edges. A line gets a strip beside it. */
function rimOf(polygon: Vec2[], from: Vec2, to: Vec2, inward: Vec2): Vec2[] {
  const moved = ({ x, y }: Vec2): Vec2 => ({ x: x + inward.x * rimWidth, y: y + inward.y * rimWidth });
  if (polygon.length === 2) return [from, to, moved(to), moved(from)];
  return cutAtLine(
    polygon,
    ({ x, y }) => rimWidth - ((x - from.x) * inward.x + (y - from.y) * inward.y),
    (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }),
  );
}

export class PlainArt {
  readonly #white = whiteSheet();
  readonly #floorColour: number;
  readonly #floor: Sheet;

  constructor(floorColour: number) {
    this.#floorColour = floorColour;
    this.#floor = floorSheet(floorColour);
  }

  /** The floor of a map with these bounds and this cell. */
  floor(bounds: Rect, grid: Rect): PlaneContent {
    const pattern = { ...grid, width: 2 * grid.width, height: 2 * grid.height };
    const edgeColour = opaque(contrasted(this.#floorColour, 0.3));
    const outer = grown(bounds, edgeWidth);
    const edges = [
      { ...outer, height: edgeWidth },
      { ...outer, width: edgeWidth },
      { ...outer, y: bounds.y + bounds.height, height: edgeWidth },
      { ...outer, x: bounds.x + bounds.width, width: edgeWidth },
    ];
    return {
      grid,
      parallax: { x: 1, y: 1 },
      patchesIn: (area) => [
        {
          vertices: clipped(repeatedVertices(pattern, area, true, true), bounds),
          sheet: this.#floor,
          source: { x: 0, y: 0, width: floorPixels, height: floorPixels },
          colour: 0xffffffff,
          animation: 0,
          repeats: true,
        },
        ...edges.map((edge) => this.#filled(cornersOf(edge), edgeColour)),
      ],
    };
  }

  /** Fills the shapes. Where one does not meet another of its class, it gets a rim that is lit from above. */
  shapes(shapes: readonly TileShape[], opacity: number): Patch[] {
    const polygons = shapes.flatMap(({ tileClass, parts }) =>
      parts.map((part) => ({ tileClass, polygon: polygonOf(part) })),
    );
    const solidEdges = new Set<string>();
    for (const { tileClass, polygon } of polygons) {
      if (tileClass === "" || polygon.length === 2) continue;
      for (const [from, to] of edgesOf(polygon)) solidEdges.add(edgeKey(tileClass, from, to));
    }
    const colours = new Map<string, number>();
    return polygons.flatMap(({ tileClass, polygon }) => {
      if (tileClass === "") return [this.#filled(polygon, faded(sceneryColour, opacity))];
      const colour = colours.get(tileClass) ?? colourOfName(tileClass);
      colours.set(tileClass, colour);
      const patches = [this.#filled(polygon, faded(opaque(colour), opacity))];
      for (const [from, to] of edgesOf(polygon)) {
        if (solidEdges.has(edgeKey(tileClass, to, from))) continue;
        const length = Math.hypot(to.x - from.x, to.y - from.y);
        const inward = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
        const light = 0.3 * inward.y + 0.15 * inward.x;
        const shade = mixColours(colour, light > 0 ? 0xffffff : 0, Math.abs(light));
        patches.push(this.#filled(rimOf(polygon, from, to, inward), faded(opaque(shade), opacity)));
      }
      return patches;
    });
  }

  destroy(): void {
    this.#white.source.destroy();
    this.#floor.source.destroy();
  }

  #filled(polygon: Vec2[], colour: number): Patch {
    return {
      vertices: polygon.map(({ x, y }) => ({ x, y, u: 0.5, v: 0.5 })),
      sheet: this.#white,
      source: { x: 0, y: 0, width: 1, height: 1 },
      colour,
      animation: 0,
      repeats: false,
    };
  }
}

// The line drawings for joints and surfaces. `tilewire-view` draws the same ones.
import type { Joint, Rect, Surface, Vec2 } from "@tilewire/client";
import type { Graphics } from "pixi.js";

/** Polylines, in map coordinates. */
export type Figure = Vec2[][];

export interface Mark {
  figure: Figure;
  colour: number;
}

/** Polylines from -1 to 1 on each axis. Each is the x and the y of its points, one after another. */
type Glyph = number[][];

/** In tiles. */
const pinRadius = 0.16;
const coilRadius = 0.14;
const leastMarkSize = 0.6;

const springCorners = 12;
const ringSides = 12;

const ring = Array.from({ length: ringSides + 1 }, (_, i) => (2 * Math.PI * i) / ringSides);
// prettier-ignore
const glyphs = {
  hinge: [ring.flatMap((angle) => [Math.cos(angle), Math.sin(angle)])],
  slider: [[-1, -1, 1, -1, 1, 1, -1, 1, -1, -1]],
  weld: [[-1, -1, 1, 1], [-1, 1, 1, -1]],
  rope: [],
  slashes: [[-0.6, 0.2, 0.2, -0.6], [-0.2, 0.6, 0.6, -0.2]],
  wave: [[-0.6, 0.15, -0.3, -0.15, 0, 0.15, 0.3, -0.15, 0.6, 0.15]],
  plus: [[-0.5, 0, 0.5, 0], [0, -0.5, 0, 0.5]],
  arrow: [[-0.6, 0, 0.6, 0], [0.2, -0.4, 0.6, 0, 0.2, 0.4]],
  ladder: [[-0.4, -1, -0.4, 1], [0.4, -1, 0.4, 1], [-0.4, -0.5, 0.4, -0.5], [-0.4, 0.5, 0.4, 0.5]],
} satisfies Record<string, Glyph>;

/** `turn` is in radians. */
function placed(glyph: Glyph, centre: Vec2, scale: number, turn = 0): Figure {
  const [cos, sin] = [Math.cos(turn) * scale, Math.sin(turn) * scale];
  return glyph.map((line) =>
    Array.from({ length: line.length / 2 }, (_, i) => {
      const [x = 0, y = 0] = line.slice(2 * i);
      return { x: centre.x + x * cos - y * sin, y: centre.y + x * sin + y * cos };
    }),
  );
}

function zigzag(from: Vec2, to: Vec2): Figure {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const corners = Array.from({ length: springCorners }, (_, i) => [
    (length * (i + 0.5)) / springCorners,
    i % 2 === 0 ? coilRadius : -coilRadius,
  ]);
  return placed([[0, 0, ...corners.flat(), length, 0]], from, 1, Math.atan2(to.y - from.y, to.x - from.x));
}

/**
 * A line for a rope, a zigzag for a spring, a ring for a hinge, a cross for a weld, and for a slider a square with a
 * line to its anchor.
 */
export function jointFigure({ type, at, anchor }: Joint): Figure {
  return type === "spring" ? zigzag(at, anchor) : [...placed(glyphs[type], at, pinRadius), [at, anchor]];
}

/** One mark in the middle of the area for each thing that the surface changes. */
export function surfaceMarks({ speed, grip, push, climb }: Surface, { x, y, width, height }: Rect): Mark[] {
  const half = Math.max(leastMarkSize, Math.min(width, height, 1)) / 2;
  const marks: Mark[] = [];
  const add = (colour: number, glyph: Glyph, turn = 0): void => {
    marks.push({ figure: placed(glyph, { x: x + width / 2, y: y + height / 2 }, half, turn), colour });
  };
  if (grip < 1) add(0x62aeff, glyphs.slashes);
  if (speed < 1) add(0xffa24a, glyphs.wave);
  if (speed > 1 || grip > 1) add(0x6fd672, glyphs.plus);
  if (push.x !== 0 || push.y !== 0) add(0xffd84d, glyphs.arrow, Math.atan2(push.y, push.x));
  if (climb) add(0xf4f4f0, glyphs.ladder);
  return marks;
}

/** Adds the figure to the path that the next `stroke` draws. */
export function traceFigure(graphics: Graphics, figure: Figure): Graphics {
  for (const line of figure) graphics.poly(line, false);
  return graphics;
}

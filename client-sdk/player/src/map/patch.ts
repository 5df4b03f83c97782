// The convex polygons that the whole map is made of, and their geometry.
import type { Picture, Rect, Vec2 } from "@tilewire/client";

import type { Sheet } from "./textures.js";

/** A point of the map. `u` and `v` go from 0 to 1 across the patch's `source`. */
export interface Vertex extends Vec2 {
  u: number;
  v: number;
}

/** A convex polygon that is filled with a part of an image. */
export interface Patch {
  vertices: Vertex[];
  sheet: Sheet;
  /** In pixels. */
  source: Rect;
  /** It multiplies the image. 0xAARRGGBB. */
  colour: number;
  /** As in a `Picture`. */
  animation: number;
  /** Whether `source` repeats where `u` or `v` is outside 0 to 1. */
  repeats: boolean;
}

/** Multiplies the alpha of 0xAARRGGBB. */
export function faded(colour: number, opacity: number): number {
  return ((Math.round((colour >>> 24) * opacity) << 24) | (colour & 0xffffff)) >>> 0;
}

export function opaque(colour: number): number {
  return (colour | 0xff000000) >>> 0;
}

export function grown({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(points: readonly Vec2[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Clockwise from the top left. */
export function cornersOf({ x, y, width, height }: Rect): Vertex[] {
  return [
    { x, y, u: 0, v: 0 },
    { x: x + width, y, u: 1, v: 0 },
    { x: x + width, y: y + height, u: 1, v: 1 },
    { x, y: y + height, u: 0, v: 1 },
  ];
}

/** The corners of a picture, flipped and rotated. */
export function verticesOf({ area, flips, angle }: Picture): Vertex[] {
  const vertices = cornersOf(area);
  for (const vertex of vertices) {
    const u = flips.x ? 1 - vertex.u : vertex.u;
    const v = flips.y ? 1 - vertex.v : vertex.v;
    vertex.u = flips.diagonal ? v : u;
    vertex.v = flips.diagonal ? u : v;
  }
  if (angle === 0) return vertices;
  const centre = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return vertices.map(({ x, y, u, v }) => ({
    x: centre.x + (x - centre.x) * cos - (y - centre.y) * sin,
    y: centre.y + (x - centre.x) * sin + (y - centre.y) * cos,
    u,
    v,
  }));
}

/** The corners of the part of `within` that an upright picture covers when it repeats along one axis or both. */
export function repeatedVertices(area: Rect, within: Rect, alongX: boolean, alongY: boolean): Vertex[] {
  const { x, width } = alongX ? within : area;
  const { y, height } = alongY ? within : area;
  // Leaving out whole repeats keeps `u` and `v` small, and so precise.
  const skipped = { u: Math.floor((x - area.x) / area.width), v: Math.floor((y - area.y) / area.height) };
  return cornersOf({ x, y, width, height }).map((corner) => ({
    ...corner,
    u: (corner.x - area.x) / area.width - skipped.u,
    v: (corner.y - area.y) / area.height - skipped.v,
  }));
}

/**
 * Keeps the part of a convex polygon that is on one side of a line. `distance` is negative on the other side.
 * `crossing` makes the point where an edge meets the line, which is `share` of the way along the edge.
 */
export function cutAtLine<Point>(
  polygon: Point[],
  distance: (point: Point) => number,
  crossing: (from: Point, to: Point, share: number) => Point,
): Point[] {
  const inside = (point: Point): boolean => distance(point) >= 0;
  if (polygon.every(inside)) return polygon;
  return polygon.flatMap((to, index) => {
    const from = polygon.at(index - 1) ?? to;
    const kept = inside(to) ? [to] : [];
    if (inside(from) === inside(to)) return kept;
    return [crossing(from, to, distance(from) / (distance(from) - distance(to))), ...kept];
  });
}

/** The same for a vertical or horizontal line. New vertices are exactly on it, so chunks meet with no crack. */
function cut(vertices: Vertex[], axis: "x" | "y", line: number, side: 1 | -1): Vertex[] {
  return cutAtLine(
    vertices,
    (vertex) => (vertex[axis] - line) * side,
    (from, to, share) => {
      const between = (key: keyof Vertex): number => from[key] + (to[key] - from[key]) * share;
      return { x: between("x"), y: between("y"), u: between("u"), v: between("v"), [axis]: line };
    },
  );
}

/** The part of a convex polygon that is inside a rectangle (the Sutherland-Hodgman algorithm). */
export function clipped(vertices: Vertex[], { x, y, width, height }: Rect): Vertex[] {
  return cut(cut(cut(cut(vertices, "x", x, 1), "x", x + width, -1), "y", y, 1), "y", y + height, -1);
}

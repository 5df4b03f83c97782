// Paints the pictures that a game has no art for: the shapes and parts of bodies without a sprite, and swings.
import type { Outline, Part, Rect, Vec2 } from "@tilewire/client";
import { CanvasSource, Color, DEG_TO_RAD, Texture } from "pixi.js";

import { cssColour, mixColours } from "../colours.js";
import { make } from "../dom.js";

const pixelsPerTile = 96;
const maxPixels = 1024;
/** In tiles. */
const edgeWidth = 0.07;
const lineWidth = 0.14;
const sensorOpacity = 0.55;

/** A texture, and the area that it covers in tiles, measured from the body's centre. */
export interface ShapePicture {
  texture: Texture;
  area: Rect;
}

/** Makes a smooth texture of an area. `paint` draws in tiles. */
export function paintPicture(area: Rect, paint: (pen: CanvasRenderingContext2D) => void): ShapePicture {
  const scale = Math.min(pixelsPerTile, maxPixels / Math.max(area.width, area.height));
  const canvas = make("canvas");
  canvas.width = Math.ceil(area.width * scale);
  canvas.height = Math.ceil(area.height * scale);
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.scale(canvas.width / area.width, canvas.height / area.height);
    pen.translate(-area.x, -area.y);
    pen.lineJoin = pen.lineCap = "round";
    paint(pen);
  }
  const source = new CanvasSource({ resource: canvas, scaleMode: "linear", autoGenerateMipmaps: true });
  return { texture: new Texture({ source }), area };
}

function pathOf(parts: Outline[], centre: Vec2): Path2D {
  const path = new Path2D();
  for (const { points, radius } of parts) {
    points.forEach(({ x, y }, index) => {
      if (index === 0) path.moveTo(x - centre.x + radius, y - centre.y);
      if (radius > 0) path.arc(x - centre.x, y - centre.y, radius, 0, 2 * Math.PI);
      else path.lineTo(x - centre.x, y - centre.y);
    });
    path.closePath();
  }
  return path;
}

/** The area of a picture that has room for a shape with these bounds, and for its edge. */
function areaAround(bounds: Rect, centre: Vec2): Rect {
  const margin = lineWidth + Math.max(bounds.width, bounds.height) / maxPixels;
  return {
    x: bounds.x - centre.x - margin,
    y: bounds.y - centre.y - margin,
    width: bounds.width + 2 * margin,
    height: bounds.height + 2 * margin,
  };
}

function boundsOf(shape: Outline[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points, radius } of shape) {
    for (const { x, y } of points) {
      [left, top] = [Math.min(left, x - radius), Math.min(top, y - radius)];
      [right, bottom] = [Math.max(right, x + radius), Math.max(bottom, y + radius)];
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function fillShape(pen: CanvasRenderingContext2D, shape: Outline[], centre: Vec2, colour: number): void {
  const isLine = ({ points }: Outline): boolean => points.length === 2;
  const solids = pathOf(
    shape.filter((part) => !isLine(part)),
    centre,
  );
  // The edge goes first, so that the fill covers it between the parts of one shape.
  pen.strokeStyle = new Color(colour).multiply(0x70747c).toHex();
  pen.lineWidth = edgeWidth;
  pen.stroke(solids);
  pen.fillStyle = pen.strokeStyle = cssColour(colour);
  pen.fill(solids);
  pen.lineWidth = lineWidth;
  pen.stroke(pathOf(shape.filter(isLine), centre));
}

/** The shape in one colour, with a darker edge. `bounds` is its bounding box, on the map like `centre`. */
export function paintShape(shape: Outline[], centre: Vec2, bounds: Rect, colour: number): ShapePicture {
  return paintPicture(areaAround(bounds, centre), (pen) => {
    fillShape(pen, shape, centre, colour);
  });
}

/** Parts that are measured from their body's centre. They are lighter than its colour, and sensors are see-through. */
export function paintParts(parts: Part[], colour: number): ShapePicture {
  const centre = { x: 0, y: 0 };
  return paintPicture(areaAround(boundsOf(parts.flatMap(({ shape }) => shape)), centre), (pen) => {
    for (const { shape, sensor } of parts) {
      pen.globalAlpha = sensor ? sensorOpacity : 1;
      fillShape(pen, shape, centre, mixColours(colour, 0xffffff, sensor ? 0.7 : 0.3));
    }
  });
}

/** A swing over so many degrees around the x axis, with a reach of one tile. It is brightest at its rim. */
export function paintSwing(arc: number): ShapePicture {
  return paintPicture({ x: -1, y: -1, width: 2, height: 2 }, (pen) => {
    const gradient = pen.createRadialGradient(0, 0, 0.25, 0, 0, 1);
    gradient.addColorStop(0, "#ffffff00");
    gradient.addColorStop(0.8, "#ffffff70");
    gradient.addColorStop(0.9, "#ffffffff");
    pen.fillStyle = gradient;
    pen.moveTo(0, 0);
    pen.arc(0, 0, 1, (-arc / 2) * DEG_TO_RAD, (arc / 2) * DEG_TO_RAD);
    pen.fill();
  });
}

/** An arrowhead that shows which way a player faces. It points along the x axis, on a body one tile wide. */
export function paintArrowhead(): ShapePicture {
  return paintPicture({ x: -0.5, y: -0.5, width: 1, height: 1 }, (pen) => {
    pen.fillStyle = pen.strokeStyle = "#141925";
    pen.lineWidth = 0.08;
    const arrowhead = new Path2D("M0.29 0 L-0.1 -0.2 L-0.01 0 L-0.1 0.2 Z");
    pen.fill(arrowhead);
    pen.stroke(arrowhead);
  });
}

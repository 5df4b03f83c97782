// Paints pictures of the collision shapes of bodies that have no sprite.
import type { Outline, Rect, Vec2 } from "@tilewire/client";
import { CanvasSource, Color, Texture } from "pixi.js";

import { cssColour } from "../colours.js";
import { make } from "../dom.js";

const pixelsPerTile = 96;
const maxPixels = 1024;
/** In tiles. */
const edgeWidth = 0.07;
const lineWidth = 0.14;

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

/** The shape in one colour, with a darker edge. `bounds` is its bounding box, on the map like `centre`. */
export function paintShape(shape: Outline[], centre: Vec2, bounds: Rect, colour: number): ShapePicture {
  const margin = lineWidth + Math.max(bounds.width, bounds.height) / maxPixels;
  const area = {
    x: bounds.x - centre.x - margin,
    y: bounds.y - centre.y - margin,
    width: bounds.width + 2 * margin,
    height: bounds.height + 2 * margin,
  };
  const isLine = ({ points }: Outline): boolean => points.length === 2;
  const solids = pathOf(
    shape.filter((part) => !isLine(part)),
    centre,
  );
  return paintPicture(area, (pen) => {
    // The edge goes first, so that the fill covers it between the parts of one shape.
    pen.strokeStyle = new Color(colour).multiply(0x70747c).toHex();
    pen.lineWidth = edgeWidth;
    pen.stroke(solids);
    pen.fillStyle = pen.strokeStyle = cssColour(colour);
    pen.fill(solids);
    pen.lineWidth = lineWidth;
    pen.stroke(pathOf(shape.filter(isLine), centre));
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

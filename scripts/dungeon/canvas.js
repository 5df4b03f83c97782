// A small picture to draw pixel art on. A colour is 0xRRGGBB, and a ramp is a list of colours from dark to light.
import { crc32, deflateSync } from "node:zlib";

export const ink = 0x14101f;

/**
 * A number from 0 up to 1 that looks random, and is always the same for the same whole numbers.
 * @param {number[]} seeds
 */
export function noise(...seeds) {
  let hash = 0x9e3779b9;
  for (const seed of seeds) {
    hash = Math.imul(hash ^ seed, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

/**
 * The colour of a ramp for a brightness from 0 to 1.
 * @param {number[]} ramp
 * @param {number} light
 */
export function shade(ramp, light) {
  return ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(light * ramp.length)))] ?? ink;
}

export class Canvas {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height = width) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(width * height);
  }

  /** @type {(x: number, y: number) => number} The pixel as 0xRRGGBBAA. */
  at(x, y) {
    return x >= 0 && x < this.width ? (this.pixels[y * this.width + x] ?? 0) : 0;
  }

  /** @type {(x: number, y: number, colour: number, alpha?: number) => void} */
  dot(x, y, colour, alpha = 255) {
    if (x >= 0 && x < this.width && y >= 0)
      this.pixels[Math.floor(y) * this.width + Math.floor(x)] = colour * 256 + alpha;
  }

  /** @param {(x: number, y: number) => void} visit */
  each(visit) {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) visit(x, y);
  }

  /** @type {(x: number, y: number, width: number, height: number, colour: number, alpha?: number) => void} */
  rect(x, y, width, height, colour, alpha) {
    for (let j = 0; j < height; j++) for (let i = 0; i < width; i++) this.dot(x + i, y + j, colour, alpha);
  }

  /** @type {(x: number, y: number, width: number, height: number, ramp: number[]) => void} With a raised rim. */
  slab(x, y, width, height, ramp) {
    this.rect(x, y, width, height, shade(ramp, 0));
    this.rect(x, y, width - 1, height - 1, shade(ramp, 0.7));
    this.rect(x + 1, y + 1, width - 2, height - 2, shade(ramp, 0.4));
  }

  /** @type {(x: number, y: number, rx: number, ry: number, ramp: number[]) => void} An ellipse, lit as a dome. */
  ball(x, y, rx, ry, ramp) {
    this.each((i, j) => {
      const [u, v] = [(i + 0.5 - x) / rx, (j + 0.5 - y) / ry];
      if (Math.hypot(u, v) <= 1) this.dot(i, j, shade(ramp, 1.12 - 0.85 * Math.hypot(u - 0.15, v + 0.3)));
    });
  }

  /** @type {(points: number[], colour: number, width?: number) => void} The points are x, y, x, y and so on. */
  line(points, colour, width = 1) {
    for (let i = 0; i + 3 < points.length; i += 2) {
      const [x = 0, y = 0, toX = 0, toY = 0] = points.slice(i);
      const steps = Math.max(1, Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y))));
      for (let step = 0; step <= steps; step++) {
        const [share, half] = [step / steps, (width - 1) / 2];
        this.rect(x + (toX - x) * share - half, y + (toY - y) * share - half, width, width, colour);
      }
    }
  }

  /** Gives the drawing a dark outline, and a soft shadow around that. */
  outline() {
    for (const alpha of [255, 60]) {
      const before = new Canvas(this.width, this.height);
      before.pixels.set(this.pixels);
      this.each((x, y) => {
        const beside = before.at(x - 1, y) | before.at(x + 1, y) | before.at(x, y - 1) | before.at(x, y + 1);
        if (beside !== 0 && before.at(x, y) === 0) this.dot(x, y, ink, alpha);
      });
    }
  }

  /** @type {(other: Canvas, x: number, y: number) => void} */
  paste(other, x, y) {
    other.each((i, j) => {
      const pixel = other.at(i, j);
      if (pixel !== 0) this.dot(x + i, y + j, pixel >>> 8, pixel & 255);
    });
  }

  png() {
    /** @type {(type: string, content: Buffer) => Buffer} */
    const chunk = (type, content) => {
      const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), content, Buffer.alloc(4)]);
      bytes.writeUInt32BE(content.length);
      bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
      return bytes;
    };
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]); // 8 bits for each of RGBA.
    header.writeUInt32BE(this.width);
    header.writeUInt32BE(this.height, 4);
    const stride = 1 + 4 * this.width;
    const rows = Buffer.alloc(stride * this.height);
    this.each((x, y) => rows.writeUInt32BE(this.at(x, y), y * stride + 1 + 4 * x));
    const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.of())];
    return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
  }
}

/** A Tiled tileset of square tiles, which grows as they are drawn. */
export class Tileset {
  /** @type {Canvas[]} */
  tiles = [];
  /** @type {string[]} */
  #entries = [];

  /**
   * @param {string} name
   * @param {number} size
   * @param {number} columns
   */
  constructor(name, size, columns) {
    this.name = name;
    this.size = size;
    this.columns = columns;
  }

  /**
   * Draws a tile, or each frame of an animated one, and returns its id.
   * @param {(canvas: Canvas, frame: number) => void} draw
   * @param {{ frames?: number, milliseconds?: number, type?: string }} options `type` is its class in Tiled.
   */
  add(draw, { frames = 1, milliseconds = 120, type = "" } = {}) {
    const id = this.tiles.length;
    let animation = "";
    for (let frame = 0; frame < frames; frame++) {
      const canvas = new Canvas(this.size);
      draw(canvas, frame);
      this.tiles.push(canvas);
      animation += `   <frame tileid="${id + frame}" duration="${milliseconds}"/>\n`;
    }
    const start = ` <tile id="${id}"${type && ` type="${type}"`}`;
    if (frames > 1) this.#entries.push(`${start}>\n  <animation>\n${animation}  </animation>\n </tile>\n`);
    else if (type) this.#entries.push(`${start}/>\n`);
    return id;
  }

  get count() {
    return Math.ceil(this.tiles.length / this.columns) * this.columns;
  }

  /** The tileset's two files, by name. */
  files() {
    const { name, size, columns, count } = this;
    const sheet = new Canvas(columns * size, (count / columns) * size);
    this.tiles.forEach((tile, id) =>
      sheet.paste(tile, (id % columns) * size, Math.floor(id / columns) * size),
    );
    const tsx = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="${name}" tilewidth="${size}" tileheight="${size}" tilecount="${count}" columns="${columns}">
 <image source="${name}.png" width="${sheet.width}" height="${sheet.height}"/>
${this.#entries.join("")}</tileset>
`;
    return { [`${name}.png`]: sheet.png(), [`${name}.tsx`]: tsx };
  }
}

// Makes the images that the public maps name and do not include.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { crc32 } from "node:zlib";

import { encodePng } from "../browser/support/png.js";

/** For an image whose size is not in the file. */
const usualSide = 1024;

function* imagesInXml(text) {
  for (const [tag] of text.matchAll(/<image\s[^>]*>/g)) {
    const get = (name) => tag.match(new RegExp(`\\s${name}="([^"]*)"`))?.[1];
    yield { path: get("source"), width: get("width"), height: get("height"), transparent: get("trans") };
  }
}

function* imagesInJson(value) {
  if (typeof value !== "object" || value === null) return;
  const { image: path, imagewidth: width, imageheight: height, transparentcolor: transparent } = value;
  if (typeof path === "string") yield { path, width, height, transparent };
  for (const member of Object.values(value)) yield* imagesInJson(member);
}

/** Rises from 0 to 1 and falls again, once in each `period`. */
function wave(position, period) {
  return Math.abs((((2 * position) / period) % 2) - 1);
}

/**
 * Red changes by 10 with each pixel across and green with each pixel down, so a picture that is one pixel off fails.
 * There are no sharp edges inside, at which two correct filters would differ. Blue tells tiles apart, and some parts
 * let the layers below show through.
 */
function standIn(seed, width, height, transparent) {
  const data = new Uint8Array(width * height * 4);
  const key = transparent && [...Buffer.from(transparent.slice(-6), "hex"), 255];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [column + (seed % 997), row + (seed % 991)];
      const alpha = Math.min(255, 90 + 400 * wave(x + 2 * y, 293));
      const colour = [10 + 235 * wave(x, 47), 20 + 215 * wave(y, 43), 255 * wave(x + 3 * y, 701), alpha];
      data.set(key && x % 59 < 20 && y % 53 < 20 ? key : colour, (row * width + column) * 4);
    }
  }
  return encodePng({ width, height, data });
}

/** Writes each image that a file in the folder names, unless it exists or would be outside the folder. */
export function addStandInImages(folder) {
  const wanted = new Map();
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    if (!/\.(tmx|tsx|tmj|tsj|json)$/.test(name)) continue;
    const text = readFileSync(join(folder, name), "utf8").trim();
    for (const image of text.startsWith("<") ? imagesInXml(text) : imagesInJson(JSON.parse(text))) {
      const file = image.path && resolve(folder, dirname(name), image.path);
      if (file?.startsWith(`${folder}/`) && !existsSync(file) && !wanted.get(file)?.width)
        wanted.set(file, image);
    }
  }
  for (const [file, { width, height, transparent }] of wanted) {
    const seed = crc32(file.slice(folder.length));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, standIn(seed, Number(width) || usualSide, Number(height) || usualSide, transparent));
  }
}

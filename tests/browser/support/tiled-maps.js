// Writes small games with Tiled maps and images, for tests of what is drawn. Colours are 0xRRGGBB.
import { join } from "node:path";

import { encodePng } from "./png.js";
import { scratch } from "./programs.js";

/** A PNG file. `colourAt` gives the colour of each pixel. */
export function png(width, height, colourAt) {
  const data = Buffer.alloc(width * height * 4, 255);
  for (let i = 0; i < width * height; i++)
    data.writeUIntBE(colourAt(i % width, Math.floor(i / width)), i * 4, 3);
  return encodePng({ width, height, data });
}

export function pixel({ width, data }, x, y) {
  const at = (y * width + x) * 4;
  return (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
}

/** A tile layer. `gidAt` gives the tile of each cell. */
export function layer(width, height, gidAt, fields = {}) {
  const data = Array.from({ length: width * height }, (_, i) => gidAt(i % width, Math.floor(i / width)));
  return { type: "tilelayer", name: "layer", width, height, opacity: 1, visible: true, data, ...fields };
}

/** A tileset of one image. */
export function tileset(image, file, tilewidth, tileheight, fields = {}) {
  const [imagewidth, imageheight] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const columns = Math.floor(imagewidth / tilewidth);
  const tilecount = columns * Math.floor(imageheight / tileheight);
  return {
    firstgid: 1,
    name: image,
    image,
    imagewidth,
    imageheight,
    tilewidth,
    tileheight,
    columns,
    tilecount,
    ...fields,
  };
}

/** Writes a map with a black background, its other files and a game file, and returns the last. */
export function writeGame(t, map, files, toml = "") {
  const defaults = { orientation: "orthogonal", tilewidth: 16, tileheight: 16, backgroundcolor: "#000000" };
  const folder = scratch(t, {
    ...files,
    "map.tmj": JSON.stringify({ type: "map", ...defaults, ...map }),
    "game.toml": `map = "map.tmj"\n${toml}`,
  });
  return join(folder, "game.toml");
}

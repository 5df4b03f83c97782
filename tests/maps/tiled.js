// Gets Tiled's own picture of a map. TILED_ROOT is the root folder of the system that has Tiled.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

import { decodePng, encodePng } from "../browser/support/png.js";

export const tiledRoot = process.env.TILED_ROOT ?? "/";
const marker = "origin marker";

/** Words that start with "/" are files. */
function run(...words) {
  const inside = words.map((word) => (word.startsWith("/") ? `/${relative(tiledRoot, word)}` : word));
  const [program, ...rest] = tiledRoot === "/" ? inside : ["chroot", tiledRoot, ...inside];
  const env = { PATH: "/usr/sbin:/usr/bin", HOME: "/tmp", LANG: "C.UTF-8", QT_QPA_PLATFORM: "offscreen" };
  execFileSync(program, rest, { env, stdio: "pipe" });
}

/** Tiled draws shapes and text, for the editor's sake. A game does not. */
function withOnlyTileObjects(xml) {
  return xml.replace(/<object\s(?![^>]*\sgid=")(?:[^>]*\/>|.*?<\/object>)/gs, "");
}

/**
 * Gives a map to Tiled. Returns it as `xml` with each object's template filled in, the `frame` of Tiled's picture in
 * pixels of the map, and a function that draws the map as it is after some milliseconds.
 */
export function openInTiled(map) {
  const [copy, picture, dot] = ["copy.tmx", "picture.png", "dot.png"].map((name) =>
    join(dirname(map), `tiled-${name}`),
  );
  run("tiled", "--detach-templates", "--export-map", "tmx", map, copy);
  const xml = withOnlyTileObjects(readFileSync(copy, "utf8"));
  const markerLayer = `<imagelayer name="${marker}"><image source="tiled-dot.png"/></imagelayer>`;
  writeFileSync(copy, xml.replace("</map>", `${markerLayer}</map>`));
  writeFileSync(dot, encodePng({ width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) }));

  const rasterize = (...flags) => {
    run("tmxrasterizer", ...flags, copy, picture);
    return decodePng(readFileSync(picture));
  };
  // The picture grows to fit offset layers, so a layer with one pixel is drawn alone to find the map's origin.
  const { data, width, height } = rasterize("--show-layer", marker);
  const origin = Math.floor(data.findIndex((byte) => byte !== 0) / 4);
  if (origin < 0) throw new Error("Tiled did not draw the marker of the origin");
  return {
    xml,
    frame: { x: -(origin % width), y: -Math.floor(origin / width), width, height },
    draw: (time) => rasterize("--hide-layer", marker, "--advance-animations", `${Math.round(time)}`),
  };
}

// Draws the art of the dungeon, and turns its plans into Tiled maps. This replaces any change that was made in Tiled.
// Run it from the top of the checkout: node scripts/dungeon/make.js
import { writeFileSync } from "node:fs";

import { noise } from "./canvas.js";
import { crypt, keep } from "./plans.js";
import { brazierTile, glowTile, large, sprites } from "./sprites.js";
import { terrain } from "./terrain.js";

const folder = "maps/dungeon";
const tilePixels = 16;
/** @type {Record<string, string>} */
const classes = {
  "@": "spawn",
  "*": "brazier",
  _: "plate",
  s: "spider",
  b: "bat",
  o: "slime",
  e: "eye",
  "+": "potion",
  "=": "shells",
};

/** @param {typeof crypt} map */
function mapFiles({ name, colours, tasks, plan }) {
  const rows = plan.trim().split("\n");
  const [width, height] = [2 * (rows[0]?.length ?? 0), 2 * rows.length];
  if (rows.some((row) => 2 * row.length !== width)) throw new Error(`the rows of ${name} differ in length`);
  const tiles = terrain(name, colours);
  const spritesGid = 1 + tiles.set.count;
  const largeGid = spritesGid + sprites.count;

  /** @typedef {(x: number, y: number) => boolean} Test */
  /** @typedef {(x: number, y: number) => number | undefined} TileChoice */
  /** @type {(x: number, y: number) => string} */
  const markAt = (x, y) => rows[y >> 1]?.[x >> 1] ?? "#";
  /** @type {Test} */
  const isWall = (x, y) => markAt(x, y) === "#";
  /** @type {Test} */
  const isTop = (x, y) => isWall(x, y) && isWall(x, y + 1);
  /** @type {Test} */
  const hasTorch = (x, y) => isWall(x, y) && !isWall(x, y + 1) && x % 10 === 5;
  /** @type {(x: number, y: number, mark: string) => boolean} A body stands on what is around it. */
  const lies = (x, y, mark) => {
    const between = [markAt(x - 2, y) + markAt(x + 2, y), markAt(x, y - 2) + markAt(x, y + 2)];
    const isBody = /[A-Za-z@+=]/.test(markAt(x, y));
    const around = between.join("");
    const isInCorner = around.includes(mark) && !around.includes(".");
    return markAt(x, y) === mark || (isBody && (between.includes(mark + mark) || isInCorner));
  };
  /** @type {(x: number, y: number, same: Test) => number} The sides on which something else begins, as bits. */
  const edges = (x, y, same) =>
    [same(x, y - 1), same(x + 1, y), same(x, y + 1), same(x - 1, y)].reduce(
      (bits, goesOn, side) => bits | (goesOn ? 0 : 1 << side),
      0,
    );
  /** @type {(ids: number[], x: number, y: number) => number | undefined} The last ones are rare. */
  const pick = (ids, x, y) => ids[Math.floor(noise(x, y) * noise(y, x, 1) * (ids.length + 1)) % ids.length];

  /** @type {TileChoice} */
  const ground = (x, y) => {
    if (isTop(x, y)) return tiles.tops[edges(x, y, isTop)];
    if (isWall(x, y)) return hasTorch(x, y) ? tiles.torch : pick(tiles.faces, x, y);
    if (markAt(x, y) === "%") return markAt(x, y - 1) === "%" ? tiles.pit : tiles.bank;
    if (markAt(x, y) === ":") return tiles.kerb;
    if (lies(x, y, "~")) return tiles.ice[Math.floor(noise(x, y) * tiles.ice.length)];
    if (lies(x, y, ",")) return tiles.carpets[edges(x, y, (i, j) => lies(i, j, ","))];
    return pick(tiles.floors, x, y);
  };
  /** @type {TileChoice} */
  const detail = (x, y) => {
    if (isWall(x, y)) return undefined;
    const shadow = tiles.shadows[Number(isWall(x, y - 1)) + 2 * Number(isWall(x - 1, y)) - 1];
    return shadow ?? (markAt(x, y) === "." ? tiles.litter[Math.floor(noise(y, x, 3) * 130)] : undefined);
  };
  /** @type {(id: number, layerName: string, choose: TileChoice) => string} */
  const layer = (id, layerName, choose) => {
    const lines = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => (choose(x, y) ?? -1) + 1).join(),
    );
    return ` <layer id="${id}" name="${layerName}" width="${width}" height="${height}">
  <data encoding="csv">\n${lines.join(",\n")}\n</data>\n </layer>`;
  };

  let [lights, bodies, nextId] = ["", "", 1];
  /** @type {(gid: number, size: number, x: number, y: number, type?: string) => string} Around a point, in tiles. */
  const tileObject = (gid, size, x, y, type) =>
    `  <object id="${nextId++}"${type ? ` type="${type}"` : ""} gid="${gid}" x="${x * tilePixels - size / 2}" ` +
    `y="${y * tilePixels + size / 2}" width="${size}" height="${size}"/>\n`;
  for (let y = 1; y < height; y += 2) {
    for (let x = 1; x < width; x += 2) {
      const mark = markAt(x, y);
      const step = /[A-Z]/.test(mark) ? mark.charCodeAt(0) - "A".charCodeAt(0) + 1 : 0;
      const [type = classes[mark], goal, hint] = tasks[step - 1] ?? [];
      if (hasTorch(x, y)) lights += tileObject(largeGid + glowTile, large.size, x + 0.5, y + 0.5);
      if (type === "brazier") {
        lights += tileObject(largeGid + glowTile, large.size, x, y);
        bodies += tileObject(spritesGid + brazierTile, sprites.size, x, y, type);
      } else if (type) {
        const properties = [
          goal && `name="goal" value="${goal}"`,
          hint && `name="hint" value="${hint}"`,
          step && `name="step" type="int" value="${step}"`,
        ].flatMap((property) => (property ? [`    <property ${property}/>\n`] : []));
        const list = step ? `   <properties>\n${properties.join("")}   </properties>\n` : "";
        const isStart = type === "spawn";
        const [left, top] = [x, y].map((centre) => (centre - (isStart ? 3 : 0)) * tilePixels);
        const start = `  <object id="${nextId++}" type="${type}" x="${left}" y="${top}"`;
        bodies += isStart
          ? `${start} width="${6 * tilePixels}" height="${6 * tilePixels}"/>\n`
          : `${start}>\n${list}   <point/>\n  </object>\n`;
      }
    }
  }

  const tmx = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="${tilePixels}" tileheight="${tilePixels}" infinite="0" backgroundcolor="#14101f" nextlayerid="5" nextobjectid="${nextId}">
 <tileset firstgid="1" source="art/${name}.tsx"/>
 <tileset firstgid="${spritesGid}" source="art/sprites.tsx"/>
 <tileset firstgid="${largeGid}" source="art/large.tsx"/>
${layer(1, "ground", ground)}
${layer(2, "detail", detail)}
 <objectgroup id="3" name="lights">\n${lights} </objectgroup>
 <objectgroup id="4" name="bodies">\n${bodies} </objectgroup>
</map>
`;
  return { tmx, tileset: tiles.set };
}

const tilesets = [sprites, large];
for (const map of [crypt, keep]) {
  const { tmx, tileset } = mapFiles(map);
  writeFileSync(`${folder}/${map.name}.tmx`, tmx);
  tilesets.push(tileset);
}
for (const tileset of tilesets) {
  for (const [name, content] of Object.entries(tileset.files()))
    writeFileSync(`${folder}/art/${name}`, content);
}

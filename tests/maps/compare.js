// Draws each public map with the server, the SDK and MapView, and counts the pixels that agree with Tiled's.
// The words on the command line choose maps by a part of their path. docs/testing.md has the method.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { decodePng, encodePng } from "../browser/support/png.js";
import { launch, until } from "../browser/support/browser.js";
import { buildMapPage, openMap } from "../browser/support/map.js";
import { withCleanUp } from "../browser/support/programs.js";
import { addStandInImages } from "./stand-in-images.js";
import { openInTiled, tiledRoot } from "./tiled.js";

const leastShare = 0.99;
/** Of 255. It allows for rounding and for half a pixel of a stand-in image, and not for a whole pixel. */
const tolerance = 6;
/** In pixels. A larger map is drawn in pieces. */
const pieceSide = 2048;

/** Runs in the page. It draws all pieces in one go, so that they show the same moment. */
function capturePieces(pieces) {
  const { client } = window;
  const scale = client.art.tilePixels.x;
  window.advance();
  return {
    // A frame shows a time within the last predicted tick.
    time: (1000 * (client.tick - 0.5)) / client.level.tickRate,
    files: pieces.map(({ x, y, width, height }) =>
      window.capture({ x: x / scale, y: y / scale, width, height, scale, noParallax: true }),
    ),
  };
}

/** Draws a rectangle that is given in pixels of the map. Returns the image, and the time of its animations. */
async function drawFrame(page, { x, y, width, height }) {
  const pieces = [];
  for (let top = 0; top < height; top += pieceSide) {
    for (let left = 0; left < width; left += pieceSide) {
      const size = { width: Math.min(pieceSide, width - left), height: Math.min(pieceSide, height - top) };
      pieces.push({ x: x + left, y: y + top, ...size, offset: top * width + left });
    }
  }
  const { time, files } = await page.evaluate(capturePieces, pieces);
  const data = new Uint8Array(width * height * 4);
  pieces.forEach(({ offset }, index) => {
    const piece = decodePng(Buffer.from(files[index], "base64"));
    for (let row = 0, stride = piece.width * 4; row < piece.height; row++)
      data.set(piece.data.subarray(row * stride, (row + 1) * stride), (offset + row * width) * 4);
  });
  return { time, image: { width, height, data } };
}

/** Pixels that both leave empty are not counted, so a sparse map cannot pass by its background. */
function compare(ours, theirs, background) {
  const under = [background >> 16, (background >> 8) & 0xff, background & 0xff];
  const differences = { ...ours, data: new Uint8Array(ours.data.length) };
  let [drawn, agreeing] = [0, 0];
  for (let at = 0; at < ours.data.length; at += 4) {
    const alpha = theirs.data[at + 3] / 255;
    let [empty, agrees] = [alpha === 0, true];
    for (let channel = 0; channel < 3; channel++) {
      const expected = theirs.data[at + channel] * alpha + under[channel] * (1 - alpha);
      empty &&= ours.data[at + channel] === under[channel];
      agrees &&= Math.abs(ours.data[at + channel] - expected) <= tolerance;
    }
    if (empty) continue;
    drawn++;
    agreeing += Number(agrees);
    differences.data.fill(agrees ? 40 : 255, at, at + 3)[at + 3] = 255;
  }
  return { drawn, share: agreeing / drawn, differences };
}

/** A tile object that has a class is drawn only as a body, so the game makes a body of each. */
function gameFor(map, xml) {
  const classes = [...xml.matchAll(/<object\s(?=[^>]*\sgid=")[^>]*\s(?:type|class)=("[^"]+")/g)].map(
    ([, name]) => name,
  );
  const prop = `kinds.prop = { body = "static", collides = [], objects.classes = [${[...new Set(classes)]}] }`;
  const toml = `
    map = ${JSON.stringify(basename(map))}
    player = "visitor"
    kinds.visitor = { circle = 0.1, collides = [], move.type = "top-down" }
    ${classes.length > 0 ? prop : ""}`;
  return { toml, props: classes.length };
}

async function compareMap(t, browser, pageFolder, map) {
  const tiled = openInTiled(map);
  const { toml, props } = gameFor(map, tiled.xml);
  writeFileSync(`${map}.toml`, toml);
  const page = await openMap(t, browser, pageFolder, `${map}.toml`, { name: "ada" });
  await until(page, (count) => (window.advance(), window.client.bodies.length > count), props);
  const { time, image: ours } = await drawFrame(page, tiled.frame);
  const theirs = tiled.draw(time);
  if (theirs.data.every((byte) => byte === 0)) return { drawn: 0, pictures: {} };
  const result = compare(ours, theirs, await page.evaluate(() => window.map.background));
  return { ...result, pictures: { ours, tiled: theirs, differences: result.differences } };
}

function savePictures(name, pictures) {
  const folder = process.env.TILEWIRE_SCREENSHOTS;
  for (const [kind, image] of folder ? Object.entries(pictures) : [])
    writeFileSync(join(folder, `${name.replaceAll("/", "-")}.${kind}.png`), encodePng(image));
}

async function compareAll(t, source, words) {
  const folder = mkdtempSync(join(tiledRoot, "tmp/tilewire-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(source, folder, { recursive: true });
  addStandInImages(folder);
  const names = Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")))
    .filter(([, { orientation }]) => orientation === "orthogonal")
    .map(([name]) => name)
    .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));

  const [browser, pageFolder] = [await launch(t), buildMapPage(t)];
  const counts = { ok: 0, FAILED: 0, empty: 0 };
  for (const name of names) {
    try {
      const result = await withCleanUp((each) => compareMap(each, browser, pageFolder, join(folder, name)));
      const verdict = result.drawn === 0 ? "empty" : result.share >= leastShare ? "ok" : "FAILED";
      const figures = result.drawn === 0 ? "" : `${(100 * result.share).toFixed(2)}% of ${result.drawn}`;
      console.log(`${verdict.padEnd(7)} ${figures.padStart(20)}  ${name}`);
      counts[verdict]++;
      savePictures(name, result.pictures);
    } catch (error) {
      console.log(`FAILED  ${name}: ${error.message}`);
      counts.FAILED++;
    }
  }
  console.log(`${counts.ok} maps agree, ${counts.FAILED} do not, and ${counts.empty} have nothing to draw.`);
  return counts.ok > 0 && counts.FAILED === 0;
}

const passed = await withCleanUp((t) =>
  compareAll(t, join(process.env.TILEWIRE_SHARED_DIR, "tiled"), process.argv.slice(2)),
);
process.exitCode = passed ? 0 : 1;

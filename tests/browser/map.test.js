// What the web player's MapView and Textures draw, in Chromium, for maps that a real server sends.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch, until } from "./support/browser.js";
import { buildMapPage, capture, openMap } from "./support/map.js";
import { eventually } from "./support/programs.js";
import { layer, pixel, png, tileset, writeGame } from "./support/tiled-maps.js";

const [black, red, green, blue, white] = [0x000000, 0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
const [flippedX, flippedY, flippedDiagonally] = [0x80000000, 0x40000000, 0x20000000];
/** Four plain tiles. */
const plain = png(64, 16, (x) => [red, green, blue, white][x >> 4]);
const plainSet = (fields) => tileset("plain.png", plain, 16, 16, fields);

const cleanUps = [];
let browser, pageFolder;
before(async () => {
  const file = { after: (cleanUp) => cleanUps.push(cleanUp) };
  [browser, pageFolder] = [await launch(file), buildMapPage(file)];
});
after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

function show(t, map, { files, toml, options } = {}) {
  const game = writeGame(t, { tilesets: [plainSet()], ...map }, { "plain.png": plain, ...files }, toml);
  return openMap(t, browser, pageFolder, game, options);
}

function assertNear(actual, expected, tolerance, where = "the pixel") {
  const off = (shift) => Math.abs(((actual >> shift) & 0xff) - ((expected >> shift) & 0xff)) > tolerance;
  if ([0, 8, 16].some(off))
    assert.fail(`${where} is ${actual.toString(16)}, and not ${expected.toString(16)}`);
}

function assertImage(image, colourAt, tolerance = 0, what = "") {
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++)
      assertNear(pixel(image, x, y), colourAt(x, y), tolerance, `${what} the pixel at ${x}, ${y}`);
}

/** The colours at the centres of some cells in a row. */
async function row(page, x, count, y = 0) {
  const image = await capture(page, { x, y, width: 16 * count, height: 16, scale: 16 });
  return Array.from({ length: count }, (_, i) => pixel(image, 16 * i + 8, 8));
}

test("tiles have no seams, and show nothing of their neighbours in the image, at any zoom", async (t) => {
  // The layer is half clear, so a pixel that is drawn twice shows too.
  const sheet = png(54, 42, (x, y) => (x >= 18 && x < 36 && y >= 14 && y < 28 ? green : red));
  const map = {
    width: 200,
    height: 200,
    tilewidth: 18,
    tileheight: 14,
    tilesets: [tileset("a.png", sheet, 18, 14)],
  };
  const layers = [layer(200, 200, () => 5, { opacity: 0.5, offsetx: 5, offsety: 1 })];
  const page = await show(t, { ...map, layers }, { files: { "a.png": sheet } });
  for (const scale of [2.7, 6, 9, 17.3, 18, 25.5, 54, 97.1]) {
    const camera = { x: 128.37 - 100 / scale, y: 99.61 - 100 / scale, width: 200, height: 200, scale };
    assertImage(await capture(page, camera), () => 0x008000, 1, `at a scale of ${scale}`);
  }
});

test("pixel art is exact at a whole zoom, with each flip, as a tile and as a sprite", async (t) => {
  const colourAt = (x, y) => (x << 20) | (y << 12) | 0x80;
  const sheet = png(16, 16, colourAt);
  const gid = (i) => 1 + (i & 1 ? flippedX : 0) + (i & 2 ? flippedY : 0) + (i & 4 ? flippedDiagonally : 0);
  const map = {
    width: 8,
    height: 1,
    tilesets: [tileset("a.png", sheet, 16, 16)],
    layers: [layer(8, 1, gid)],
  };
  const page = await show(t, map, { files: { "a.png": sheet } });
  const expected = (zoom) => (x, y) => {
    const [i, u, v] = [Math.floor(x / zoom / 16), Math.floor(x / zoom) % 16, Math.floor(y / zoom)];
    const flipped = [i & 1 ? 15 - u : u, i & 2 ? 15 - v : v];
    return colourAt(...(i & 4 ? flipped.reverse() : flipped));
  };
  const camera = (zoom) => ({ width: 128 * zoom, height: 16 * zoom, scale: 16 * zoom });
  for (const zoom of [1, 3]) assertImage(await capture(page, camera(zoom)), expected(zoom), 1);

  await page.evaluate(() => {
    const { art, level } = window.client;
    window.map.behind.visible = false;
    window.showSprites(art.tiles(0, art.cellsIn(0, level.bounds)).map(({ picture }) => picture));
  });
  assertImage(await capture(page, camera(4)), expected(4), 1, "of the sprites");
});

test("a fine pattern that is scaled down becomes an even grey, and does not shimmer", async (t) => {
  const sheet = png(64, 64, (x, y) => ((x + y) % 2 ? white : black));
  const map = { width: 40, height: 40, tilewidth: 64, tileheight: 64, layers: [layer(40, 40, () => 1)] };
  const tilesets = [tileset("a.png", sheet, 64, 64)];
  const page = await show(t, { ...map, tilesets }, { files: { "a.png": sheet } });
  for (const scale of [5.3, 13.7, 29])
    assertImage(await capture(page, { x: 1.13, y: 2.71, width: 90, height: 90, scale }), () => 0x808080, 2);
});

test("large tiles overlap in Tiled's order, across chunks and images", async (t) => {
  const [first, second] = [png(32, 32, () => red), png(32, 32, () => blue)];
  const tilesets = [tileset("a.png", first, 32, 32), tileset("b.png", second, 32, 32, { firstgid: 2 })];
  // Each covers the cell to its right, and the two above those.
  const gids = { "32 0": 2, "31 1": 1, "30 2": 2, "33 0": 1 };
  const map = { width: 40, height: 3, tilesets, layers: [layer(40, 3, (x, y) => gids[`${x} ${y}`] ?? 0)] };
  const page = await show(t, map, { files: { "a.png": first, "b.png": second } });
  assert.deepEqual(await row(page, 30, 6), [black, red, red, red, red, black]);
  assert.deepEqual(await row(page, 30, 4, 1), [blue, blue, red, black]);
});

test("a layer takes the tint and opacity of its group, and a hidden one is not drawn", async (t) => {
  const tinted = layer(1, 1, () => 4, { tintcolor: "#ff80ff" });
  const group = { type: "group", opacity: 0.5, visible: true, tintcolor: "#ffff00", layers: [tinted] };
  const page = await show(t, {
    width: 1,
    height: 1,
    layers: [group, layer(1, 1, () => 3, { visible: false })],
  });
  assertNear((await row(page, 0, 1))[0], 0x804000, 1);
});

test("parallax moves a layer by the view's distance from the origin", async (t) => {
  const layers = [layer(20, 1, (x) => (x === 6 ? 1 : 0), { parallaxx: 0.5 })];
  const page = await show(t, { width: 20, height: 1, parallaxoriginx: 96, layers });
  assert.deepEqual(await row(page, 4, 4), [black, black, red, black]);
  assert.deepEqual(await row(page, 6, 4), [black, red, black, black]);
});

test("an image layer repeats without its transparent colour, in order with decorations", async (t) => {
  const shown = { opacity: 1, visible: true };
  const layers = [
    layer(4, 2, (x) => (x < 2 ? 4 : 0)),
    { type: "imagelayer", image: "b.png", repeatx: true, transparentcolor: "#00ff00", ...shown },
    {
      type: "objectgroup",
      objects: [{ id: 1, gid: 2, x: 48, y: 16, width: 16, height: 16, ...shown }],
      ...shown,
    },
  ];
  const files = { "b.png": png(48, 16, (x) => [red, green, blue][x >> 4]) };
  const page = await show(t, { width: 4, height: 2, layers }, { files });
  assert.deepEqual(await row(page, -2, 7), [black, blue, red, white, blue, green, black]);
  assert.deepEqual(await row(page, 3000, 3), [red, black, blue]);
  assert.deepEqual(await row(page, 0, 3, 1), [white, white, black]);
});

test("an animated tile shows each of its frames, from one image or from several", async (t) => {
  const animation = (...ids) => ids.map((tileid) => ({ tileid, duration: 170 }));
  const own = (id, image) => ({ id, image, imagewidth: 16, imageheight: 16 });
  const tiles = [{ ...own(0, "a.png"), animation: animation(0, 1) }, own(1, "b.png")];
  const tilesets = [
    plainSet({ tiles: [{ id: 0, animation: animation(1, 2) }] }),
    { firstgid: 5, name: "collection", tilewidth: 16, tileheight: 16, columns: 0, tilecount: 2, tiles },
  ];
  const layers = [layer(3, 1, (x) => [1, 4, 0][x]), layer(3, 1, (x) => [0, 0, 5][x])];
  const files = { "a.png": png(16, 16, () => red), "b.png": png(16, 16, () => white) };
  const page = await show(t, { width: 3, height: 1, tilesets, layers }, { files });
  const seen = new Set();
  await eventually("both frames have been shown", async () => {
    await page.evaluate(() => window.advance());
    return seen.add(`${await row(page, 0, 3)}`).size >= 2;
  });
  assert.deepEqual(seen, new Set([`${[green, white, red]}`, `${[blue, white, white]}`]));
});

test("a tile that is shot away is gone in the frame of its event", async (t) => {
  const toml = `
    mode = "tanks"
    teams = ["red", "blue"]
    player = "tank"
    buttons = ["fire"]
    spawns = [{ at = [28.5, 0.5] }]
    tiles = { wall = { gids = [1] }, king = { gids = [3] } }
    kinds.shell = { circle = 0.1, bullet = true, contacts = ["wall"], removed_by = ["wall"] }
    [kinds.tank]
    box = [0.8, 0.8]
    move = { type = "top-down", speed = 6 }
    weapons = [{ button = "fire", spawns = "shell", speed = 20, cooldown = 30 }]`;
  const layers = [layer(40, 1, () => 2), layer(40, 1, (x) => ({ 31: 1, 32: 1, 33: 3 })[x] ?? 0)];
  const page = await show(t, { width: 40, height: 1, layers }, { toml, options: { name: "ada" } });
  assert.deepEqual(await row(page, 31, 3), [red, red, blue]);
  await until(page, () => {
    window.client.setInput({ buttons: ["fire"] });
    window.advance();
    return window.client.events.some(({ type }) => type === "tileChanged");
  });
  assert.deepEqual(await row(page, 31, 3), [green, red, blue]);
});

test("an overhead layer covers bodies, and the others are behind them", async (t) => {
  const toml = `
    overhead_layers = ["roof"]
    kinds.post = { box = [1, 1], body = "static", sprite = 3 }
    bodies = [{ kind = "post", at = [0.5, 0.5] }, { kind = "post", at = [1.5, 0.5] }]`;
  const layers = [layer(3, 1, (x) => (x === 1 ? 1 : 0), { name: "roof" }), layer(3, 1, () => 2)];
  const page = await show(t, { width: 3, height: 1, layers }, { toml });
  await until(page, () => (window.advance(), window.client.bodies.length === 2));
  assert.deepEqual(await row(page, 0, 3), [blue, red, green]);
});

test("with a broken image, a classed tile is drawn as its shape on a plain floor", async (t) => {
  const half = { objects: [{ id: 1, x: 0, y: 8, width: 16, height: 8 }] };
  const tilesets = [plainSet({ tiles: [{ id: 0, type: "wall", objectgroup: half }] })];
  const map = { width: 3, height: 1, backgroundcolor: undefined, tilesets };
  const files = { "plain.png": plain.subarray(0, 40) };
  const layers = [layer(3, 1, (x) => (x === 0 ? 1 : 0))];
  const page = await show(t, { ...map, layers }, { files, toml: "[tiles.wall]" });
  const image = await capture(page, { width: 128, height: 32, scale: 32 });
  assert.equal(await page.evaluate(() => window.client.art.images.length), 1);
  assert.deepEqual(
    [pixel(image, 16, 24), pixel(image, 16, 8), pixel(image, 120, 16)],
    [0xb5654a, 0x232834, 0x101218],
  );
});

test("an image that is too wide for the GPU is scaled down", async (t) => {
  const sheet = png(32000, 16, (x) => (x < 16000 ? red : blue));
  const tilesets = [tileset("a.png", sheet, 16, 16)];
  const map = { width: 2, height: 1, tilesets, layers: [layer(2, 1, (x) => [1, 2000][x])] };
  const page = await show(t, map, { files: { "a.png": sheet } });
  assert.deepEqual(await row(page, 0, 2), [red, blue]);
});

test("only the chunks near the screen are kept", async (t) => {
  const page = await show(t, { width: 2000, height: 20, layers: [layer(2000, 20, () => 2)] });
  const counts = await page.evaluate(() => {
    const count = ({ children }) => children.reduce((sum, child) => sum + count(child), 1);
    return Array.from({ length: 25 }, (_, i) => {
      window.draw({ x: 64 * i, width: 160, height: 80, scale: 4 });
      return count(window.map.behind);
    });
  });
  assert.ok(counts[3] < 30 && counts.at(-1) === counts[3], `the scene had ${counts} objects`);
});

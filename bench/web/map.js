// The part `map` of ./dev bench-web: what a frame of a huge map costs, against a frame of a small one.
import { launch } from "../../tests/browser/support/browser.js";
import { buildMapPage, openMap } from "../../tests/browser/support/map.js";
import { layer, png, tileset, writeGame } from "../../tests/browser/support/tiled-maps.js";

/** It is small, because without a GPU the cost of filling pixels would hide all other costs. */
const screen = { width: 320, height: 180 };
const hugeSide = 1000;
/** In cells. The maps repeat with this period, so all cameras see the same. */
const period = 32;
/** In tiles a frame, which is 15 tiles a second. */
const speed = 0.25;
const frameCount = (2 * period) / speed;
/** The cameras take turns of this many frames, so that other work on the machine slows them all alike. */
const turn = 8;

/** A full layer in which one tile in 16 is animated, and two sparse ones. */
function writeMap(t, width, height) {
  const sheet = png(64, 64, (x, y) => (x << 18) | (y << 10));
  const tiles = [{ id: 0, animation: [0, 1, 2].map((tileid) => ({ tileid, duration: 100 })) }];
  const gid = (x, y) => 1 + ((7 * x + 3 * y) % 16);
  const sparse = (step) => (x, y) => ((x + 3 * y) % step === 0 ? gid(x, y) : 0);
  const layers = [gid, sparse(4), sparse(8)].map((gidAt) => layer(width, height, gidAt));
  const tilesets = [tileset("sheet.png", sheet, 16, 16, { tiles })];
  return writeGame(t, { width, height, tilesets, layers }, { "sheet.png": sheet });
}

/** Runs in the page. Returns each frame's milliseconds in scripts, and until its pixels have been drawn. */
function timeFrames(cameras) {
  const { gl } = window.renderer;
  return cameras.map((camera) => {
    window.advance();
    const start = performance.now();
    window.draw(camera);
    const scripts = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return { scripts, whole: performance.now() - start };
  });
}

function report(what, frames, small) {
  const mean = (list, key) => list.reduce((sum, frame) => sum + frame[key], 0) / list.length;
  const compared = (key) =>
    `${mean(frames, key).toFixed(2)} ms (${(mean(frames, key) / mean(small, key)).toFixed(2)} of the small map's)`;
  const longest = Math.max(...frames.map(({ scripts }) => scripts)).toFixed(1);
  console.log(
    `map, ${what}: frame ${compared("whole")}, scripts ${compared("scripts")}, at most ${longest} ms`,
  );
}

export async function map(t) {
  const [browser, pageFolder] = [await launch(t), buildMapPage(t)];
  // Each has a window of its own, since a hidden tab runs at a lower priority.
  const open = async (game) => openMap(t, await browser.createBrowserContext(), pageFolder, game);
  const hugeMap = writeMap(t, hugeSide, hugeSide);
  const [circling, travelling] = [await open(hugeMap), await open(hugeMap)];
  for (const rows of [24, 120]) {
    const scale = screen.height / rows;
    // The small map is as small as it can be and still fill the screen as the camera moves.
    const small = await open(writeMap(t, Math.ceil(screen.width / scale) + period, rows));
    const middle = 8 * period;
    const runs = [
      { name: "small", page: small, place: (moved) => ({ x: moved % period, y: 0 }) },
      {
        name: "huge, same path",
        page: circling,
        place: (moved) => ({ x: middle + (moved % period), y: middle }),
      },
      { name: "huge, new ground", page: travelling, place: (moved) => ({ x: middle + moved, y: middle }) },
    ].map((run) => ({ ...run, frames: [] }));

    // The first period is not counted. In it the shaders are compiled, and the first chunks are built.
    for (let first = 0; first < period / speed + frameCount; first += turn) {
      for (const { page, place, frames } of runs) {
        const cameras = Array.from({ length: turn }, (_, i) => ({
          ...screen,
          scale,
          ...place((first + i) * speed),
        }));
        const times = await page.evaluate(timeFrames, cameras);
        if (first >= period / speed) frames.push(...times);
      }
    }
    for (const { name, frames } of runs) report(`${rows} rows, ${name}`, frames, runs[0].frames);
  }
}

// Serves a game with the page in tests/browser/map-page, which draws its map as the web player does.
import { copyFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { decodePng } from "./png.js";
import { open, until } from "./browser.js";
import { root, scratch, serve } from "./programs.js";

/** Bundles the page, and returns its folder. */
export function buildMapPage(t) {
  const folder = scratch(t);
  const source = join(root, "tests/browser/map-page");
  copyFileSync(join(source, "index.html"), join(folder, "index.html"));
  buildSync({
    entryPoints: [join(source, "draw.js")],
    outdir: folder,
    alias: { "@tilewire/client": "/tilewire.js" },
    external: ["/tilewire.js"],
    bundle: true,
    format: "esm",
  });
  return folder;
}

/** Serves a game, and joins it on the page, by default as a spectator. */
export async function openMap(t, browser, pageFolder, game, options) {
  const server = await serve(t, game, ["--web", pageFolder]);
  const page = await open(t, browser, server.url);
  t.after(() => browser.connected && page.close());
  await until(page, () => "join" in window);
  await page.evaluate((given) => window.join(given), options);
  return page;
}

/** Draws the map, and returns the image. The page's `draw` describes the camera. */
export async function capture(page, camera) {
  return decodePng(Buffer.from(await page.evaluate((given) => window.capture(given), camera), "base64"));
}

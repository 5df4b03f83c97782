// What the web player shows and plays during a match, in Chromium and in Firefox.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { buildSync } from "esbuild";

import { launch, open, startDisplay, until } from "./support/browser.js";
import { inPlay, press, shapesGame, shows, visit } from "./support/player.js";
import { gameWith, root, serve, startBots } from "./support/programs.js";

/** Runs in the page. It notes every text that these parts have had, since some last only a second. */
function noteTexts() {
  window.texts = {};
  new MutationObserver(() => {
    for (const id of ["banner", "announcements", "clock"]) {
      const content = document.getElementById(id)?.textContent ?? "";
      // Names are set between invisible marks that isolate their direction of writing.
      const text = content
        .replace(/[\u2068\u2069]/g, "")
        .replace(/\s+/g, " ")
        .trim();
      if (text && !(window.texts[id] ??= []).includes(text)) window.texts[id].push(text);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

function hasShown(page, id, pattern) {
  return until(
    page,
    (where, source) => window.texts[where]?.some((text) => new RegExp(source).test(text)),
    id,
    pattern.source,
  );
}

test("a round goes from waiting through the countdown and the clock to its result", async (t) => {
  const round = "[round]\ncountdown = 3\nduration = 4\nresult = 600";
  const server = await serve(t, gameWith(t, shapesGame, { top: "min_players = 2", round }));
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, { prepare: noteTexts });
  await shows(page, "#banner", "Waiting for more players");
  await shows(page, "#values", "12");
  startBots(t, server, 1, ["--name", "Bob"]);
  await shows(page, "#banner", "Round over");
  await hasShown(page, "banner", /^[123] Round 1$/);
  await hasShown(page, "clock", /^0:0[1-4]$/);
  for (const text of ["Red", "Ada", "Green", "Bob"]) await shows(page, "#roster", text);

  const shapes = await page.$$eval("#scoreboard .team-mark", (marks) =>
    marks.map((mark) => getComputedStyle(mark).clipPath),
  );
  assert.equal(new Set(shapes).size, 2);
});

test("a round of tanks is won, with announcements, scores and the result", async (t) => {
  const server = await serve(t, "tanks");
  const body = JSON.stringify({ name: "final", rules: { king_health: 1 } });
  await server.admin("/v1/matches", { method: "POST", body });
  const page = await visit(t, await launch(t), `${server.url}?name=Ada&match=final&team=red`, {
    prepare: noteTexts,
  });
  await inPlay(page);
  startBots(t, server, 6, ["--match", "final", "--team", "blue", "--brain", "play"]);
  await hasShown(page, "banner", /^Blue wins The king has fallen$/);
  await hasShown(page, "announcements", /king/);
  await until(page, () => {
    const shown = [...document.querySelectorAll("#scoreboard .score:not([hidden]) strong")];
    return shown.map((score) => score.textContent).join() === window.tilewire.client.status.scores.join();
  });
});

test("a shot is heard, unless the page is muted", async (t) => {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(this.buffer.duration);
      start.call(this);
    };
  };
  const page = await visit(t, await launch(t), `${(await serve(t, "tanks")).url}?name=Ada`, { prepare });
  await inPlay(page);
  await page.keyboard.down("Space");
  await until(page, () => window.heard.some((seconds) => seconds > 0));

  await press(page, "Mute");
  const [heard, tick] = await page.evaluate(() => [window.heard.length, window.tilewire.client.tick]);
  await until(page, (then) => window.tilewire.client.tick > then + 90, tick);
  assert.equal(await page.evaluate(() => window.heard.length), heard);
});

test("the overlay shows the link's graphs and the contacts", async (t) => {
  const server = await serve(t, shapesGame);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada&rtt=300`);
  await inPlay(page);
  await page.keyboard.press("F1");
  await until(page, () => /round trip \d{3,} ms/.test(document.querySelector("#link-graphs").innerText));
  await page.keyboard.down("KeyW");
  await shows(page, "#contact-labels", "scout-edge");
  await page.keyboard.press("F1");
  await until(
    page,
    () => document.querySelector("#link-graphs").hidden && !document.querySelector("#contact-labels *"),
  );
});

test("a browser without WebGL is told so", async (t) => {
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const server = await serve(t, shapesGame);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, { prepare });
  await shows(page, "#notice", "It needs WebGL");
});

test("Firefox plays from the menu", async (t) => {
  const server = await serve(t, "tanks");
  // Firefox has WebGL only on a display.
  const env = { ...process.env, DISPLAY: await startDisplay(t) };
  const page = await open(t, await launch(t, "Firefox", { env, headless: false }), server.url);
  await shows(page, "#title", "Tanks");
  await page.type("#name", "Ada");
  await page.click("#play");
  await inPlay(page);
  await shows(page, "#labels", "Ada");
});

test("the camera fits a small map, follows on a large one, and zooms out as a platformer climbs", async () => {
  const entryPoints = [join(root, "client-sdk/player/src/scene/camera.ts")];
  const [{ text }] = buildSync({ entryPoints, format: "esm", write: false }).outputFiles;
  const { Camera } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const seen = (size, target, screen = { width: 1920, height: 1080 }) => {
    const camera = new Camera();
    camera.update({ x: 0, y: 0, ...size }, { ...screen, covered: 0, density: 1 }, target, 0);
    return camera.visible;
  };
  const at = (x, y, sideOn = false) => ({ position: { x, y }, sideOn });
  const large = { width: 1000, height: 1000 };

  assert.deepEqual(seen({ width: 30, height: 27 }, at(1, 1)), { x: -9, y: -0, width: 48, height: 27 });
  const following = seen(large, at(500, 400));
  assert.deepEqual([following.y, following.height], [388, 24]);
  assert.ok(seen(large, at(1, 1)).x === 0);
  assert.equal(seen(large, at(500, 400), { width: 1080, height: 1920 }).width, 24);
  assert.deepEqual(
    [1000, 0].map((y) => seen(large, at(500, y, true)).height),
    [18, 30],
  );
  assert.equal(seen(large, undefined).height, 120);
});

// Measures the web player: how soon it is playable, what it downloads, and what a frame costs.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { launch, until } from "../../tests/browser/support/browser.js";
import { inPlay, screens, visit } from "../../tests/browser/support/player.js";
import { develop, root, serve, startBots } from "../../tests/browser/support/programs.js";

const visits = 7;
const saves = 15;
const frameSeconds = 20;
const dashSeconds = 120;

/** Runs in the page. It holds a key down, and notes when a frame first shows the body somewhere else. */
function noteFirstMove() {
  let first;
  requestAnimationFrame(function frame() {
    const { ownBody, level } = window.tilewire?.client ?? {};
    if (ownBody) {
      first ??= ownBody.position;
      const code = first.x < level.bounds.width / 2 ? "KeyD" : "KeyA";
      window.dispatchEvent(new KeyboardEvent("keydown", { code }));
      if (Math.abs(ownBody.position.x - first.x) > 0.05) window.movedAt ??= performance.now();
    }
    requestAnimationFrame(frame);
  });
}

/** Each visit is from a browser that has just started, with nothing cached. */
export async function firstVisit(t) {
  for (const game of ["tanks", "flags"]) {
    const server = await serve(t, game);
    // Nobody moves in the countdown, so a bot starts the round.
    startBots(t, server, 1, ["--light"]);
    await sleep(3000);
    const times = [];
    let bytes = 0;
    while (times.length < visits) {
      const browser = await launch(t);
      const options = { screen: screens.laptop, prepare: noteFirstMove };
      const page = await visit(t, browser, `${server.url}?name=ada`, options);
      times.push(Math.round(await until(page, () => window.movedAt)));
      bytes = await page.evaluate(() =>
        performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0),
      );
      await browser.close();
    }
    times.sort((a, b) => a - b);
    console.log(
      `first visit to ${game}: moving after ${times[(visits - 1) / 2]} ms (from ${times[0]} to ${times.at(-1)}), ` +
        `and ${Math.round(bytes / 1000)} kB without the game's art`,
    );
  }
}

/** The time from saving a file under `dev` until the page shows the change. */
export async function reload(t) {
  const read = (file) => readFileSync(`${root}/examples/soccer/${file}`, "utf8");
  const server = await develop(t, { "game.toml": read("game.toml"), "rules.lua": read("rules.lua") });
  const page = await visit(t, await launch(t), `${server.url}?name=ada`);
  await inPlay(page);
  const announcing = (mark) => `function game.on_reload(match) match:announce("${mark}") end return game`;
  const changes = {
    "rules.lua": (mark) => read("rules.lua").replace("return game", announcing(mark)),
    "game.toml": (mark) => read("game.toml").replaceAll('"red"', `"${mark}"`),
  };
  for (const [file, change] of Object.entries(changes)) {
    const times = [];
    while (times.length < saves) {
      const mark = `${times.length}-saved-${file.slice(-3)}`;
      const shown = page.evaluate(whenShown, mark);
      await sleep(200 + 7 * times.length);
      const start = Date.now();
      server.save(file, change(mark));
      times.push((await shown) - start);
    }
    times.sort((a, b) => a - b);
    console.log(
      `a saved ${file} shows after ${times[(saves - 1) / 2]} ms (from ${times[0]} to ${times.at(-1)})`,
    );
  }
}

/** The web player and a stock bot dash about on a bad link, each in a match of its own. */
export async function dash(t) {
  const server = await serve(t, `${root}/tests/browser/games/dash`);
  const link = { rtt: 150, jitter: 20, loss: 5 };
  const flags = Object.entries(link).map(([name, value]) => `--${name}=${value}`);
  const bot = startBots(t, server, 1, [...flags, "--match=bot", `--seconds=${dashSeconds}`, "--json"]);
  // With no GPU, a large window would take the CPU that the server and the bot need.
  const screen = { width: 200, height: 150 };
  const page = await visit(t, await launch(t), `${server.url}?name=ada&${new URLSearchParams(link)}`, {
    screen,
  });
  await inPlay(page);
  const arrows = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
  const readStats = () => page.evaluate(() => window.tilewire.client.stats);
  let dashes = 0;
  let atStart = 0;
  for (let turn = 0; turn < dashSeconds; turn++) {
    await page.keyboard.down(arrows[turn % 4]);
    await page.keyboard.press("Space", { delay: 100 });
    if ((await page.evaluate(topSpeedIn, 800)) > 15) dashes++;
    await page.keyboard.up(arrows[turn % 4]);
    if (turn === 2) atStart = (await readStats()).mispredictions;
  }
  const { mispredictions, predictions } = await readStats();
  await bot.ended;
  console.log(
    `dash: the web player has ${mispredictions} of ${predictions} snapshots corrected, in ${dashes} dashes or more, ` +
      `${atStart} of them in its first 3 s. ` +
      `The bot has ${JSON.parse(bot.out).mispredicted_percent.toFixed(2)}%. ` +
      `${await server.metric("tilewire_late_inputs_total")} inputs of the two were late`,
  );
}

/** Runs in the page. */
async function topSpeedIn(milliseconds) {
  let top = 0;
  for (const end = Date.now() + milliseconds; Date.now() < end; await new Promise(requestAnimationFrame)) {
    const { x, y } = window.tilewire.client.ownBody.velocity;
    top = Math.max(top, Math.hypot(x, y));
  }
  return top;
}

/** Runs in the page. It resolves to the time of the first frame that has this text. */
function whenShown(text) {
  return new Promise((resolve) => {
    requestAnimationFrame(function look() {
      if (document.getElementById("match").textContent.includes(text)) resolve(Date.now());
      else requestAnimationFrame(look);
    });
  });
}

/** Chromium counts the CPU time of all scripts, with the SDK's WebAssembly, PixiJS and the handlers of packets. */
export async function frame(t) {
  const server = await serve(t, `${root}/bench/web/crowd.toml`);
  startBots(t, server, 63, ["--light"]);
  const prepare = () => {
    window.frameCount = 0;
    requestAnimationFrame(function count() {
      window.frameCount++;
      requestAnimationFrame(count);
    });
  };
  const page = await visit(t, await launch(t), `${server.url}?name=ada`, { screen: screens.laptop, prepare });
  await inPlay(page);
  await until(page, () => document.querySelectorAll(".label").length === 64);
  await page.keyboard.down("Space");
  await sleep(5000);

  const session = await page.createCDPSession();
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const framesBefore = await page.evaluate(() => window.frameCount);
  await sleep(frameSeconds * 1000);
  const { metrics } = await session.send("Performance.getMetrics");
  const frames = (await page.evaluate(() => window.frameCount)) - framesBefore;
  const perFrame = (...names) =>
    (
      metrics.reduce((sum, { name, value }) => sum + (names.includes(name) ? 1000 * value : 0), 0) / frames
    ).toFixed(2);
  console.log(
    `frame with 64 players: ${perFrame("ScriptDuration")} ms of scripts, and ` +
      `${perFrame("RecalcStyleDuration", "LayoutDuration")} ms of style and layout, ` +
      `at ${Math.round(frames / frameSeconds)} frames a second`,
  );
}

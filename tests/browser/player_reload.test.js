// The web player under `tilewire-server dev`, as in the tutorial.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launch, until } from "./support/browser.js";
import { drop, inPlay, shows, visit } from "./support/player.js";
import { develop, eventually, root, scratch } from "./support/programs.js";

const read = (file) => readFileSync(join(root, file), "utf8");
const soccer = {
  "game.toml": read("examples/soccer/game.toml"),
  "rules.lua": read("examples/soccer/rules.lua"),
};
const withRule = (code) => soccer["rules.lua"].replace("return game", `${code}\nreturn game`);

function isHidden(page, selector) {
  return until(page, (where) => !document.querySelector(where).checkVisibility(), selector);
}

test("two tabs play soccer, and see each saved rule and each mistake", async (t) => {
  const server = await develop(t, soccer);
  const browser = await launch(t);
  const ada = await visit(t, browser, `${server.url}?name=Ada`);
  await inPlay(ada);
  const bo = await visit(t, browser, `${server.url}?name=Bo`);
  await inPlay(bo);

  server.save(
    "rules.lua",
    withRule("function game.on_reload(match) match.players[1].body:teleport{14, 9} end"),
  );
  await until(ada, () => window.tilewire.client.ownBody.position.y === 9);
  await ada.keyboard.press("Space");
  await until(bo, () => window.tilewire.client.status.scores[0] === 1);

  server.save("rules.lua", withRule("if <b> then"));
  await shows(ada, "#game-error", "Not reloaded");
  await shows(bo, "#game-error", "rules.lua:25: unexpected symbol near '<'");
  server.save("rules.lua", withRule("function game.on_reload(match) match:anounce('<b>') end"));
  await shows(ada, "#game-error", "Paused");
  await shows(ada, "#game-error", 'did you mean "announce"?');
  server.save("rules.lua", withRule("function game.on_reload(match) match:announce('mended') end"));
  await isHidden(ada, "#game-error");
  assert.deepEqual(await bo.evaluate(() => window.tilewire.client.status.scores), [1, 0]);
  assert.ok(!server.err.includes("player left"));
});

test("the player follows into a new world with its teams, buttons and controller, and so does a replay", async (t) => {
  const recordings = scratch(t);
  const server = await develop(t, soccer, ["--record", recordings]);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`);
  await inPlay(page);
  // The new world has no such button.
  await page.keyboard.down("Space");

  server.save("dash.lua", read("tests/browser/games/dash/dash.lua"));
  server.save(
    "game.toml",
    `teams = ["gold"]\ncontrols.dash = "KeyX"\n${read("tests/browser/games/dash/game.toml")}`,
  );
  await shows(page, "#scoreboard", "Gold");
  await page.evaluate(() => {
    const look = () => {
      const { x = 0, y = 0 } = window.tilewire.client.ownBody?.velocity ?? {};
      if (Math.hypot(x, y) > 15) window.hasDashed = true;
      else requestAnimationFrame(look);
    };
    look();
  });
  // A dash into the edge has no speed, so it tries both ways.
  let tries = 0;
  await eventually("the player has dashed", async () => {
    const key = tries++ % 4 < 2 ? "ArrowRight" : "ArrowLeft";
    await page.keyboard.down(key);
    await page.keyboard.press("KeyX", { delay: 400 });
    await page.keyboard.up(key);
    return page.evaluate(() => window.hasDashed);
  });
  assert.ok(!server.err.includes("player left"));

  await server.stop("SIGTERM");
  await drop(page, join(recordings, readdirSync(recordings)[0]));
  await until(page, () => window.tilewire.replay);
  for (const [key, team] of [
    ["End", "Gold"],
    ["Home", "Blue"],
  ]) {
    await page.keyboard.press(key);
    await shows(page, "#scoreboard", team);
  }
});

// Opens the link in TILEWIRE_LINK in two browsers, and checks that each player sees the other one move.
import { test } from "node:test";

import { launch, until } from "../browser/support/browser.js";
import { inPlay, press, visit } from "../browser/support/player.js";
import { eventually } from "../browser/support/programs.js";

async function join(t) {
  const page = await visit(t, await launch(t), process.env.TILEWIRE_LINK);
  await press(page, "Play");
  return page;
}

async function seesMove(watcher, mover) {
  await inPlay(mover);
  const player = await mover.evaluate(() => window.tilewire.client.ownPlayerId);
  const look = (id) => window.tilewire.client.bodies.find((body) => body.player === id)?.position;
  const start = await until(watcher, look, player);
  // A wall may be in the way, so it tries each direction.
  const keys = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
  await eventually("one player sees the other move", async () => {
    keys.push(keys.shift());
    await mover.keyboard.press(keys[0], { delay: 400 });
    const now = await until(watcher, look, player);
    return Math.hypot(now.x - start.x, now.y - start.y) > 0.5;
  });
}

test("two browsers play", async (t) => {
  const [ada, bo] = await Promise.all([join(t), join(t)]);
  await Promise.all([inPlay(ada), inPlay(bo)]);
  await Promise.all([seesMove(ada, bo), seesMove(bo, ada)]);
});

// Follows the README and the tutorial, with every command and file read from the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launch, screenshot, until } from "./support/browser.js";
import { Reader } from "./support/manual.js";
import { inPlay, press, shows, visit } from "./support/player.js";
import { eventually, root, scratch, start } from "./support/programs.js";

async function play(t, browser, link) {
  const page = await visit(t, browser, link);
  await press(page, "Play");
  await until(page, () => window.tilewire?.client?.ownBody);
  return page;
}

function hasKind(page, kind) {
  return until(page, (wanted) => window.tilewire.client.ownBody?.kind === wanted, kind);
}

/** Saves a change, and waits until the server has taken it. */
async function reloads(server, change) {
  const count = () => server.err.split("reloaded").length;
  const before = count();
  change();
  await eventually("the server has reloaded", () => count() > before);
}

/** Lets the bots play five minutes of the game in virtual time, and returns the rounds' results. */
async function resultsOf(t, game) {
  const script = join(scratch(t, { script: '{"tick":1,"join":1}' }), "script");
  const sim = start(t, "tilewire-server", ["sim", game, "--ticks", "18000", "--script", script]);
  assert.deepEqual(await sim.ended, [0, null], sim.err);
  return sim.err.trim().split("\n").map(JSON.parse);
}

test("the README works as it is typed", async (t) => {
  const reader = new Reader(t, "README.md");
  const browser = await launch(t);
  reader.leaveTo("debian13", "./dev demo");

  const template = await reader.serve();
  const first = await play(t, browser, await template.link("this machine"));
  await first.close();
  await template.stop();

  const gameFile = reader.save("toml");
  reader.save("lua");
  const server = await reader.serve();
  const page = await play(t, browser, await server.link("this machine"));
  await until(page, () => window.tilewire.client.players.filter(({ bot }) => bot).length === 3);
  await page.mouse.move(320, 200);
  await page.mouse.down();
  await until(page, () => {
    const { bodies, ownPlayerId } = window.tilewire.client;
    return bodies.some(({ kind, owner }) => kind === "snowball" && owner === ownPlayerId);
  });
  await screenshot(page, "readme");

  const results = await resultsOf(t, join(reader.folder, "snow"));
  const goal = Number(reader.says(/first with (\d+) points wins/));
  assert.ok(results.length > 1);
  for (const { players, winning_player: winner } of results)
    assert.equal(players.find(({ id }) => id === winner).score, goal);

  const knockback = reader.says(/change `knockback` to (\d+)/);
  await reloads(server, () => gameFile.edit(/knockback = \d+/, `knockback = ${knockback}`));
  reader.finish();
});

test("the tutorial works as it is typed", async (t) => {
  const reader = new Reader(t, "docs/tutorial.md");
  const browser = await launch(t);
  const saveExample = (language, name) => {
    const file = reader.save(language);
    assert.equal(file.code, readFileSync(join(root, "examples/soccer", name), "utf8"));
    return file;
  };

  await reader.run();
  reader.folder = scratch(t);
  const dev = await reader.serve();
  const ada = await play(t, browser, await dev.link("this machine"));
  await hasKind(ada, "beetle");

  saveExample("toml", "game.toml");
  await shows(ada, "#game-error", "goals");
  const rules = saveExample("lua", "rules.lua");
  await hasKind(ada, "runner");

  const badLink = reader.says(/add `(\?.*?)` to your link/);
  const bo = await play(t, browser, (await dev.link(reader.says(/`play from (.*?)`/))) + badLink);
  await until(bo, () => window.tilewire.client.stats.roundTrip > 100);
  const teamOf = (page) => page.evaluate(() => window.tilewire.client.ownPlayer.team);
  assert.notEqual(await teamOf(ada), await teamOf(bo));
  await bo.close();

  await reloads(dev, () => rules.edit("* 6", `* ${reader.says(/Change the `6` to `(\d+)`/)}`));
  // The added line puts Ada next to the ball, where a reader would run.
  const toBall = "function game.on_reload(match) match.players[1].body:teleport{14, 9} end";
  await inPlay(ada);
  await reloads(dev, () =>
    rules.edit(/apply_impulse(.*)return game/s, `aply_impulse$1${toBall}\nreturn game`),
  );
  await ada.keyboard.press("Space");
  await shows(ada, "#game-error", "Paused");
  await shows(ada, "#game-error", "rules.lua:7");
  await reloads(dev, rules.restore);
  await until(ada, () => !window.tilewire.client.paused);

  saveExample("lua", "rules_test.lua");
  const printed = await reader.run();
  assert.match(printed, /1 passed, 0 failed/);
  assert.doesNotMatch(printed, /warning/);
  await ada.close();
  await dev.stop("SIGINT");

  // The page's public address becomes one of this network, from which nothing leaves.
  const link = reader.says(/send your friends `(.*?)`/);
  execFileSync("ip", ["address", "add", new URL(link).hostname, "dev", "near"]);
  const server = await reader.serve();
  assert.equal(await server.link("the Internet"), link);
  const friend = await play(t, browser, link);
  await hasKind(friend, "runner");
  await until(friend, () => window.tilewire.client.stats.transport === "udp");

  reader.leaveTo("build", "docker build");
  reader.leaveTo("image", "docker run");
  reader.finish();
});

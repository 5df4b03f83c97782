// An evening of `dungeon` in the web player: bots, a second person, and a best time that outlasts the server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { launch, screenshot, until } from "./support/browser.js";
import { inPlay, shows, visit } from "./support/player.js";
import { eventually, scratch, serve } from "./support/programs.js";

/** The run is in real time, so it starts on the last map, and its fights are short. */
const shortRun = { name: "evening", map: "keep.tmx", rules: { monster_damage: 0, bot_damage: 100 } };

async function read(server, path) {
  return (await server.admin(path)).json();
}

async function seats(server) {
  const { matches } = await read(server, "/v1/matches");
  return matches.map(({ players }) => players.map(({ name, bot }) => (bot ? "a bot" : name)).sort());
}

function showsGoal(page, goal) {
  return shows(page, "#values", goal);
}

test("a person and three bots finish, another takes a bot's seat, and the time outlasts a restart", async (t) => {
  const store = ["--store", join(scratch(t), "dungeon.db")];
  const server = await serve(t, "dungeon", store);
  await server.admin("/v1/matches", { method: "POST", body: JSON.stringify(shortRun) });
  const browser = await launch(t);
  const ada = await visit(t, browser, `${server.url}?name=Ada&match=evening`);
  await inPlay(ada);
  assert.deepEqual(await seats(server), [["Ada", "a bot", "a bot", "a bot"]]);

  await ada.keyboard.down("KeyK");
  await until(ada, () => window.tilewire.client.ownBody.values.shells < 8);
  await ada.keyboard.up("KeyK");
  for (const goal of ["Find the key", "Crates onto plates", "Slay the queen"]) await showsGoal(ada, goal);
  await shows(ada, "#banner", "The queen is slain");
  const [, clock] = /slain in (\d+:\d\d)/.exec(await ada.$eval("#banner", (banner) => banner.textContent));
  await shows(ada, "#roster .leaderboard", "Ada");
  await screenshot(ada, "dungeon-result");
  const { entries } = await eventually("the time is stored", async () => {
    const board = await read(server, "/v1/leaderboards/times");
    return board.entries.length > 0 && board;
  });
  const [minutes, seconds] = clock.split(":").map(Number);
  assert.deepEqual(
    entries.map(({ name, score }) => [name, Math.floor(score)]),
    [["Ada", 60 * minutes + seconds]],
  );

  const bob = await visit(t, browser, `${server.url}?name=Bob&match=evening`);
  await until(bob, () => window.tilewire?.client?.ownBody);
  assert.deepEqual(await seats(server), [["Ada", "Bob", "a bot", "a bot"]]);
  await shows(ada, "#labels", "Bob");
  await bob.close();

  await ada.goto("about:blank");
  await server.stop();
  const restarted = await serve(t, "dungeon", [...store, "--listen", `:${server.port}`]);
  assert.deepEqual((await read(restarted, "/v1/leaderboards/times")).entries, entries);
  await ada.goto(`${restarted.url}?name=Ada`);
  await shows(ada, "#announcements", "Welcome back, Ada. Wins: 1");
  await ada.keyboard.press("Tab");
  for (const text of ["Best times", "Ada", clock]) await shows(ada, "#roster .leaderboard", text);
});

// Saves a picture of every screen of the web player, to look at. Run it as `./dev screenshots FOLDER [FILTER]`.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { launch, until } from "./support/browser.js";
import { serveEvening } from "./support/evening.js";
import { dropPackets } from "./support/firewall.js";
import { drop, inPlay, screens, shapesGame, shows, visit } from "./support/player.js";
import { gameWith, root, scratch, serve, startBots } from "./support/programs.js";

const [folder, filter = ""] = process.argv.slice(2);
const games = { tanks: "maps/tanks/game.toml", flags: "maps/flags/game.toml", shapes: shapesGame };

async function tour(t, game, screen, prefix) {
  const recordings = scratch(t);
  const round = "[round]\ncountdown = 5\nduration = 300\n";
  const server = await serve(t, gameWith(t, game, { round }), ["--record", recordings]);
  const page = await visit(t, await launch(t), server.url, { screen });
  let count = 0;
  const save = async (name, wait = 400) => {
    await sleep(wait);
    await page.screenshot({
      path: join(folder, `${prefix}-${String(++count).padStart(2, "0")}-${name}.png`),
    });
  };
  const click = (selector) => (screen.hasTouch ? page.tap(selector) : page.click(selector));
  const phase = (wanted) => until(page, (name) => window.tilewire?.client?.status.phase === name, wanted);

  await shows(page, "#no-matches", "Nobody");
  await save("menu");
  await page.type("#name", "Ada");
  await click("#play-with-friends");
  await phase("countdown");
  await save("countdown");
  await click("#invite-chip-open");
  await save("match-menu");
  await click("#resume");
  const match = await page.evaluate(() => window.tilewire.client.match);
  const friends = startBots(t, server, 7, ["--brain", "play", "--match", match]);
  await inPlay(page);
  await save("playing", 4000);
  await page.keyboard.press("F1");
  await save("overlay");
  await page.keyboard.press("F1");
  await friends.stop("SIGTERM");

  const unblock = dropPackets(t, ["udp", "tcp"], server.port);
  await shows(page, "#reconnecting", "Reconnecting");
  await save("reconnecting", 0);
  unblock();
  await until(page, () => window.tilewire.client.state === "playing");
  await server.admin(`/v1/matches/${match}`, { method: "DELETE" });
  await shows(page, "#notice", "The match is over");
  await save("ended");

  startBots(t, server, 7, ["--brain", "play"]);
  await click("#notice-actions :last-child");
  await shows(page, "#matches", "7 of");
  await save("open-matches");
  await click("#matches li :last-child:is(button)");
  await phase("playing");
  await save("watching", 2000);
  await server.stop();
  await shows(page, "#notice", "rejoin");
  await save("rejoining");

  await drop(
    page,
    join(
      recordings,
      readdirSync(recordings).find((name) => name.includes(match)),
    ),
  );
  await until(page, () => window.tilewire.replay);
  await page.keyboard.press("ArrowRight");
  await save("recording", 3000);

  const short = await serve(t, gameWith(t, game, { round: "[round]\nduration = 15\nresult = 600\n" }));
  startBots(t, short, 7, ["--brain", "play", "--match", match]);
  await page.goto(`${short.url}?match=${match}`);
  await shows(page, "#subtitle", "invited");
  await save("invitation");
  const letIn = dropPackets(t, ["tcp"], short.port);
  await click("#play");
  await shows(page, "#notice", "Joining");
  await save("joining");
  letIn();
  await phase("result");
  await save("result");

  await page.goto(`${short.url}?name=Ada&team=rde`);
  await shows(page, "#notice", "did you mean");
  await save("refused");
}

/** A template under `dev`: in play, with a file that does not load, and paused by an error. */
async function tourOfTemplate(t, template, screen, prefix) {
  const game = scratch(t);
  cpSync(join(root, "templates", template), game, { recursive: true });
  const server = await serve(t, game, [], "tilewire-server", "dev");
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, { screen });
  await inPlay(page);
  startBots(t, server, 3);
  await sleep(5000);
  await page.screenshot({ path: join(folder, `${prefix}-playing.png`) });
  const rules = readFileSync(join(game, "rules.lua"), "utf8");
  for (const [title, mistake] of Object.entries({
    "Not reloaded": "if 1 != 2 then end",
    Paused: "function game.on_reload(match) match:anounce('Hello') end",
  })) {
    writeFileSync(join(game, "rules.lua"), rules.replace(/^return game/m, `${mistake}\n$&`));
    await shows(page, "#game-error", title);
    await page.screenshot({ path: join(folder, `${prefix}-${title.toLowerCase().replace(" ", "-")}.png`) });
  }
}

/** Bots, chat, a question, a change of map, the leaderboards, and the mode's refusal. */
async function tourOfEvening(t, _game, screen, prefix) {
  const server = await serveEvening(t);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, { screen });
  const save = async (name) => {
    await sleep(600);
    await page.screenshot({ path: join(folder, `${prefix}-${name}.png`) });
  };
  const type = async (line) => {
    await (screen.hasTouch ? page.tap("#show-chat") : page.keyboard.press("Enter"));
    await page.keyboard.sendCharacter(line);
  };
  await inPlay(page);
  startBots(t, server, 1, ["--name", "Bartholomew the Bold of Bray"]);
  for (const line of [
    "Hello",
    "The key is behind the crates in the north, but mind the ice on the way",
    "Ready?",
  ]) {
    await type(line);
    await page.keyboard.press("Enter");
  }
  await type("Follow me");
  await save("1-chat");
  await page.keyboard.press("Enter");
  await server.order("map", "blue_cellar");
  await shows(page, "#map-name", "Blue cellar");
  await server.order("ask", "What do you buy?|A sword, 5 coins|A shotgun, 12 coins|A potion|Nothing");
  await save("2-question");
  await server.order("time", "83.456");
  await server.order("coins", "120");
  await server.order("finish");
  await server.order("ask", "Which map is next?|Green hall|Blue cellar");
  await save("3-vote");
  await page.keyboard.press("Digit1");
  await save("4-result");
  await page.goto(`${server.url}?name=Late`);
  await shows(page, "#notice", "next round");
  await save("5-refused");
}

const tours = [
  ["evening", tourOfEvening],
  ...Object.entries(games).map(([name, game]) => [name, tour, game]),
  ...["top-down", "platformer", "racing"].map((template) => [template, tourOfTemplate, template]),
];
mkdirSync(folder, { recursive: true });
for (const [name, walk, game] of tours) {
  for (const screen of ["laptop", "upright", "sideways"]) {
    const prefix = `${name}-${screen}`;
    if (new RegExp(filter).test(prefix)) await test(prefix, (t) => walk(t, game, screens[screen], prefix));
  }
}

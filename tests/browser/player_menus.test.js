// The web player's ways into a match and out of it, in Chromium.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, until } from "./support/browser.js";
import { dropPackets } from "./support/firewall.js";
import { control, drop, inPlay, press, screens, shapesGame, shows, visit } from "./support/player.js";
import {
  build,
  eventually,
  gameOfSize,
  gameWith,
  root,
  scratch,
  serve,
  start,
  startBots,
} from "./support/programs.js";

function ownPlayer(page) {
  return page.evaluate(() => {
    const { match, ownPlayer: player, ownBody } = window.tilewire.client;
    return { match, name: player.name, team: player.team, kind: ownBody.kind };
  });
}

async function listed(server) {
  return (await (await fetch(`${server.url}matches`)).json()).matches.map(({ name }) => name);
}

test("on a phone, each way into a match is in view without scrolling, with teams and kinds to choose", async (t) => {
  const server = await serve(t, shapesGame);
  const browser = await launch(t);
  for (const screen of [screens.upright, screens.sideways]) {
    const page = await visit(t, browser, server.url, { screen });
    await shows(page, "#kind-choice", "Heavy");
    const cutOff = await page.$$eval("#play, #play-with-friends, #watch, #join-code", (buttons) =>
      buttons.filter((each) => each.getBoundingClientRect().bottom > innerHeight).map((each) => each.id),
    );
    assert.deepEqual(cutOff, []);
  }
});

test("two people meet by a code, and a third by the link, in a match that is not listed", async (t) => {
  const server = await serve(t, shapesGame);
  const browser = await launch(t);
  const ada = await visit(t, browser, server.url);
  await control(ada, "textbox", "Your name").fill("Ada");
  await press(ada, "Play with friends");
  await shows(ada, "#invite-chip", "Friends join with");
  const code = await ada.$eval("#invite-chip-code", (element) => element.textContent);
  assert.match(code, /^[2-9A-Z]{6}$/);
  await press(ada, "Invite");
  await press(ada, "Copy link");
  await shows(ada, "#copy-link", "Copied");

  const bob = await visit(t, browser, server.url);
  await control(bob, "textbox", "Your name").click();
  await bob.keyboard.press("KeyV", { commands: ["Paste"] });
  const link = await bob.$eval("#name", (input) => input.value);
  assert.equal(link, `${server.url}?match=${code}`);
  await control(bob, "textbox", "Your name").fill("Bob");
  await control(bob, "textbox", "A friend's code").fill("10");
  await press(bob, "Join");
  await shows(bob, "#code-problem", "A code has 6");
  await control(bob, "textbox", "A friend's code").fill(
    ` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase(),
  );
  await press(bob, "Join");
  await shows(ada, "#labels", "Bob");
  await shows(bob, "#labels", "Ada");
  assert.deepEqual(await listed(server), []);
  await bob.close();

  const cyd = await visit(t, browser, link);
  await shows(cyd, "#subtitle", code);
  await control(cyd, "textbox", "Your name").fill("Cyd");
  await press(cyd, "Play");
  await shows(ada, "#labels", "Cyd");
});

test("the menu works by keyboard alone, offers teams and kinds, and remembers the name", async (t) => {
  const server = await serve(t, shapesGame);
  const page = await visit(t, await launch(t), server.url);
  await shows(page, "#title", "Shapes");
  await page.keyboard.type("Ada");
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Tab", "ArrowRight", "Tab", "Enter"])
    await page.keyboard.press(key);
  await inPlay(page);
  assert.deepEqual(await ownPlayer(page), { match: "match-1", name: "Ada", team: 2, kind: "heavy" });

  await page.keyboard.press("Tab");
  await shows(page, "#roster", "Ada");
  await page.keyboard.press("Escape");
  await shows(page, "#controls", "Zap");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#title", "Shapes");
  await eventually("the seat is free", async () => (await server.metric("tilewire_players")) === 0, 10);

  await page.reload();
  await shows(page, "#title", "Shapes");
  assert.deepEqual(
    await page.evaluate(() => [document.querySelector("#name").value, document.activeElement.id]),
    ["Ada", "play"],
  );
});

test("the address makes the choices, and a bad one is explained", async (t) => {
  const server = await serve(t, shapesGame);
  const query = "name=Ada&match=duel&team=green&kind=heavy&transport=tcp&rtt=300&jitter=5&loss=1";
  const page = await visit(t, await launch(t), `${server.url}?${query}`);
  await inPlay(page);
  assert.deepEqual(await ownPlayer(page), { match: "duel", name: "Ada", team: 2, kind: "heavy" });
  const { transport, roundTrip } = await page.evaluate(() => window.tilewire.client.stats);
  assert.ok(transport === "tcp" && roundTrip > 280, `${transport}, ${roundTrip} ms`);

  await page.goto(`${server.url}?name=Ada&loss=lots`);
  await shows(page, "#notice", '"loss" in the link must be a number of percent');
  await page.goto(`${server.url}?name=Ada&match=duel&team=gren`);
  await shows(page, "#notice", 'did you mean "green"?');
  await press(page, "Back");
  await press(page, "Play");
  await inPlay(page);
  assert.equal((await ownPlayer(page)).match, "duel");
});

test("a bar shows how much of the world has arrived", async (t) => {
  const prepare = () => {
    window.shares = [];
    new MutationObserver(() => {
      if (document.getElementById("notice-text").textContent === "Loading the world…")
        window.shares.push(document.getElementById("notice-progress").value);
    }).observe(document, { subtree: true, attributeFilter: ["value"] });
  };
  const server = await serve(t, gameOfSize(t, 300_000));
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, { prepare });
  await inPlay(page);
  const percents = await page.evaluate(() => window.shares.map((share) => Math.floor(100 * share)));
  assert.deepEqual(percents, [21, 43, 65, 87, 100]);
});

test("a token comes from the fragment, and stays out of the link for friends", async (t) => {
  const secret = join(scratch(t, { secret: "0123456789abcdef".repeat(4) }), "secret");
  const server = await serve(t, shapesGame, ["--token-secret-file", secret]);
  const url = `http://localhost:${server.port}/`;
  const page = await visit(t, await launch(t), url);
  await press(page, "Play");
  await shows(page, "#notice", "You need an invitation");

  const maker = start(t, "tilewire-server", ["token", "--token-secret-file", secret, "--player", "ada"]);
  await maker.ended;
  await page.goto(`${url}?name=Ada#token=${maker.out.trim()}`);
  await inPlay(page);
  await press(page, "Menu");
  assert.equal(await page.$eval("#invite-link", (input) => input.value), `${url}?match=match-1`);
  await shows(page, "#invite-note", "only on this computer");
});

test("a full match can be watched, and joined once a seat is free", async (t) => {
  const server = await serve(t, shapesGame);
  const bots = startBots(t, server, 8);
  await eventually("the match is full", async () => (await server.metric("tilewire_players")) === 8);
  const page = await visit(t, await launch(t), server.url);
  await shows(page, "#matches", "8 of 8 players");
  assert.ok(await page.$eval("#matches button", (button) => button.disabled));

  await page.goto(`${server.url}?name=Ada&match=match-1`);
  await shows(page, "#notice", "This match is full");
  await press(page, "Watch");
  await shows(page, "#follow", "Watching the whole map");
  await page.keyboard.press("KeyF");
  await shows(page, "#follow", "bot");
  assert.equal(await server.metric("tilewire_spectators"), 1);

  await page.reload();
  await shows(page, "#notice", "This match is full");
  await server.admin("/v1/matches/match-1/players/1", { method: "DELETE" });
  await press(page, "Try again");
  await inPlay(page);
  const id = await page.evaluate(() => window.tilewire.client.ownPlayerId);
  await server.admin(`/v1/matches/match-1/players/${id}`, { method: "DELETE" });
  await shows(page, "#notice", "You were removed from the match");
  await bots.stop();
});

test("it shows a lost connection, and rejoins by itself after a crash and after a restart", async (t) => {
  let server = await serve(t, shapesGame);
  startBots(t, server, 1);
  const page = await visit(t, await launch(t), server.url);
  await control(page, "textbox", "Your name").fill("Ada");
  await press(page, "Join Match 1");
  await inPlay(page);

  const unblock = dropPackets(t, ["udp", "tcp"], server.port);
  await shows(page, "#reconnecting", "Reconnecting");
  unblock();
  await until(page, () => document.querySelector("#reconnecting").textContent === "");

  const flags = ["--listen", `:${server.port}`, "--drain-seconds", "0"];
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    await server.stop(signal);
    await shows(page, "#notice", "You will rejoin");
    server = await serve(t, shapesGame, flags);
    await inPlay(page);
    await until(page, () => !document.querySelector("#notice").open);
    assert.equal((await ownPlayer(page)).name, "Ada");
    // The old match's name was not asked for, or the new match would be one that nobody else can find.
    assert.deepEqual(await listed(server), ["match-1"]);
  }
});

test("every ending in the manual has words of its own", () => {
  const manual = readFileSync(join(root, "docs/sdk.md"), "utf8").split("### Endings")[1].split("\n## ")[0];
  const reasons = [...manual.matchAll(/^\| `(\w+)` \|/gm)].map((match) => match[1]);
  const source = readFileSync(join(root, "client-sdk/player/src/menus/endings.ts"), "utf8");
  assert.ok(reasons.includes("match_full"));
  assert.deepEqual(
    reasons.filter((reason) => !source.includes(`  ${reason}: [`)),
    ["reason", "left", "unspecified"],
  );
});

test("names and texts that are HTML stay text, in any script", async (t) => {
  const html = "<img src=x onerror=alert(1)>";
  const game = join(
    scratch(t, {
      "game.toml": `title = "${html}"
        size = [20, 12]
        teams = ["<b>red</b>", "أزرق"]
        player = "hero"
        hud = ["motto"]
        [kinds.hero]
        circle = 0.5
        values = { motto = "<i>hi</i>" }`,
    }),
    "game.toml",
  );
  const server = await serve(t, game);
  const browser = await launch(t);
  const other = await visit(t, browser, `${server.url}?${new URLSearchParams({ name: "שלום 世界 🚀" })}`);
  await inPlay(other);
  const page = await visit(t, browser, server.url);
  await shows(page, "#title", html);
  await shows(page, "#team-choice", "<b>red</b>");
  await control(page, "textbox", "Your name").fill(html);
  await press(page, "Play");
  await inPlay(page);
  await press(page, "Players");
  for (const text of [html, "שלום 世界 🚀"]) {
    await shows(page, "#labels", text);
    await shows(page, "#roster", text);
  }
  await shows(page, "#scoreboard", "<b>red</b>");
  await shows(page, "#values", "<i>hi</i>");
  assert.deepEqual(await page.evaluate(() => [document.title, document.querySelector("img, b, i")]), [
    html,
    null,
  ]);
});

test("the content security policy stops a script that is put into the page", async (t) => {
  const server = await serve(t, shapesGame);
  const page = await (await launch(t)).newPage();
  await page.goto(server.url);
  const violated = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return new Promise((resolve) => addEventListener("securitypolicyviolation", () => resolve(!window.ran)));
  });
  assert.ok(violated);
});

test("a dropped recording plays, seeks and pauses, and another file is refused", async (t) => {
  const folder = scratch(t, { "notes.txt": "not a recording" });
  const server = await serve(
    t,
    gameWith(t, shapesGame, { round: "[round]\nduration = 2\nresult = 1\ncount = 1" }),
    ["--record", folder],
  );
  await startBots(t, server, 2, ["--match", "final"]).ended;
  await eventually("the match has ended", async () => (await server.metric("tilewire_matches")) === 0);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`);
  await inPlay(page);
  await drop(page, join(folder, "notes.txt"));
  await shows(page, "#notice", "This recording cannot be played");

  await drop(
    page,
    join(
      folder,
      readdirSync(folder).find((name) => name.includes("final")),
    ),
  );
  await shows(page, "#labels", "bot2");
  assert.equal(await page.evaluate(() => window.tilewire.client), undefined);
  await page.keyboard.press("End");
  await shows(page, "#banner", "Round over");
  // A step pauses, so the recording does not play on between the keys.
  for (const key of ["Comma", "Home", "Period"]) await page.keyboard.press(key);
  await until(page, () => Math.round(window.tilewire.replay.position) === 17);
  assert.equal(await page.$eval("#pause", (button) => button.ariaPressed), "true");
  await page.keyboard.press("Space");
  await until(page, () => window.tilewire.replay.position > 500);
});

test("a recording still opens if the match ends while it loads", async (t) => {
  const folder = scratch(t);
  const recorder = await serve(t, shapesGame, ["--record", folder]);
  await startBots(t, recorder, 1, ["--seconds", "2"]).ended;
  await recorder.stop("SIGTERM");

  const server = await serve(t, shapesGame, ["--drain-seconds", "0"]);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`);
  await inPlay(page);
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    File.prototype.arrayBuffer = async function () {
      while (!window.tilewire.client.ending) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return read.call(this);
    };
  });
  await drop(page, join(folder, readdirSync(folder)[0]));
  await shows(page, "#notice", "Opening the recording");
  await server.stop("SIGTERM");
  await until(page, () => window.tilewire.replay);
});

test("the first load is under 900 kB", () => {
  const site = join(build, "share/tilewire/web");
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(join(site, file))).length);
  assert.ok(sizes.length >= 6 && sizes.reduce((sum, size) => sum + size) < 900_000, `${sizes}`);
});

// The web player in a game with two maps, bots, chat, questions and leaderboards.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launch, until } from "./support/browser.js";
import { floorColours, serveEvening } from "./support/evening.js";
import { drop, inPlay, press, screens, shows, visit } from "./support/player.js";
import { decodePng } from "./support/png.js";
import { eventually, scratch } from "./support/programs.js";
import { pixel } from "./support/tiled-maps.js";

const html = "<img src=x onerror=alert(1)>";

/** Also keeps the player's last input in `window.input`. */
async function play(t, browser, server, parameters, options) {
  const page = await visit(t, browser, `${server.url}?${new URLSearchParams(parameters)}`, options);
  await inPlay(page);
  await page.evaluate(() => {
    const { client } = window.tilewire;
    const { setInput } = client;
    window.pressed = new Set();
    client.setInput = (input) => {
      for (const button of input.buttons ?? []) window.pressed.add(button);
      if (input.move) window.pressed.add("move");
      setInput.call(client, (window.input = input));
    };
  });
  return page;
}

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
const pressedInGame = (page) => page.evaluate(() => [...window.pressed]);
const hasAnswered = (page, choice) =>
  until(page, (wanted) => window.tilewire.client.values.answer === wanted, choice);
const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function assertNoMarkup(page) {
  assert.deepEqual(await texts(page, "body :is(img, b, i)"), []);
}

test("a laptop and a phone chat, see the bots and the boards, and a recording shows the same", async (t) => {
  const recordings = scratch(t);
  const server = await serveEvening(t, ["--record", recordings]);
  const browser = await launch(t);
  const ada = await play(t, browser, server, { name: html, team: "red" });
  const screen = { ...screens.upright, width: 320, height: 480, deviceScaleFactor: 1 };
  const bo = await play(t, browser, server, { name: "Bo", team: "blue" }, { screen });
  assert.deepEqual(await texts(ada, "#scoreboard .name"), ["Red", "Blue"]);
  await until(ada, () => document.querySelectorAll("#labels .bot-mark").length === 2);

  await ada.keyboard.down("Shift");
  await ada.keyboard.press("Enter");
  await ada.keyboard.up("Shift");
  await ada.keyboard.type("w1m");
  await ada.keyboard.press("Enter");
  await shows(ada, "#chat-log", "w1m");
  assert.deepEqual([await pressedInGame(ada), await texts(ada, "#mute[aria-pressed=true]")], [[], []]);
  await ada.keyboard.press("Enter");
  await ada.keyboard.sendCharacter("never mind");
  await ada.keyboard.press("Escape");
  await ada.keyboard.press("Enter");
  await ada.keyboard.sendCharacter(`${html}\t${"é".repeat(200)}`);
  await ada.keyboard.press("Enter");
  await shows(bo, "#chat-log", html);
  assert.deepEqual(await texts(bo, "#chat-log li"), [`${html} ${html} ${"é".repeat(113)}`]);
  await ada.keyboard.press("KeyD");
  await until(ada, () => window.pressed.has("move"));

  for (const line of ["psst", "hello"]) {
    for (const button of ["#show-chat", "#chat-audience"]) await bo.tap(button);
    await bo.keyboard.sendCharacter(line);
    await bo.tap("#chat-form .primary");
  }
  await shows(ada, "#chat-log", "hello");
  assert.deepEqual((await texts(ada, "#chat-log li")).slice(2), ["Bo hello"]);
  await shows(bo, "#chat-log", "hello");
  assert.equal((await texts(bo, "#chat-log li"))[1], "Bo(team) psst");

  await server.order("time", "59.996");
  await server.order("finish");
  const assertResult = async (page) => {
    await shows(page, "#roster", "1:01.00");
    assert.deepEqual(await texts(page, "#roster caption"), [
      "Red",
      "Blue",
      "Best times",
      "<i>Most</i> coins",
    ]);
    assert.deepEqual(await texts(page, "#roster .leaderboard tr"), [
      `1${html}1:00.00`,
      "2Bo1:01.00",
      "Nobody is on it yet",
    ]);
    assert.equal((await texts(page, "#roster .bot-mark")).length, 2);
    await assertNoMarkup(page);
  };
  await assertResult(bo);
  await assertResult(ada);

  await server.admin("/v1/matches/match-1", { method: "DELETE" });
  await shows(ada, "#notice", "The match is over");
  await bo.close();
  await server.stop("SIGTERM");
  await drop(ada, join(recordings, readdirSync(recordings)[0]));
  await until(ada, () => window.tilewire.replay);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp"]) await ada.keyboard.press(key);
  await shows(ada, "#chat-log", "hello");
  assert.equal((await texts(ada, "#chat-log li")).length, 2);
  await assertResult(ada);
  await ada.keyboard.press("Home");
  await until(ada, () => !document.querySelector("#chat-log").textContent.includes("hello"));
});

test("a question is answered by a click, a number key or a gamepad, and the game gets none of them", async (t) => {
  const prepare = () => {
    window.pad = {
      mapping: "standard",
      axes: [],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    };
    navigator.getGamepads = () => [window.pad];
  };
  const server = await serveEvening(t);
  const page = await play(t, await launch(t), server, { name: "Ada" }, { prepare });
  const ask = async (...lines) => {
    await server.order("ask", lines.join("|"));
    await shows(page, "#question", lines[0]);
  };
  const tapPad = async (index) => {
    for (const pressed of [true, false]) {
      await page.evaluate((...given) => (window.pad.buttons[given[0]].pressed = given[1]), index, pressed);
      await frames(page);
    }
  };

  await ask(html, "<b>Yes</b>", "No");
  await assertNoMarkup(page);
  await press(page, "<b>Yes</b>");
  await hasAnswered(page, "<b>Yes</b>");
  await ask("Tea?", "Green", "Black");
  await page.keyboard.press("Digit3");
  await page.keyboard.press("Digit1");
  await hasAnswered(page, "Green");
  await ask("Cake?", "Plum", "Apple", "Lemon");
  for (const button of [15, 14, 0]) await tapPad(button);
  await hasAnswered(page, "Lemon");
  assert.deepEqual(await pressedInGame(page), []);

  await ask("More?", "Please");
  await tapPad(0);
  assert.deepEqual(await pressedInGame(page), ["wave"]);
  await shows(page, "#question", "More?");
  await server.order("map", "blue_cellar");
  await until(page, () => document.querySelector("#question").hidden);
});

/** Counts what the page decodes, and what it holds on the GPU. */
function countResources() {
  const counts = (window.counts = { decoded: 0, bitmaps: 0, textures: 0, buffers: 0, sounds: 0, voices: 0 });
  const count = (owner, method, name, step) => {
    const original = owner[method];
    owner[method] = function (...given) {
      counts[name] += step;
      return original.apply(this, given);
    };
  };
  count(window, "createImageBitmap", "decoded", 1);
  count(window, "createImageBitmap", "bitmaps", 1);
  count(ImageBitmap.prototype, "close", "bitmaps", -1);
  count(WebGL2RenderingContext.prototype, "createTexture", "textures", 1);
  count(WebGL2RenderingContext.prototype, "deleteTexture", "textures", -1);
  count(WebGL2RenderingContext.prototype, "createBuffer", "buffers", 1);
  count(WebGL2RenderingContext.prototype, "deleteBuffer", "buffers", -1);
  count(BaseAudioContext.prototype, "decodeAudioData", "sounds", 1);
  count(AudioBufferSourceNode.prototype, "start", "voices", 1);
  count(AudioScheduledSourceNode.prototype, "stop", "voices", -1);
}

test("changes of map show the new one, keep a held key, decode nothing twice and leak nothing", async (t) => {
  const server = await serveEvening(t);
  const page = await play(t, await launch(t), server, { name: "Ada" }, { prepare: countResources });
  const goTo = async (map, title) => {
    await server.order("map", map);
    await shows(page, "#map-name", title);
  };
  const hasFloor = (map) =>
    eventually(`the floor is that of ${map}`, async () => {
      return pixel(decodePng(Buffer.from(await page.screenshot())), 250, 300) === floorColours[map];
    });
  const roundTrip = async () => {
    await goTo("blue_cellar", "Blue cellar");
    await goTo("green_hall", "Green hall");
  };
  const measure = async () => {
    await frames(page);
    await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
    const { JSEventListeners: listeners, Nodes: nodes } = await page.metrics();
    return { ...(await page.evaluate(() => window.counts)), listeners, nodes };
  };

  await hasFloor("green_hall");
  await page.keyboard.down("KeyW");
  await eventually("the gong sounds", async () => {
    await server.order("gong");
    await frames(page);
    return page.evaluate(() => window.counts.voices > 0);
  });
  await goTo("blue_cellar", "Blue cellar");
  await hasFloor("blue_cellar");
  assert.deepEqual(await page.evaluate(() => [window.input.move, window.counts.voices]), [
    { x: 0, y: -1 },
    0,
  ]);
  await goTo("green_hall", "Green hall");

  const before = await measure();
  const trips = 6;
  for (let i = 0; i < trips; i++) await roundTrip();
  const after = await measure();
  // Only the floors differ between the two maps.
  assert.deepEqual([after.decoded - before.decoded, after.bitmaps, after.sounds], [2 * trips, 2, 1]);
  // These vary by one from moment to moment. A leak would add at least one on each trip.
  for (const name of ["textures", "buffers", "nodes", "listeners"])
    assert.ok(after[name] - before[name] < trips / 2, `${name}: from ${before[name]} to ${after[name]}`);
  await hasFloor("green_hall");
});

test("the menu offers the player teams, a refusal has its text, and the key is kept if storage allows", async (t) => {
  const server = await serveEvening(t);
  const browser = await launch(t);
  const ada = await visit(t, browser, server.url);
  const urls = [];
  ada.on("request", (request) => urls.push(request.url()));
  await shows(ada, "#team-choice", "Red");
  assert.deepEqual(await texts(ada, "#team-choice label"), ["Any", "Red", "Blue"]);
  await ada.keyboard.sendCharacter("Ada");
  await ada.keyboard.press("Enter");
  await inPlay(ada);
  await server.order("coins", "5");

  const prepare = () => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("denied", "SecurityError");
      },
    });
  };
  const bo = await visit(t, browser, `${server.url}?name=Late`, { prepare });
  await shows(bo, "#notice", "<b>Please</b> wait for the next round");
  await press(bo, "Watch");
  await until(bo, () => window.tilewire.client);
  assert.equal(await bo.$eval("#show-chat", (button) => button.checkVisibility()), false);

  await ada.goto(`${server.url}?name=Ada+again`);
  await inPlay(ada);
  await until(bo, () => window.tilewire.client.players.filter(({ bot }) => !bot).length === 1);
  await server.order("coins", "7.5");
  await bo.keyboard.press("Tab");
  await shows(bo, "#roster", "7.5");
  assert.deepEqual(await texts(bo, "#roster .leaderboard:last-child tr"), ["1Ada again7.5"]);
  const key = await ada.evaluate(() => localStorage.getItem("tilewire.playerKey"));
  assert.match(key, /^[0-9a-f]{32}$/);
  assert.ok(![...urls, ada.url()].join().includes(key));
});

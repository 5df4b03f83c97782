// Each way of steering in the web player, in Chromium. What counts is what the server makes of it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { launch, until } from "./support/browser.js";
import { inPlay, press, screens, shapesGame, shows, visit } from "./support/player.js";
import { gameWith, serve } from "./support/programs.js";

/** Runs in the page. It notes the weapons that fire, the last input, and how high the body has been. */
function watchClient() {
  const { client } = window.tilewire;
  const { update, setInput } = client;
  window.fired = new Set();
  client.update = () => {
    update.call(client);
    for (const event of client.events) if (event.type === "weaponFired") window.fired.add(event.weapon);
    window.highest = Math.min(window.highest, client.ownBody?.serverPosition.y ?? Infinity);
  };
  client.setInput = (input) => setInput.call(client, (window.input = input));
}

async function play(t, game, options) {
  const server = await serve(t, game);
  const page = await visit(t, await launch(t), `${server.url}?name=Ada`, options);
  await inPlay(page);
  await page.evaluate(watchClient);
  return page;
}

/** Calls `steer`, and waits until the server has moved the body half a tile along the axis, towards `sign`. */
async function moves(page, axis, sign, steer) {
  const from = await page.evaluate(() => window.tilewire.client.ownBody.serverPosition);
  await steer();
  await until(
    page,
    (along, way, start) => (window.tilewire.client.ownBody.serverPosition[along] - start[along]) * way > 0.5,
    axis,
    sign,
    from,
  );
}

/** Holds the body against one edge of the map, so that it has room to move the other way. */
function reachesEdge(page, axis) {
  return until(page, (along) => window.tilewire.client.ownBody.serverPosition[along] < 0.6, axis);
}

function stops(page) {
  return until(
    page,
    () => !window.input.move && Math.hypot(...Object.values(window.tilewire.client.ownBody.velocity)) < 0.01,
  );
}

function faces(page, degrees) {
  return until(
    page,
    (wanted) => Math.cos(((window.tilewire.client.ownBody.angle - wanted) * Math.PI) / 180) > 0.98,
    degrees,
  );
}

async function fires(page, weapon) {
  await until(page, (wanted) => window.fired.has(wanted), weapon);
  assert.deepEqual(await page.evaluate(() => [...window.fired]), [weapon]);
}

async function stopsFiring(page) {
  await until(page, () => window.input.buttons.length === 0);
  // A shot that was already due may come with the next tick.
  const tick = await page.evaluate(() => window.tilewire.client.tick);
  await until(page, (then) => window.tilewire.client.tick > then + 2, tick);
  await page.evaluate(() => window.fired.clear());
}

test("the keyboard moves and fires, and the mouse aims and fires", async (t) => {
  const page = await play(t, shapesGame);
  for (const text of ["WASD", "Aim"]) await shows(page, "#hint", text);
  await page.keyboard.down("KeyW");
  await reachesEdge(page, "y");
  await page.keyboard.up("KeyW");
  for (const [key, axis, sign] of [
    ["ArrowDown", "y", 1],
    ["KeyA", "x", -1],
    ["KeyD", "x", 1],
  ]) {
    await moves(page, axis, sign, () => page.keyboard.down(key));
    await page.keyboard.up(key);
    await stops(page);
  }

  const { x } = await page.$eval(".label.own", (label) => label.getBoundingClientRect().toJSON());
  await page.mouse.move(x, screens.small.height - 1);
  await faces(page, 90);
  // Each of these is down for less than a frame.
  await page.keyboard.press("KeyK");
  await fires(page, 1);
  await stopsFiring(page);
  await page.mouse.click(x, screens.small.height - 1);
  await fires(page, 0);
});

test("keys are let go when the window loses focus, and while the menu is open", async (t) => {
  const page = await play(t, shapesGame);
  await page.keyboard.down("Space");
  await moves(page, "x", 1, () => page.keyboard.down("KeyD"));
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await stops(page);
  assert.deepEqual(await page.evaluate(() => window.input.buttons), []);

  await moves(page, "x", -1, () => page.keyboard.down("KeyA"));
  await page.keyboard.press("Escape");
  await stops(page);
});

test("a game names its own keys, which come before the page's", async (t) => {
  const page = await play(t, gameWith(t, shapesGame, { top: 'controls = { zap = ["KeyM", "Space"] }' }));
  await shows(page, "#hint", "M");
  await page.keyboard.press("KeyM");
  await fires(page, 1);
  assert.equal(await page.$eval("#mute", (button) => button.ariaPressed), "false");
  await page.keyboard.down("KeyK");
  await page.keyboard.down("KeyJ");
  await until(page, () => window.input.buttons.join() === "fire");
  await page.keyboard.up("KeyJ");
  await page.keyboard.down("Space");
  await until(page, () => window.input.buttons.join() === "zap");
  await page.keyboard.press("Escape");
  await shows(page, "#controls", "Players");
  assert.doesNotMatch(await page.$eval("#controls", (list) => list.innerText), /Mute/);
});

test("a gamepad moves, aims and fires", async (t) => {
  // No test can plug one in, so the browser's list of gamepads is replaced.
  const prepare = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: "standard", axes: [0.1, -0.1, 0, 0], buttons };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await play(t, shapesGame, { prepare });
  const tilt = (axes) => page.evaluate((given) => (window.pad.axes = given), axes);
  const hold = (index, pressed) =>
    page.evaluate((...given) => (window.pad.buttons[given[0]].pressed = given[1]), index, pressed);
  await until(page, () => window.input);
  await stops(page);

  await moves(page, "x", 1, () => tilt([1, 0, 0, -1]));
  await faces(page, 270);
  await shows(page, "#hint", "Left stick");
  await tilt([0, 0, 0, 0]);
  await moves(page, "x", -1, () => hold(14, true));
  await hold(7, true);
  await fires(page, 0);
  await hold(7, false);
  await stopsFiring(page);
  await hold(1, true);
  await fires(page, 1);
});

test("on a touch screen one finger moves while another aims or holds a button", async (t) => {
  const page = await play(t, shapesGame, { screen: { ...screens.sideways, deviceScaleFactor: 1 } });
  await shows(page, "#touch-buttons", "Zap");
  const left = await page.touchscreen.touchStart(150, 250);
  await moves(page, "x", 1, () => left.move(220, 250));
  const right = await page.touchscreen.touchStart(600, 200);
  await right.move(600, 140);
  await faces(page, 270);
  await right.end();
  // A stray touch does not take the stick from the finger that is steering.
  await (await page.touchscreen.touchStart(60, 120)).end();
  await moves(page, "x", -1, () => left.move(80, 250));

  const zap = await (await page.$("#touch-buttons > :last-child")).clickablePoint();
  const thumb = await page.touchscreen.touchStart(zap.x, zap.y);
  await fires(page, 1);
  await thumb.move(zap.x, zap.y + 50);
  await faces(page, 90);
  await thumb.end();
  await left.end();
  await stops(page);
  await stopsFiring(page);
});

test("a platformer jumps by Space, and the camera follows it", async (t) => {
  const page = await play(t, "flags");
  assert.doesNotMatch(await page.$eval("#hint", (hint) => hint.textContent), /Aim/);
  await until(page, () => window.tilewire.client.ownBody.velocity.y === 0);
  await page.evaluate(() => (window.highest = Infinity));
  const ground = await page.evaluate(() => window.tilewire.client.ownBody.serverPosition.y);
  await page.keyboard.down("Space");
  await until(page, (y) => window.highest < y - 0.5, ground);
  const label = await page.$eval(".label.own", (element) => element.getBoundingClientRect().toJSON());
  assert.ok(label.x > 0 && label.x < screens.small.width && label.y > 0 && label.y < screens.small.height);
});

test("full screen and mute are buttons, and mute is remembered", async (t) => {
  const page = await play(t, shapesGame);
  await press(page, "Full screen");
  await until(page, () => document.fullscreenElement !== null);
  await press(page, "Mute");
  // The button has given up the focus, so Space fires and does not press it again.
  await page.keyboard.press("Space");
  await fires(page, 0);
  await page.reload();
  await inPlay(page);
  assert.equal(await page.$eval("#mute", (button) => button.ariaPressed), "true");
});

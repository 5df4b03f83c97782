// How the web player draws joints, parts, swings and surfaces, and how it climbs ladders, in Chromium.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launch, screenshot, until } from "./support/browser.js";
import { drop, inPlay, screens, shows, visit } from "./support/player.js";
import { decodePng } from "./support/png.js";
import { eventually, scratch, serve, workshop } from "./support/programs.js";

const screen = { width: 960, height: 640 };
const colours = {
  rope: 0xd9b779,
  spring: 0xc4ccd8,
  joint: 0xc08bff,
  ice: 0x62aeff,
  mud: 0xffa24a,
  belt: 0xffd84d,
  ladder: 0xf4f4f0,
};

/**
 * Takes a picture of the canvas, which shows the whole workshop. The function that it returns gives the colours
 * within a quarter of a tile of a point.
 */
async function look(page) {
  await page.evaluate(() => {
    for (const each of document.querySelectorAll("#match > :not(#world)")) each.style.opacity = "0";
  });
  const { width, data } = decodePng(Buffer.from(await page.screenshot()));
  const colourAt = (index) => (data[4 * index] << 16) | (data[4 * index + 1] << 8) | data[4 * index + 2];
  // The map is as wide as the window, and its bottom row begins with a wall, which is reddish.
  const scale = width / 20;
  const isReddish = (colour) => colour >> 16 > (colour & 0xff) + 0x20;
  const inWall = Array.from({ length: screen.height }, (_, y) => isReddish(colourAt(y * width + scale / 2)));
  const top = (inWall.indexOf(true) + inWall.lastIndexOf(true)) / 2 - 11.5 * scale;
  assert.ok(inWall.includes(true));
  return (x, y) => {
    const side = scale / 2;
    const [left, first] = [x * scale - side / 2, top + y * scale - side / 2].map(Math.round);
    return Array.from({ length: side * side }, (_, i) =>
      colourAt((first + Math.floor(i / side)) * width + left + (i % side)),
    );
  };
}

/** The floor behind the bodies is dark, and all else is lighter. */
function isLit(pixels) {
  return pixels.some((colour) => colour >> 16 > 0x70 || (colour & 0xff) > 0x90);
}

function assertWorkshop(near) {
  assert.ok(near(5, 2).includes(colours.rope), "the lamp's line");
  assert.ok(near(8, 2).includes(colours.rope));
  assert.ok(near(11, 2).includes(colours.spring));
  assert.ok(isLit(near(14, 9.6)) && !isLit(near(15.6, 8)), "the shield has turned with the boss");
  assert.ok(!near(14, 2).includes(colours.joint));
}

async function play(t, options = { screen }, flags = []) {
  const server = await serve(t, workshop, flags);
  const browser = await launch(t);
  const page = await visit(t, browser, `${server.url}?name=Ada`, options);
  await inPlay(page);
  await shows(page, "#hint", "Climb");
  return { server, browser, page };
}

test("lines, ropes, springs and parts are drawn, live and in a recording", async (t) => {
  const folder = scratch(t);
  const { server, browser, page } = await play(t, { screen }, ["--record", folder]);
  await until(page, () => window.tilewire.client.joints.length === 5);
  await screenshot(page, "workshop");
  const near = await look(page);
  assertWorkshop(near);

  assert.ok(isLit(near(3.4, 10.3)), "the hero's nose is on the right");
  await page.keyboard.down("KeyD");
  await until(page, () => window.tilewire.client.ownBody.position.x > 5);
  await page.keyboard.up("KeyD");
  await page.keyboard.down("KeyA");
  await until(page, () => Math.abs(window.tilewire.client.ownBody.angle) === 180);
  await page.keyboard.up("KeyA");
  await until(page, () => window.tilewire.client.ownBody.velocity.x === 0);
  const { x } = await page.evaluate(() => window.tilewire.client.ownBody.position);
  const turned = await look(page);
  assert.ok(isLit(turned(x - 0.9, 10.3)) && !isLit(turned(x + 0.9, 10.3)), "it is mirrored");

  await server.admin("/v1/matches/match-1", { method: "DELETE" });
  const file = await eventually("the recording is there", () =>
    readdirSync(folder).find((name) => name.endsWith(".twrec")),
  );
  const watcher = await visit(t, browser, server.url, { screen });
  await shows(watcher, "#play", "Play");
  await drop(watcher, join(folder, file));
  await until(watcher, () => window.tilewire?.replay?.position > 500);
  assertWorkshop(await look(watcher));
});

test("the overlay has pins, and a mark for each surface", async (t) => {
  const { page } = await play(t);
  await page.keyboard.press("F1");
  await shows(page, "#contact-labels", "boss.weakspot-moth");
  await screenshot(page, "workshop-overlay");
  const near = await look(page);
  for (const [name, x, y] of [
    ["joint", 14, 2],
    ["joint", 17, 3],
    ["joint", 8.5, 4],
    ["ice", 7.5, 11.5],
    ["mud", 10.5, 11.5],
    ["belt", 17.5, 6],
    ["ladder", 2.5, 7.5],
  ])
    assert.ok(near(x, y).includes(colours[name]), `${name} at ${x}, ${y}`);
  const [left, right] = [13.25, 13.75].map(
    (x) => near(x, 11.5).filter((each) => each === colours.belt).length,
  );
  assert.ok(left > right, "the head of the belt's arrow is on the left");
});

test("a swing is an arc, for the player and for a spectator", async (t) => {
  const { server, browser, page } = await play(t);
  const spectator = await visit(t, browser, `${server.url}?spectate`, { screen });
  await until(spectator, () => window.tilewire?.client?.bodies.length > 0);
  await page.keyboard.down("KeyJ");
  for (const [name, each] of Object.entries({ page, spectator })) {
    const near = await eventually("the arc is drawn", async () => {
      const now = await look(each);
      return isLit(now(4, 9.4)) && now;
    });
    await screenshot(each, `workshop-swing-${name}`);
    assert.ok(!isLit(near(1, 9.4)) && !isLit(near(5.2, 10.4)), "it is neither behind nor beyond its reach");
  }
});

/** Climbs to the ledge, walks off the ladder's top, and drops through. `steer` holds the stick in a direction. */
async function climbsAndDrops(page, steer, pressJump) {
  const reaches = (axis, sign, limit) =>
    until(
      page,
      (...given) => (window.tilewire.client.ownBody.serverPosition[given[0]] - given[2]) * given[1] > 0,
      axis,
      sign,
      limit,
    );
  await steer(0, -1);
  await reaches("y", -1, 5.6);
  await steer(1, 0);
  await reaches("x", 1, 4);
  await steer(0, 1);
  await until(page, () => window.tilewire.client.ownBody.velocity.x === 0);
  assert.ok(await page.evaluate(() => window.tilewire.client.ownBody.serverPosition.y < 6));
  await pressJump();
  await reaches("y", 1, 10);
}

test("the keyboard climbs and drops, and up does not jump in a game with ladders", async (t) => {
  const { page } = await play(t, {});
  await shows(page, "#hint", "S + Space");
  await page.evaluate(() => {
    const { client } = window.tilewire;
    const { setInput } = client;
    client.setInput = (input) => {
      window.upJumped ||= input.move?.y < 0 && input.buttons.includes("jump");
      setInput.call(client, input);
    };
  });
  const steer = async (x, y) => {
    for (const [key, isDown] of Object.entries({ KeyW: y < 0, KeyD: x > 0, KeyS: y > 0 }))
      await page.keyboard[isDown ? "down" : "up"](key);
  };
  await climbsAndDrops(page, steer, () => page.keyboard.press("Space"));
  assert.equal(await page.evaluate(() => window.upJumped), false);
});

test("a gamepad climbs and drops", async (t) => {
  const prepare = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  };
  const { page } = await play(t, { prepare });
  await climbsAndDrops(
    page,
    (x, y) => page.evaluate((axes) => (window.pad.axes = axes), [x, y, 0, 0]),
    () => page.evaluate(() => (window.pad.buttons[0].pressed = true)),
  );
  await shows(page, "#hint", "Down + A");
});

test("a touch screen climbs and drops", async (t) => {
  const { page } = await play(t, { screen: { ...screens.sideways, deviceScaleFactor: 1 } });
  await shows(page, "#hint", "Drag down + Jump");
  await screenshot(page, "workshop-touch");
  const finger = await page.touchscreen.touchStart(150, 250);
  const jump = await (await page.$("#touch-buttons > :first-child")).clickablePoint();
  await climbsAndDrops(
    page,
    (x, y) => finger.move(150 + 70 * x, 250 + 70 * y),
    () => page.touchscreen.touchStart(jump.x, jump.y),
  );
});

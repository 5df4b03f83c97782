// A hidden tab gets no animation frames and slow timers, and must keep its seat all the same.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "./browser.js";
import { joinFrom, playsOn, testPage } from "./playing.js";
import { serve, startBots } from "./programs.js";

/** Hides a player on each transport for this long. The flags are the server's. */
export async function keepsSeatsWhileHidden(t, seconds, flags = []) {
  const server = await serve(t, "tanks", [...testPage, ...flags]);
  const browser = await launch(t);
  const pages = [];
  for (const transport of ["auto", "tcp"]) {
    pages.push(await joinFrom(t, browser, server.url, { transport }));
    await playsOn(pages.at(-1), transport === "tcp" ? "tcp" : "udp");
  }
  await browser.newPage();
  const look = (page) =>
    page.evaluate(() => [document.hidden, window.seen.frames, window.client.ownPlayerId]);
  await sleep(1000);
  const before = await Promise.all(pages.map(look));
  startBots(t, server, 1);
  await sleep(seconds * 1000);

  assert.deepEqual(await Promise.all(pages.map(look)), before);
  assert.ok(before.every(([hidden]) => hidden));
  assert.equal(await server.metric("tilewire_players"), 3);
  await pages[0].bringToFront();
  await playsOn(pages[0], "udp");
  assert.equal(await pages[0].evaluate(() => window.seen.events.playerJoined), 3);
}

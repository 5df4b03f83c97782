// The steps of a match in a browser, on the page in tests/browser/page.
import assert from "node:assert/strict";
import { join } from "node:path";

import { open, until } from "./browser.js";
import { dropPackets } from "./firewall.js";
import { root } from "./programs.js";

export const testPage = ["--web", join(root, "tests/browser/page")];

export async function joinFrom(t, browser, url, options = {}) {
  const page = await open(t, browser, url);
  await until(page, () => "join" in window);
  await page.evaluate((given) => window.join(given), options);
  return page;
}

/** Waits until snapshots come by this transport, and the server moves the player by its inputs. */
export async function playsOn(page, transport) {
  await until(page, (wanted) => window.client.stats.transport === wanted, transport);
  const before = await page.evaluate(() => ({ ...window.client.stats, travelled: window.seen.travelled }));
  await until(
    page,
    ({ snapshots, travelled }) =>
      window.client.stats.snapshots > snapshots + 60 && window.seen.travelled > travelled + 5,
    before,
  );
  assert.equal(await page.evaluate(() => window.client.stats.transport), transport);
}

/** Plays on the data channel, then with UDP blocked, and then on the data channel again. */
export async function survivesBlockedUdp(t, page, port) {
  await playsOn(page, "udp");
  const player = await page.evaluate(() => window.client.ownPlayerId);
  const unblock = dropPackets(t, ["udp"], port);
  await playsOn(page, "tcp");
  unblock();
  await playsOn(page, "udp");
  assert.deepEqual(await page.evaluate(() => [window.client.state, window.client.ownPlayerId]), [
    "playing",
    player,
  ]);
}

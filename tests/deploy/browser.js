// The player in browser.sh, which has started a container with three bots in its match.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { launch } from "../browser/support/browser.js";
import { joinFrom, survivesBlockedUdp } from "../browser/support/playing.js";
import { eventually, host } from "../browser/support/programs.js";

test("it plays on the data channel, and while UDP is blocked", async (t) => {
  const executablePath = join(import.meta.dirname, "remote_chromium.sh");
  const browser = await launch(t, "Chromium", { executablePath, pipe: true });
  const page = await joinFrom(t, browser, `http://${host}:7777/`);
  await survivesBlockedUdp(t, page, 7777);
  assert.equal(await page.evaluate(() => window.client.players.length), 4);
  await eventually("the metrics show the data channel", async () => {
    const metrics = await (await fetch("http://127.0.0.1:9777/metrics")).text();
    return metrics.includes('tilewire_sessions{path="data_channel"} 1\n');
  });
});

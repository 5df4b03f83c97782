// Real browsers in real matches.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { launch, until } from "./support/browser.js";
import { dropPackets } from "./support/firewall.js";
import { keepsSeatsWhileHidden } from "./support/hidden-tabs.js";
import { joinFrom, playsOn, survivesBlockedUdp, testPage } from "./support/playing.js";
import { eventually, serve, startBots } from "./support/programs.js";

for (const name of ["Chromium", "Firefox"]) {
  for (const game of ["tanks", "flags"]) {
    test(`${name} plays ${game} with native bots, on the data channel and while UDP is blocked`, async (t) => {
      const server = await serve(t, game, testPage);
      startBots(t, server, 3);
      const page = await joinFrom(t, await launch(t, name), server.url, { name: "ada" });
      assert.equal(await page.evaluate(() => window.isSecureContext), false);

      await survivesBlockedUdp(t, page, server.port);
      const { seen, players } = await page.evaluate(() => ({
        seen: window.seen,
        players: window.client.players,
      }));
      assert.equal(players.length, 4);
      assert.ok(seen.others > 0 && seen.events.weaponFired > 0 && seen.events.bodyRemoved > 0);
      await eventually("the metrics show the paths", async () => {
        const on = (path) => server.metric(`tilewire_sessions{path="${path}"}`);
        return (await on("data_channel")) === 1 && (await on("udp")) === 3;
      });
    });
  }

  test(`${name} gets a data channel when it visits localhost`, async (t) => {
    const server = await serve(t, "sandbox", testPage);
    await playsOn(await joinFrom(t, await launch(t, name), `http://localhost:${server.port}/`), "udp");
  });
}

test("a client keeps to the transport that it asks for", async (t) => {
  const server = await serve(t, "sandbox", testPage);
  const browser = await launch(t);
  await playsOn(await joinFrom(t, browser, server.url, { transport: "tcp" }), "tcp");
  await playsOn(await joinFrom(t, browser, server.url, { transport: "udp" }), "udp");
});

test("a client resumes its session after an outage of everything", async (t) => {
  const server = await serve(t, "sandbox", testPage);
  const page = await joinFrom(t, await launch(t), server.url);
  await playsOn(page, "udp");
  const unblock = dropPackets(t, ["udp", "tcp"], server.port);
  await until(page, () => window.client.state === "reconnecting");
  await sleep(5000);
  unblock();
  await playsOn(page, "udp");
  assert.equal(await server.metric("tilewire_players"), 1);
  assert.ok((await server.metric("tilewire_baselines_total")) > 1);
});

test("a token is not sent over plain HTTP", async (t) => {
  const server = await serve(t, "sandbox", testPage);
  const page = await joinFrom(t, await launch(t), server.url);
  const reason = await page.evaluate(() =>
    window.connect({ token: "secret" }).catch((error) => error.reason),
  );
  assert.equal(reason, "untrusted_server");
});

// `./dev bench-web hidden` does this for a whole minute.
test("a tab that is hidden for longer than the grace period keeps its seat", (t) =>
  keepsSeatsWhileHidden(t, 10, ["--grace-seconds", "5"]));

// Measures the web client in Chromium. Run it as `./dev bench-web [PART...]`. docs/performance.md has the method.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { launch, open, until } from "../../tests/browser/support/browser.js";
import { dropPackets } from "../../tests/browser/support/firewall.js";
import { keepsSeatsWhileHidden } from "../../tests/browser/support/hidden-tabs.js";
import { joinFrom, playsOn, testPage } from "../../tests/browser/support/playing.js";
import {
  build,
  eventually,
  root,
  serve,
  startBots,
  withCleanUp,
} from "../../tests/browser/support/programs.js";
import { map } from "./map.js";
import { dash, firstVisit, frame, reload } from "./player.js";

const seconds = Number(process.env.BENCH_SECONDS ?? 60);
const walk = `${root}/bench/web/walk.toml`;

function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

function size() {
  const files = ["tilewire.js", "tilewire.wasm"].map((name) =>
    readFileSync(`${build}/share/tilewire/web/${name}`),
  );
  console.log(
    `size: ${Math.round(files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000)} kB gzipped`,
  );
}

async function prediction(t) {
  const server = await serve(t, walk, testPage);
  const conditions = { roundTrip: 150, jitter: 20, loss: 0.05 };
  const page = await joinFrom(t, await launch(t), server.url, { conditions });
  await playsOn(page, "udp");
  await sleep(3 * seconds * 1000);
  const { mispredictions, predictions, roundTrip } = await page.evaluate(() => window.client.stats);
  const travelled = await page.evaluate(() => window.seen.travelled);
  const share = ((100 * mispredictions) / predictions).toFixed(2);
  console.log(
    `prediction: ${mispredictions} of ${predictions} snapshots corrected, which is ${share}%. ` +
      `The player walked ${travelled.toFixed(0)} tiles, at a round trip of ${roundTrip.toFixed(0)} ms`,
  );
}

/** Runs in the page. It updates a client whenever a message arrives, and notes the tick of each new snapshot. */
async function noteArrivals(transport) {
  const arrivals = (window.arrivals[transport] = []);
  const client = await window.connect({ transport });
  const { tickRate } = client.level;
  let snapshots = 0;
  setInterval(() => client.update(), 16);
  window.listeners.push(() => {
    const time = performance.now();
    client.update();
    if (snapshots === client.stats.snapshots || client.stats.transport !== transport) return;
    snapshots = client.stats.snapshots;
    const tick = Math.ceil(client.tick - 1 - (client.stats.lead / 1000) * tickRate - 1e-6);
    arrivals.push({ time, sent: (tick * 1000) / tickRate });
  });
}

/** Runs in the page. After each message has been delivered to a client, it calls `window.listeners`. */
function watchMessages() {
  Object.assign(window, { listeners: [], arrivals: {} });
  for (const { prototype } of [WebSocket, RTCDataChannel]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, "onmessage");
    Object.defineProperty(prototype, "onmessage", {
      set(handler) {
        set.call(this, handler && ((event) => [handler, ...window.listeners].forEach((call) => call(event))));
      },
    });
  }
}

async function delay(t) {
  const server = await serve(t, "sandbox", testPage);
  const page = await open(t, await launch(t), server.url);
  await until(page, () => "connect" in window);
  await page.evaluate(watchMessages);
  for (const transport of ["udp", "tcp"]) await page.evaluate(noteArrivals, transport);
  await until(page, () => window.arrivals.udp.length > 30);
  dropPackets(t, ["udp", "tcp"], server.port, 5);
  await sleep(2 * seconds * 1000);

  const worst = {};
  for (const [transport, arrivals] of Object.entries(await page.evaluate(() => window.arrivals))) {
    const quickest = Math.min(...arrivals.map(({ time, sent }) => time - sent));
    const delays = arrivals.map(({ time, sent }) => time - sent - quickest);
    const gaps = arrivals.slice(1).map(({ time }, i) => time - arrivals[i].time);
    worst[transport] = percentile(delays, 0.99);
    console.log(
      `delay on ${transport}: ${arrivals.length} snapshots, median ${percentile(delays, 0.5).toFixed(1)} ms, ` +
        `99th percentile ${worst[transport].toFixed(1)} ms. Between snapshots: 99th percentile ` +
        `${percentile(gaps, 0.99).toFixed(1)} ms, longest ${Math.max(...gaps).toFixed(0)} ms`,
    );
  }
  console.log(
    `delay: the data channel's 99th percentile is ${(worst.udp / worst.tcp).toFixed(2)} of the WebSocket's`,
  );
}

/** The nanoseconds for which all threads of a process have run. */
function cpuTime({ pid }) {
  const ofThread = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ofThread(thread), 0);
}

/** Runs in the page. These players wander and shoot about as often as the native bots. */
async function joinCrowd(count, transport) {
  const crowd = [];
  while (crowd.length < count)
    crowd.push({ client: await window.connect({ transport, draws: false }), tick: 0 });
  setInterval(() => {
    for (const player of crowd) {
      const { client, input = { move: { x: 1, y: 0 }, buttons: [] } } = player;
      for (player.tick ||= client.tick; player.tick < client.tick; player.tick++) {
        const angle = Math.random() * 2 * Math.PI;
        if (Math.random() < 1 / 30) input.move = { x: Math.cos(angle), y: Math.sin(angle) };
        if (Math.random() < 1 / 30) input.buttons = input.buttons.length > 0 ? [] : client.level.buttons;
      }
      client.setInput((player.input = input));
      client.update();
    }
  }, 8);
}

/** Serves a crowd on one path, and returns the server. */
async function serveCrowd(t, browser, players, path) {
  const server = await serve(t, walk, testPage);
  if (path === "udp" || path === "tls") {
    startBots(t, server, players, ["--light", "--transport", path === "udp" ? "udp" : "tcp"]);
  } else {
    const page = await open(t, browser, server.url);
    await until(page, () => "connect" in window);
    await page.evaluate(joinCrowd, players, path === "websocket" ? "tcp" : "auto");
  }
  await eventually(
    `all are on ${path}`,
    async () => (await server.metric(`tilewire_sessions{path="${path}"}`)) === players,
  );
  return server;
}

/** The bytes show whether the browser kept up. One that sends less than the bots do would seem cheap. */
async function usage(server) {
  return { cpu: cpuTime(server), bytes: await server.metric('tilewire_packet_bytes_total{direction="in"}') };
}

/** The servers run at the same time, so other load on the machine weighs on them alike. */
async function cost(t) {
  const players = 32;
  const natives = {};
  for (const [path, like] of Object.entries({ data_channel: "udp", websocket: "tls" })) {
    const browser = await launch(t);
    natives[like] = await serveCrowd(t, undefined, players, like);
    const servers = Object.entries({ [path]: await serveCrowd(t, browser, players, path), ...natives });
    const readUsage = () => Promise.all(servers.map(([, server]) => usage(server)));
    const before = await readUsage();
    await sleep(seconds * 1000);
    const [web, ...others] = (await readUsage()).map(({ cpu, bytes }, i) => ({
      name: servers[i][0],
      microseconds: Math.round((cpu - before[i].cpu) / 1000 / seconds / players),
      bytes: Math.round((bytes - before[i].bytes) / seconds / players),
    }));
    for (const native of others) {
      console.log(
        `cost on ${path}: ${(web.microseconds / native.microseconds).toFixed(2)} of native on ${native.name}. ` +
          `A player takes ${web.microseconds} µs a second against ${native.microseconds}, ` +
          `and sends ${web.bytes} bytes against ${native.bytes}`,
      );
    }
    await browser.close();
  }
}

async function hidden(t) {
  await keepsSeatsWhileHidden(t, seconds);
  console.log(`hidden: after ${seconds} s, a tab on each transport still has its seat`);
}

const parts = { size, prediction, delay, cost, hidden, visit: firstVisit, frame, map, reload, dash };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  if (!Object.hasOwn(parts, name)) throw new Error(`the parts are: ${Object.keys(parts).join(", ")}`);
  await withCleanUp(parts[name]);
}

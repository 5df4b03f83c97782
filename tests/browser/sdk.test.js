// The JavaScript API, in Node, against the real server.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, JoinError, openReplay } from "@tilewire/client";
import { WebSocket, WebSocketServer } from "ws";

import { serveEvening } from "./support/evening.js";
import { eventually, gameOfSize, root, scratch, serve, startBots } from "./support/programs.js";

async function joinAs(t, server, options = {}) {
  const client = await connect({ address: server.address, WebSocket, ...options });
  t.after(() => client.close());
  return client;
}

/** Updates until `done` returns something, and returns that. It is given all events so far. */
function playUntil(client, done) {
  const events = [];
  return eventually(`the client has ${done}`, () => {
    client.update();
    events.push(...client.events);
    return done(events);
  });
}

function eventOf(client, type, accepts = () => true) {
  return playUntil(client, (events) => events.find((event) => event.type === type && accepts(event)));
}

test("a client sees the match, and its first update brings the events of the join", async (t) => {
  const server = await serve(t, "tanks");
  const client = await joinAs(t, server, { name: "Åda 🚀", team: "blue", match: "duel" });
  assert.deepEqual(
    [client.ready, client.state, client.match, client.ending],
    [true, "playing", "duel", null],
  );
  client.update();
  assert.equal(client.events[0].type, "worldChanged");
  const own = { id: client.ownPlayerId, name: "Åda 🚀", team: 2, score: 0, bot: false };
  assert.deepEqual(client.events.find(({ type }) => type === "playerJoined").player, own);
  assert.deepEqual([client.players, client.ownPlayer], [[own], own]);

  const body = await playUntil(client, () => client.status.phase === "countdown" && client.ownBody);
  const { position, bounds, sprite } = body;
  assert.deepEqual(
    [body.kind, body.team, body.player, body.owner, body.tag, body.type, body.own, body.values],
    ["tank", 2, own.id, 0, null, "dynamic", true, { health: 3 }],
  );
  assert.equal(client.body(body.id), body);
  assert.ok(Math.abs(bounds.width - 1.8) < 0.05 && Math.abs(bounds.x + bounds.width / 2 - position.x) < 0.01);
  assert.ok(Math.abs(sprite.area.x + sprite.area.width / 2 - position.x) < 0.01 && sprite.source.x > 0);
  assert.deepEqual([client.status.round, client.status.scores.length], [1, 2]);
  assert.ok(client.timeLeft > 0 && client.timeLeft <= 2000 && client.status.ends > 0);
});

test("a client knows the bots, the player teams and the map, and chats with all or with its team", async (t) => {
  const server = await serveEvening(t);
  const ada = await joinAs(t, server, { name: "Ada", team: "red" });
  const bo = await joinAs(t, server, { name: "Bo", team: "blue" });
  const watcher = await joinAs(t, server, { spectate: true });
  await playUntil(ada, () => ada.players.length === 4 && ada.player(bo.ownPlayerId));
  assert.deepEqual(
    ada.players.flatMap(({ bot, name }) => (bot ? [] : [name])),
    ["Ada", "Bo"],
  );
  assert.deepEqual(
    [ada.level.playerTeams, ada.level.hasChat, ada.art.mapTitle],
    [[2, 3], true, "green_hall"],
  );

  assert.deepEqual([ada.chat("secret", true), ada.chat("hej 🚀"), watcher.chat("boo")], [true, true, false]);
  assert.equal((await eventOf(ada, "chatLine")).toTeam, true);
  const { player, name, text, toTeam } = await eventOf(bo, "chatLine");
  assert.deepEqual([player, name, text, toTeam], [ada.ownPlayerId, "Ada", "hej 🚀", false]);
  assert.throws(() => ada.chat("é".repeat(129)), /258 bytes/);
  assert.throws(() => ada.chat(7), TypeError);
  assert.throws(() => ada.chat("hello", "red"), TypeError);

  await server.order("map", "blue_cellar");
  await playUntil(ada, () => ada.art.mapTitle === "blue_cellar");
  await assert.rejects(joinAs(t, server, { name: "Late" }), { reason: "refused", text: /^<b>Please/ });
});

test("a question stays until it is answered, or the map changes", async (t) => {
  const server = await serveEvening(t);
  const ada = await joinAs(t, server);
  assert.deepEqual([ada.question, ada.answer(0)], [null, false]);
  await server.order("ask", "Tea?|Yes|No");
  const { text, choices } = await playUntil(ada, () => ada.question);
  assert.deepEqual([text, choices], ["Tea?", ["Yes", "No"]]);
  for (const choice of [2, -1, 0.5, "1"]) assert.throws(() => ada.answer(choice), RangeError);
  assert.deepEqual([ada.answer(1), ada.question], [true, null]);
  await playUntil(ada, () => ada.values.answer === "No");

  await server.order("ask", "Cake?|Yes");
  await playUntil(ada, () => ada.question);
  await server.order("map", "blue_cellar");
  await playUntil(ada, () => !ada.question);
});

test("a leaderboard knows a player by the key, and the client keeps the last of each name", async (t) => {
  const server = await serveEvening(t);
  const watcher = await joinAs(t, server, { spectate: true });
  const entries = () => watcher.leaderboards.find(({ name }) => name === "best_times")?.entries ?? [];
  for (const [name, key, score] of [
    ["Ada", "a", 90],
    ["Bo", "b", 80],
    ["Ada II", "a", 70.25],
  ]) {
    const client = await joinAs(t, server, { name, playerKey: key.repeat(32), match: "match-1" });
    await server.order("time", String(score));
    await playUntil(watcher, () => entries()[0]?.score === score);
    const id = client.ownPlayerId;
    client.leave();
    await playUntil(watcher, () => !watcher.player(id));
  }
  assert.deepEqual(
    watcher.leaderboards.toSorted((a, b) => a.name.localeCompare(b.name)),
    [
      {
        name: "best_times",
        title: "",
        time: true,
        entries: [
          { name: "Ada II", score: 70.25 },
          { name: "Bo", score: 80 },
        ],
      },
      { name: "coins", title: "<i>Most</i> coins", time: false, entries: [] },
    ],
  );
});

test("progress is reported as a large world arrives", async (t) => {
  const shares = [];
  const onProgress = (share) => shares.push(Math.floor(100 * share));
  await joinAs(t, await serve(t, gameOfSize(t, 300_000)), { onProgress });
  assert.deepEqual(shares, [21, 43, 65, 87, 100]);
});

test("the level and the art are those of the map", async (t) => {
  const client = await joinAs(t, await serve(t, "tanks"));
  const { level, art } = client;
  assert.deepEqual([level.tickRate, level.teams, level.buttons], [60, [1, 2], ["fire"]]);
  assert.deepEqual(
    [level.team("blue"), level.name(1), level.opponent(1), level.opponent(2)],
    [2, "red", 2, 1],
  );
  assert.throws(() => level.team("bleu"), /bleu.*blue/);

  const terrain = readFileSync(join(root, "maps/tanks/terrain.png"));
  assert.ok(
    art.images.some(({ bytes, width }) => terrain.equals(bytes) && width === terrain.readUInt32BE(16)),
  );
  assert.deepEqual(
    art.layers.filter((each) => each.overhead).map(({ name }) => name),
    ["canopy"],
  );
  const tilesOf = (layer) => art.tiles(layer, art.cellsIn(layer, level.bounds));
  const layer = art.layers.findIndex((_, index) =>
    tilesOf(index).some(({ tileClass }) => tileClass === "river"),
  );
  const river = tilesOf(layer).find(({ tileClass }) => tileClass === "river");
  const area = level.areaOf(river.cell);
  assert.deepEqual([art.tile(layer, river.cell), river.picture.area], [river, area]);
  assert.deepEqual(level.cellAt({ x: area.x + 0.5, y: area.y + 0.5 }), river.cell);
  assert.deepEqual([level.classes(river.cell), level.has(river.cell, "wall")], [["river"], false]);
  assert.deepEqual([level.blocked(area, "tank", 1), level.blocked(area, "shell")], [true, false]);
  assert.equal(art.tileShape(layer, river.cell)[0].points.length, 4);
  assert.throws(() => art.tile(99, river.cell), /no layer 99/);

  const body = await playUntil(client, () => client.ownBody);
  assert.deepEqual(
    [art.sideOn(body), art.aims(body), art.firstValues(body), art.shape(body)[0].points.length],
    [false, false, { health: 3 }, 4],
  );
});

test("inputs move the body, and a shot is predicted and then reported", async (t) => {
  const client = await joinAs(t, await serve(t, "tanks"));
  await playUntil(client, () => client.status.phase === "playing");
  const start = client.ownBody.serverPosition;
  const move = { x: 0, y: Math.sign(client.level.bounds.height / 2 - start.y) };
  client.setInput({ move });
  await playUntil(client, () => (client.ownBody.serverPosition.y - start.y) * move.y > 0.5);

  client.setInput({ buttons: ["fire"] });
  const fired = await eventOf(client, "weaponFired");
  assert.deepEqual([fired.weapon, fired.heading], [0, move]);
  const contact = await eventOf(client, "contact", ({ phase }) => phase === "begin");
  assert.deepEqual([contact.a.kind, contact.a.owner], ["shell", client.ownPlayerId]);
  const removed = await eventOf(client, "bodyRemoved");
  assert.deepEqual([removed.body.kind, removed.why], ["shell", "touched"]);
  assert.ok(client.stats.predictions > 0 && client.stats.bytesIn > 0 && client.stats.transport === "tcp");
});

test("messages go both ways as text and as bytes, with the mode's other events", async (t) => {
  const server = await serve(t, join(root, "tests/trial/echo.toml"), [], "tilewire-trial");
  const client = await joinAs(t, server);
  assert.ok(client.send({ name: "grüße", data: "\ufeffпривет" }));
  assert.equal((await eventOf(client, "message", ({ name }) => name === "grüße")).text, "\ufeffпривет");
  assert.equal(await playUntil(client, () => client.values["grüße"]), 15);

  const data = Uint8Array.from({ length: 1023 }, (_, index) => index);
  client.send({ name: "b", data });
  const events = await playUntil(
    client,
    (all) => all.some(({ name, type }) => type === "message" && name === "b") && client.values.b && all,
  );
  assert.deepEqual(events.find(({ type }) => type === "message").data, data);
  const { name, value, erased } = events.find(({ type }) => type === "valueChanged");
  assert.deepEqual([name, value, erased], ["b", 1023, false]);
  assert.throws(() => client.send({ name: "bb", data }), /1024/);

  client.setInput({ aim: { x: 1, y: 0 }, buttons: ["fire"] });
  const ray = await eventOf(client, "rayShot");
  assert.deepEqual(
    [ray.shooter.player, ray.hit.kind, ray.to.x],
    [client.ownPlayerId, "edge", client.level.bounds.width],
  );
  client.setInput({ move: { x: -1, y: 0 } });
  const [touch] = await playUntil(client, () => client.contacts.length > 0 && client.contacts);
  assert.deepEqual([touch.phase, touch.b.kind, touch.solid, touch.normal.x], ["update", "edge", true, -1]);

  const other = await joinAs(t, server, { name: "bob" });
  await eventOf(client, "playerJoined", ({ player }) => player.name === "bob");
  other.leave();
  assert.equal((await eventOf(client, "playerLeft")).player.name, "bob");
  assert.deepEqual([other.ending.reason, other.send({ name: "late" })], ["left", false]);
});

test("the simulated conditions delay and lose packets", async (t) => {
  const client = await joinAs(t, await serve(t, "sandbox"), { conditions: { roundTrip: 200, jitter: 10 } });
  await playUntil(client, () => client.stats.snapshots > 20);
  assert.ok(client.stats.roundTrip > 180 && client.stats.lead > 180);
});

test("a client that is not updated keeps its seat and its events, and its controls rest", async (t) => {
  const server = await serve(t, "sandbox", ["--grace-seconds", "2"]);
  const client = await joinAs(t, server);
  client.setInput({ move: { x: 0.1, y: 0 } });
  await playUntil(client, () => client.ownBody?.velocity.x > 0);
  startBots(t, server, 1, ["--name", "late"]);
  await eventually("the body rests", () => client.ownBody.velocity.x === 0);
  await sleep(4000);
  client.update();
  assert.equal(client.state, "playing");
  assert.ok(
    client.events.some(({ type, player }) => type === "playerJoined" && player.name.startsWith("late")),
  );
  await playUntil(client, () => client.ownBody.velocity.x > 0);
});

test("a join that fails rejects with its reason", async (t) => {
  const server = await serve(t, "tanks");
  await assert.rejects(joinAs(t, server, { team: "green" }), (error) => {
    assert.ok(error instanceof JoinError);
    assert.equal(error.reason, "bad_request");
    assert.match(error.text, /green/);
    return true;
  });
  await assert.rejects(joinAs(t, server, { maxWorldBytes: 100 }), { reason: "world_too_large" });
  await assert.rejects(joinAs(t, server, { signal: AbortSignal.abort() }), { name: "AbortError" });
  await server.stop();
  await assert.rejects(joinAs(t, server), {
    reason: "cannot_connect",
    text: `cannot connect to ${server.address}`,
  });
});

test("a server that is not Tilewire's ends the join, or the join can be given up", async (t) => {
  const other = new WebSocketServer({ port: 7001 });
  t.after(() => other.close());
  const server = { address: "localhost:7001" };
  await assert.rejects(joinAs(t, server, { signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
  for (const answer of ["hello", Uint8Array.of(255, 255, 255)]) {
    other.once("connection", (socket) => socket.send(answer));
    await assert.rejects(joinAs(t, server), { reason: "protocol_error" });
  }
});

test("an address is a host, a host and a port, or a URL", async () => {
  const urls = {
    "example.com": "ws://example.com:7777/",
    "example.com:80": "ws://example.com:80/",
    ":8000": "ws://localhost:8000/",
    "[::1]:9": "ws://[::1]:9/",
    "https://example.com/game/": "wss://example.com:443/game/",
    "ws://example.com": "ws://example.com:80/",
  };
  for (const [address, url] of Object.entries(urls)) {
    const refusing = function (given) {
      throw new Error(given);
    };
    await assert.rejects(connect({ address, WebSocket: refusing }), { message: url });
  }
  for (const address of ["", "a b", "ftp://example.com", "example.com:99999"])
    await assert.rejects(connect({ address, WebSocket }), /is not HOST:PORT/);
});

test("a wrong argument or a call after closing throws an ordinary error", async (t) => {
  const server = await serve(t, "tanks");
  await assert.rejects(joinAs(t, server, { nmae: "ada" }), /cannot have "nmae"/);
  await assert.rejects(joinAs(t, server, { name: 7 }), /"name".*string/);
  await assert.rejects(joinAs(t, server, { name: "a\0b" }), /zero character/);
  await assert.rejects(joinAs(t, server, { transport: "quic" }), /"auto", "udp" or "tcp"/);
  await assert.rejects(joinAs(t, server, { transport: "udp" }), /needs WebRTC/);
  await assert.rejects(joinAs(t, server, { conditions: { loss: 5 } }), /loss from 0 to 1/);

  const client = await joinAs(t, server);
  assert.throws(() => client.setInput({ buttons: ["fier"] }), /fier.*fire/);
  assert.throws(() => client.setInput({ buttons: "fire" }), TypeError);
  assert.throws(() => client.setInput({ move: [1, 0] }), /"move" in the input must have the numbers x, y/);
  assert.throws(() => client.art.cellsIn(0, { x: 0, y: 0, w: 1, h: 1 }), /x, y, width, height/);
  assert.throws(() => client.setInput({ aim: { x: 1 } }), TypeError);
  assert.throws(() => client.send({ name: "a", data: { x: 1 } }), TypeError);
  client.setInput({ move: { x: NaN, y: Infinity } });
  await playUntil(client, () => client.stats.snapshots > 5);
  client.close();
  assert.throws(() => client.update(), /has been closed/);
  await eventually("the seat is free", async () => (await server.metric("tilewire_players")) === 0);
});

test("a recording plays, seeks, and is refused if it is not one", async (t) => {
  const folder = scratch(t);
  const server = await serve(t, "tanks", ["--record", folder]);
  await startBots(t, server, 2, ["--seconds", "4", "--match", "kept"]).ended;
  await server.stop("SIGTERM");
  const replay = await openReplay(readFileSync(join(folder, readdirSync(folder)[0])));
  assert.deepEqual([replay.match, replay.complete, replay.position], ["kept", true, 0]);
  assert.ok(replay.duration > 3000);

  replay.update(3000);
  assert.deepEqual([replay.events[0].type, replay.position, replay.ownBody], ["worldChanged", 3000, null]);
  assert.ok(replay.events.some(({ type, phase }) => type === "status" && phase === "playing"));
  const tanks = replay.bodies.filter(({ kind }) => kind === "tank");
  assert.equal(tanks.length, 2);
  replay.seek(0);
  replay.seek(3000);
  assert.deepEqual([replay.events, replay.bodies.filter(({ kind }) => kind === "tank")], [[], tanks]);
  await assert.rejects(openReplay(new Uint8Array(100)), /not a Tilewire recording/);
});

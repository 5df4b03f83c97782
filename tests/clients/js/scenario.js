// scenario.js ADDRESS RECORDING: uses the whole package, and prints the lines of ../scenario.txt.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, openReplay } from "@tilewire/client";
import { WebSocket } from "ws";

const [address, recording] = process.argv.slice(2);
const seen = new Set();

function say(...words) {
  console.log(words.map((each) => (typeof each === "boolean" ? Number(each) : each)).join(" "));
}

/** Each gives the words of its line, or nothing for an event that the scenario does not wait for. */
const lines = {
  worldChanged: () => ["world:", client.art.mapTitle],
  eventsMissed: () => ["events missed"],
  playerJoined: ({ player }) => ["player joined:", player.name],
  playerLeft: ({ player }) => ["player left:", player.name],
  announcement: ({ text }) => ["announcement:", text],
  contact: ({ a, b }) => ["contact:", a.kind, b.kind],
  message: ({ name, data }) => ["message:", name, data.length, data[1]],
  sound: ({ sound, position }) => ["sound:", sound, position.x, position.y],
  tileChanged: ({ cell, oldClass }) => ["tile changed:", cell.x, cell.y, oldClass],
  bodyRemoved: ({ body, position, why }) =>
    !body.player && ["body removed:", body.kind, position.x, position.y, why === "byMode"],
  valueChanged: ({ name, value, erased }) => ["value changed:", name, value, erased],
  status: ({ round, scores }) => scores[1] && ["status:", round, scores[1]],
  leaderboard: ({ name, title, time, entries: [best] }) =>
    best && ["leaderboard:", name, title, time, best.name, best.score],
  chatLine: ({ name, text, toTeam }) => ["chat:", name, text, toTeam],
  weaponFired: ({ weapon, heading }) => ["weapon fired:", weapon, heading.x > 0.9],
  rayShot: ({ shooter, weapon, hit }) => ["ray shot:", shooter.kind, weapon, hit === null],
};

async function playFrame() {
  await sleep(10);
  client.update();
  for (const event of client.events) {
    const words = lines[event.type](event);
    if (!words) continue;
    say(...words);
    seen.add(event.type);
  }
}

async function playUntil(...types) {
  while (!types.every((type) => seen.has(type))) await playFrame();
}

/** Another client tries to join, and then leaves. */
function visit(team) {
  return connect({ address, name: "Bo", team, WebSocket }).then(
    (other) => other.close(),
    (refusal) => say("refused:", refusal.reason),
  );
}

function readLevel({ level, ownPlayer: own, match }) {
  const { bounds } = level;
  const red = level.team("red");
  say("joined:", match, own.name, level.name(own.team), red, own.bot);
  const size = [bounds.width, bounds.height];
  say("level:", level.tickRate, ...size, level.hasChat, level.buttons[1], level.playerTeams.length);
  const corner = { x: 0, y: 0 };
  const cell = level.cellAt({ x: 2.5, y: 3.5 });
  const area = level.areaOf(cell);
  const blocked = [{ ...area, x: 0.5 }, area].map((each) => level.blocked(each, "hero", red));
  const wall = [level.classes(corner)[0], level.has(corner, "wall")];
  say("cells:", cell.x, cell.y, area.x, area.y, ...wall, ...blocked);
}

function readArt({ art }) {
  const [[sound], [control], [layer], [sky]] = [art.sounds, art.controls, art.layers, art.scenery];
  const hints = [art.hud[0].name, control.button, control.keys[0]];
  say(
    "art:",
    art.title,
    art.mapTitle,
    art.tilePixels.x,
    art.background,
    sound.name,
    sound.bytes.length,
    ...hints,
  );
  say("layer:", layer.name, layer.opacity, layer.parallax.x, sky.repeatX, sky.opacity);
  const tiles = art.tiles(0, art.cellsIn(0, { x: 0, y: 0, width: 40, height: 12 }));
  const frame = art.frame(tiles[41].picture.animation);
  const widths = [art.images[frame.image].width, frame.source.width];
  const [wall] = art.tileShape(0, { x: 0, y: 0 });
  say(
    "tiles:",
    tiles.length,
    tiles[41].tileClass,
    ...widths,
    wall.points.length,
    art.tileSurface("ice").grip,
  );
}

function readBodies({ art, ownBody: hero, joints: [rope], contacts: [contact] }) {
  const [swing, [nose], [outline]] = [art.swing(hero, 0), art.parts(hero), art.shape(hero)];
  const values = [hero.values.health, hero.values.motto, art.z(hero), art.firstValues(hero).health];
  const shapes = [swing.arc, swing.reach, outline.radius, nose.name, nose.sensor];
  say("hero:", hero.own, ...values, ...shapes, hero.sprite.source.width);
  const { tag, position, line } = client.body(rope.body);
  say(
    "lamp:",
    tag,
    position.x,
    position.y,
    line.x,
    line.y,
    rope.type === "rope",
    rope.anchor.x,
    rope.anchor.y,
  );
  say("touching:", contact.a.kind, contact.b.kind, contact.solid);
}

async function act() {
  client.send({ name: "show", data: Uint8Array.of(0, 255, 10) });
  client.chat("héllo 世界", true);
  client.setInput({ buttons: ["swing"] });
  await playUntil(...Object.keys(lines).filter((type) => type !== "eventsMissed" && type !== "playerLeft"));
  client.setInput({ move: { x: 1, y: 0 }, buttons: ["dash"] });
  while (client.ownBody.velocity.x <= 10) await playFrame();
  say("dashed:", client.stats.snapshots > 0);
  client.setInput({});
}

await visit("green");
const playerKey = "the key of the scenario";
const client = await connect({ address, name: "Zoë", team: "blue", playerKey, WebSocket });
await playUntil("contact");
readLevel(client);
readArt(client);
readBodies(client);
await act();
await visit("blue");
await playUntil("playerLeft");

seen.clear();
client.send({ name: "map", data: "cellar" });
await playUntil("worldChanged");
client.leave();
say("left:", client.ending.reason, client.send({ name: "late" }));

const replay = await openReplay(readFileSync(recording));
replay.seek(1000);
replay.update(500);
say("replay:", replay.match, replay.complete, replay.position / 1000, replay.bodies.length > 0);

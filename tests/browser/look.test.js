// How a game looks and sounds, through the JavaScript API.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "@tilewire/client";
import { WebSocket } from "ws";

import { eventually, scratch, serve } from "./support/programs.js";

/** The header of a GIF of 64 by 16 pixels, which is all that the SDK reads. */
const picture = "GIF89a\x40\0\x10\0........";
const sound = "RIFF....WAVEfmt ";

const files = {
  "sheet.gif": picture,
  "sky.gif": picture,
  "shot.wav": sound,
  "map.tmx": `<map orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="32"
      renderorder="leftDown" parallaxoriginx="32">
    <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
      <image source="sheet.gif" trans="ff00ff"/>
      <tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
      <tile id="3" type="king"/>
    </tileset>
    <imagelayer repeaty="1" opacity="0.5" tintcolor="#102030" parallaxx="0"><image source="sky.gif"/></imagelayer>
    <layer tintcolor="#80ff0000" parallaxy="2"><data encoding="csv">1,0,0,0,0,0,0,4</data></layer>
    <objectgroup name="top"><object gid="1" y="16"/></objectgroup>
  </map>`,
  "game.toml": `title = "Crypt"
    mode = "tanks"
    map = "map.tmx"
    overhead_layers = ["top"]
    teams = ["red", "blue"]
    player = "tank"
    buttons = ["fire"]
    hud = ["health", "match.blue_king"]
    controls = { fire = ["KeyF", "MouseLeft"] }
    sounds = { alarm = "shot.wav" }
    rules = { king_health = 99 }
    spawns = [{ at = [2, 1.5] }]
    tiles.king = {}
    [kinds.tank]
    circle = 0.4
    z = 2
    move = { type = "top-down" }
    weapons = [{ button = "fire", spawns = "shell", speed = 20, cooldown = 1 }]
    [kinds.shell]
    circle = 0.1
    contacts = ["king"]
    removed_by = ["king"]
    sounds = { spawn = "alarm" }`,
};

async function visit(t) {
  const server = await serve(t, join(scratch(t, files), "game.toml"));
  const client = await connect({ address: server.address, WebSocket, name: "ada", team: "red" });
  t.after(() => client.close());
  return { server, client };
}

test("the art has the game's title, HUD, controls, sounds and scenery", async (t) => {
  const { server, client } = await visit(t);
  const { art } = client;
  assert.deepEqual([art.title, (await (await fetch(`${server.url}game`)).json()).title], ["Crypt", "Crypt"]);
  assert.deepEqual(art.hud, [
    { name: "health", ofMatch: false },
    { name: "blue_king", ofMatch: true },
  ]);
  assert.deepEqual(art.controls, [{ button: "fire", keys: ["KeyF", "MouseLeft"] }]);
  assert.deepEqual(art.sounds, [{ name: "alarm", bytes: new TextEncoder().encode(sound) }]);
  assert.deepEqual(
    [art.tilePixels, art.parallaxOrigin, art.renderOrder],
    [{ x: 16, y: 32 }, { x: 2, y: 0 }, "leftDown"],
  );
  assert.deepEqual(
    art.images.map((image) => image.transparentColour),
    [0xff00ff, null],
  );
  assert.deepEqual([art.layers[0].tint, art.layers[0].parallax], [0x80ff0000, { x: 1, y: 2 }]);
  assert.deepEqual(art.scenery[0], {
    picture: {
      image: 1,
      source: { x: 0, y: 0, width: 64, height: 16 },
      area: { x: 0, y: 0, width: 4, height: 1 },
      angle: 0,
      flips: { diagonal: false, x: false, y: false },
      animation: 0,
    },
    opacity: 0.5,
    tint: 0xff102030,
    parallax: { x: 0, y: 1 },
    repeatX: false,
    repeatY: true,
    beforeLayer: 0,
    overhead: false,
  });
  assert.deepEqual([art.scenery[1].beforeLayer, art.scenery[1].overhead], [1, true]);
});

test("tiles and scenery show the current frame", async (t) => {
  const { client } = await visit(t);
  const { art } = client;
  const seen = new Set();
  await eventually("both frames have been shown", () => {
    client.update();
    const { image, source, animation } = art.tile(0, { x: 0, y: 0 }).picture;
    assert.deepEqual(art.frame(animation), { image, source });
    assert.deepEqual(art.scenery[1].picture.source, source);
    return seen.add(source.x).size === 2;
  });
  assert.deepEqual(seen, new Set([16, 32]));
  assert.throws(() => art.frame(4), /there is no animation 4/);
});

test("sounds and announcements are events", async (t) => {
  const { client } = await visit(t);
  const events = [];
  client.setInput({ buttons: ["fire"] });
  await eventually("the king's alarm sounds", () => {
    client.update();
    events.push(...client.events);
    return events.some(({ type, position }) => type === "sound" && position === null);
  });
  const shot = events.find(({ type }) => type === "sound");
  assert.deepEqual([shot.sound, shot.position], [0, { x: 2, y: 1.5 }]);
  assert.equal(events.find(({ type }) => type === "announcement").text, "ada hit the blue king");
  assert.equal(client.art.z(client.ownBody), 2);
});

// Serves the game in games/evening, which has two maps, bots, chat, questions and leaderboards.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";

import { root, scratch, serve } from "./programs.js";
import { layer, png, tileset } from "./tiled-maps.js";

export const floorColours = { green_hall: 0x2f6b45, blue_cellar: 0x2c4478 };

function mapFiles(name, width, height) {
  const floor = png(16, 16, (x, y) => (x === 0 && y === 0 ? 0x101018 : floorColours[name]));
  const map = {
    ...{ type: "map", orientation: "orthogonal", tilewidth: 16, tileheight: 16, width, height },
    layers: [layer(width, height, () => 1)],
    tilesets: [tileset(`${name}.png`, floor, 16, 16)],
  };
  return { [`${name}.png`]: floor, [`${name}.tmj`]: JSON.stringify(map) };
}

/** A WAV file of silence, with 8,000 samples of 8 bits a second. */
export function silence(seconds) {
  const file = Buffer.alloc(44 + 8000 * seconds, 128);
  file.write("RIFF....WAVEfmt ");
  file.write("1000000001000100401f0000401f000001000800", 16, "hex");
  file.write("data", 36);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(file.length - 44, 40);
  return file;
}

/** The server's `order` sends one of the orders in rules.lua to the first match. */
export async function serveEvening(t, flags = []) {
  const folder = scratch(t, {
    ...mapFiles("green_hall", 20, 12),
    ...mapFiles("blue_cellar", 36, 20),
    "hero.png": png(16, 16, (x, y) => (x > 10 && y % 8 === 4 ? 0x101018 : 0xe8c890)),
    "gong.wav": silence(90),
  });
  cpSync(join(root, "tests/browser/games/evening"), folder, { recursive: true });
  const server = await serve(t, folder, flags);
  const order = async (name, data = "") => {
    const body = JSON.stringify({ name, data });
    assert.equal((await server.admin("/v1/matches/match-1/messages", { method: "POST", body })).status, 202);
  };
  return Object.assign(server, { order });
}

// Serves the game in ../game, which has two maps, a controller in Lua, and chat.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";

import { silence } from "../../browser/support/evening.js";
import { root, scratch, serve } from "../../browser/support/programs.js";
import { layer, png, tileset } from "../../browser/support/tiled-maps.js";

const [floor, wall, ice] = [1, 2, 3];
const tiles = png(48, 16, (x) => x * 0x050505);

/** A room with walls round it, and two cells of animated ice in its top left corner. */
function room(width, height) {
  const gidAt = (x, y) => {
    if (x % (width - 1) === 0 || y % (height - 1) === 0) return wall;
    return y === 1 && x <= 2 ? ice : floor;
  };
  const animation = [ice, floor].map((gid) => ({ tileid: gid - 1, duration: 100 }));
  const classes = [
    { id: wall - 1, type: "wall" },
    { id: ice - 1, type: "ice", animation },
  ];
  return JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", tilewidth: 16, tileheight: 16, width, height },
    backgroundcolor: "#102030",
    layers: [
      { type: "imagelayer", name: "sky", image: "hero.png", repeatx: true, opacity: 0.25, visible: true },
      layer(width, height, gidAt, { name: "ground", opacity: 0.5 }),
    ],
    tilesets: [tileset("tiles.png", tiles, 16, 16, { tiles: classes })],
  });
}

/** The server's `order` sends a message to rules.lua. */
export async function serveMeeting(t, flags = []) {
  const folder = scratch(t, {
    "hall.tmj": room(40, 12),
    "cellar.tmj": room(20, 16),
    "tiles.png": tiles,
    "hero.png": png(16, 16, () => 0xe8c890),
    "gong.wav": silence(1),
  });
  cpSync(join(root, "tests/clients/game"), folder, { recursive: true });
  const server = await serve(t, folder, flags);
  const order = async (name, data) => {
    const body = JSON.stringify({ name, data });
    assert.equal((await server.admin("/v1/matches/match-1/messages", { method: "POST", body })).status, 202);
  };
  return Object.assign(server, { order });
}

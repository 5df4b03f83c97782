// The tiles of the dungeon's floors and walls. Each map has the same tiles, in colours of its own.
import { ink, noise, shade, Tileset } from "./canvas.js";
import { fire } from "./sprites.js";

/** @typedef {import("./canvas.js").Canvas} Canvas */
/** @typedef {{ floor: number[], brick: number[], top: number[], pit: number[], growth: number }} Colours */

const ice = [0x6fa9d1, 0x8cc6e6, 0xa9dcf2, 0xe6faff];

/** @type {(count: number, make: (index: number) => number) => number[]} */
const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * Draws a line along each side whose bit is set: 1 for the top, 2 for the right, 4 for the bottom and 8 for the left.
 * @type {(c: Canvas, sides: number, inset: number, colour: number) => void}
 */
function rim(c, sides, inset, colour) {
  if (sides & 1) c.rect(0, inset, 16, 1, colour);
  if (sides & 2) c.rect(15 - inset, 0, 1, 16, colour);
  if (sides & 4) c.rect(0, 15 - inset, 16, 1, colour);
  if (sides & 8) c.rect(inset, 0, 1, 16, colour);
}

/** @type {(c: Canvas, seed: number, count: number, colour: number) => void} */
function speckle(c, seed, count, colour) {
  for (let i = 0; i < count; i++)
    c.rect(1 + 13 * noise(seed, i), 1 + 13 * noise(i, seed, 7), 1 + (i % 2), 1, colour);
}

/** @type {(c: Canvas, ramp: number[], seed: number) => void} */
function bricks(c, ramp, seed) {
  for (let row = 0; row < 3; row++) {
    for (let x = row % 2 ? -4 : 0; x < 16; x += 8)
      c.slab(x, 5 * row, 8, 5, noise(seed, x, row) < 0.3 + 0.2 * row ? ramp.slice(0, 3) : ramp);
  }
  c.rect(0, 15, 16, 1, ink);
}

/**
 * Returns the tileset, and the ids of its tiles.
 * @param {string} name
 * @param {Colours} colours
 */
export function terrain(name, { floor, brick, top, pit, growth }) {
  const set = new Tileset(name, 16, 8);
  const wall = { type: "wall" };
  /** @type {(bank: boolean) => number} */
  const pitTile = (bank) =>
    set.add(
      (c, frame) => {
        c.each((x, y) => {
          const wave = Math.sin((y * Math.PI) / 4 + 1.5 * Math.sin(((x + 4 * frame) * Math.PI) / 8));
          c.dot(x, y, shade(pit, wave > 0.93 && (x + y) % 8 < 4 ? 1 : wave > 0.3 ? 0.5 : 0.3));
        });
        if (!bank) return;
        c.rect(0, 0, 16, 7, shade(pit, 0));
        for (const x of [0, 8]) c.slab(x, 0, 8, 5, brick.slice(0, 3));
      },
      { frames: 4, milliseconds: 280, type: "pit" },
    );
  return {
    set,
    floors: several(8, (i) =>
      set.add((c) => {
        c.slab(0, 0, 16, 16, floor);
        if (i === 5) for (const x of [0, 8]) for (const y of [0, 8]) c.slab(x, y, 8, 8, floor);
        if (i === 6) c.line([3, 1, 6, 6, 5, 9, 10, 14], shade(floor, 0));
        speckle(c, i, 3, shade(floor, i % 2 ? 0 : 0.7));
        if (i === 7) for (const seed of [11, 42, 77]) speckle(c, seed, 4, growth);
      }),
    ),
    /** By the sides that have an edge. */
    tops: several(16, (sides) =>
      set.add((c) => {
        c.rect(0, 0, 16, 16, shade(top, 0));
        speckle(c, sides, 5, shade(top, 0.3));
        [0.5, 0.5, 1].forEach((light, i) => rim(c, sides, 3 - i, shade(top, light)));
        rim(c, sides & ~4, 0, ink);
        rim(c, sides & 4, 0, shade(top, 1));
      }, wall),
    ),
    faces: several(4, (i) =>
      set.add((c) => {
        bricks(c, brick, i);
        if (i === 3) speckle(c, 3, 12, growth);
      }, wall),
    ),
    torch: set.add(
      (c, frame) => {
        bricks(c, brick, 0);
        c.rect(6, 8, 4, 2, ink);
        c.rect(7, 10, 2, 4, ink);
        c.ball(8 + ((frame % 3) - 1) / 2, 4.5, 2.6, 4.2 - (frame % 2), fire);
      },
      { ...wall, frames: 4 },
    ),
    pit: pitTile(false),
    bank: pitTile(true),
    ice: several(4, (i) =>
      set.add(
        (c) => {
          c.slab(0, 0, 16, 16, ice);
          if (i < 2) c.line([3 + 3 * i, 9 + 2 * i, 8 + 3 * i, 4 + 2 * i], shade(ice, 1));
          if (i < 3) c.line([4, 12, 7, 9], shade(ice, 0.7));
        },
        { type: "ice" },
      ),
    ),
    kerb: set.add(
      (c) => {
        c.slab(0, 0, 16, 16, brick.slice(0, 3));
        for (const x of [3, 10]) for (const y of [3, 10]) c.slab(x, y, 3, 3, brick);
      },
      { type: "kerb" },
    ),
    /** By the sides that have an edge. */
    carpets: several(16, (sides) =>
      set.add((c) => {
        c.rect(0, 0, 16, 16, 0x5e1c33);
        c.line([8, 4, 12, 8, 8, 12, 4, 8, 8, 4], 0x7a2740);
        rim(c, sides, 2, 0xb87f33);
        for (const inset of [0, 1]) rim(c, sides, inset, 0x421428);
      }),
    ),
    /** For a wall above, a wall to the left, and both. */
    shadows: several(3, (i) =>
      set.add((c) => {
        if (i !== 1) c.rect(0, 0, 16, 6, ink, 90);
        if (i !== 0) c.rect(0, 0, 4, 16, ink, 90);
      }),
    ),
    litter: [
      set.add((c) => {
        c.line([4, 11, 11, 6], 0xa3969a);
        for (const x of [3, 11]) c.rect(x, x === 3 ? 11 : 5, 2, 2, 0xbfb3ad);
      }),
      set.add((c) => {
        c.ball(8, 7, 3.6, 3.2, [0x85707a, 0xbfb3ad]);
        c.rect(6, 9, 4, 3, 0xa3969a);
        for (const x of [6, 9]) c.rect(x, 7, 1, 2, ink);
      }),
      set.add((c) => {
        for (const i of [0, 1, 2]) c.ball(4 + 4 * i, 5 + 7 * noise(i), 2, 1.6, brick);
      }),
    ],
  };
}

// The pictures of the dungeon's bodies. Whatever turns is seen from above, and faces right.
// game.toml names them by their place in a tileset, so add new ones at the end.
import { ink, Tileset } from "./canvas.js";

/** @typedef {import("./canvas.js").Canvas} Canvas */
/** @typedef {(canvas: Canvas, frame: number) => void} Drawing */

const steel = [0x4a5272, 0x7f8bab, 0xb9c5dc, 0xf2f6ff];
const iron = [0x23233a, 0x3d3f5c, 0x5d6285, 0x8a92b5];
const wood = [0x4d2b1e, 0x8a5330, 0xb87a43, 0xdba566];
const gold = [0x8f5416, 0xd9962b, 0xffd34e, 0xfff5b8];
const red = [0x6e1730, 0xb8293d, 0xf04f4a, 0xff9d7d];
const blue = [0x1c2f78, 0x2c5fc4, 0x4a9bf5, 0xa3dcff];
const green = [0x17502f, 0x2b8f3f, 0x62cf4f, 0xcdf78c];
const violet = [0x35194f, 0x64308a, 0x9a52bd, 0xd79aeb];
const bone = [0x85707a, 0xc2b0a8, 0xede0cf, 0xffffff];
const cyan = [0x14708f, 0x22bcd1, 0x86f7f0, 0xffffff];
export const fire = [0xb8293d, 0xf57a2c, 0xffd34e, 0xfffbe0];

const sides = [-1, 1];
/** @type {(frame: number) => number} Swings from 1 to -1 and back. Frame 1 is the pose at rest. */
const swing = (frame) => [1, 0, -1, 0][frame] ?? 0;

/** @type {(cloth: number[]) => Drawing} */
const hero = (cloth) => (c, frame) => {
  const step = swing(frame);
  for (const side of sides) c.ball(16 + 6 * side * step, 16 + 4 * side, 3.5, 2.2, wood);
  c.ball(10, 16 + step, 7, 8, cloth);
  for (const side of sides) c.line([9, 16 + 3 * side, 4, 16 + 4 * side + step], cloth[0] ?? ink);
  c.line([21, 24 - step / 2, 30, 22 - step], 0xf2f6ff, 2);
  c.line([22, 25 - step / 2, 29, 23 - step], 0x7f8bab);
  c.line([21, 21, 22, 27], 0xffd34e);
  c.rect(17, 8, 6, 3, 0xb87a43);
  c.rect(22, 8, 8, 3, 0x5d6285);
  c.rect(22, 8, 8, 1, 0xb9c5dc);
  for (const side of sides) c.ball(15.5 - side * step, 16 + 7 * side, 4.5, 3.6, cloth);
  c.ball(16.5, 16, 6.4, 6.4, [ink]);
  c.ball(16.5, 16, 5.5, 5.5, steel);
  c.line([19, 13, 20, 14, 20, 17, 19, 18], ink);
  c.ball(13.5, 16, 4.5, 1.7, cloth.slice(1));
};

/** @type {Drawing} */
function spider(c, frame) {
  for (const side of sides) {
    [-8, -3, 3, 8].forEach((reach, leg) => {
      const x = 17 + reach + 2 * side * swing(frame) * (leg % 2 ? 1 : -1);
      c.line(
        [17, 15.5, (17 + x) / 2 + reach / 4, 15.5 + 8 * side, x + reach / 3, 15.5 + 11 * side],
        0xd9962b,
      );
    });
    c.line([23, 15.5 + 2 * side, 26, 15.5 + side], 0xffffff);
  }
  c.ball(11, 16, 7, 6, red);
  c.line([7, 15.5, 13, 15.5], 0xffd34e, 2);
  c.line([10, 13, 10, 18], 0xffd34e);
  c.ball(20, 16, 4, 4, red.slice(0, 3));
  for (const y of [14, 17]) c.rect(21, y, 2, 1, 0xfff5b8);
}

/** @type {Drawing} */
function bat(c, frame) {
  const span = 10 + 3 * swing(frame);
  for (const side of sides) {
    const [wrist, tip] = [15.5 + 0.6 * span * side, 15.5 + span * side];
    for (let i = 0; i <= span; i++) {
      const front = 20 - Math.abs(i - 0.6 * span) * 0.6;
      c.line([11 + (i % 4) + i / 5, 15.5 + i * side, front, 15.5 + i * side], 0x9a52bd);
    }
    c.line([17, 15.5, 20, wrist, 17, tip], 0xd79aeb);
    c.line([20, 15.5 + 2 * side, 23, 15.5 + 3 * side], 0xd79aeb);
  }
  c.ball(16, 16, 6, 3, violet);
  for (const y of [14, 17]) c.dot(20, y, 0xffd34e);
}

/** @type {Drawing} */
function slime(c, frame) {
  const squash = swing(frame);
  c.ball(6 - squash, 19, 2.5, 2, green);
  c.ball(16, 16, 11 + squash, 11 - squash, green);
  c.ball(11, 19, 2, 2, green.slice(2));
  c.ball(13, 10, 2.5, 1.3, [0xffffff]);
  for (const side of sides) {
    c.ball(21 + squash, 16 + 4 * side, 3, 2.6, [0xffffff]);
    c.rect(22 + squash, 15 + 4 * side, 2, 2, ink);
  }
}

/** @type {Drawing} */
function eye(c, frame) {
  for (const y of [-6, -2, 2, 6]) {
    const wave = swing(frame) * (y % 3 ? 1.5 : -1.5);
    c.line([12, 16 + y, 7, 16 + y * 1.3 + wave, 3, 16 + y * 1.4 - wave], 0xb8293d, 2);
  }
  c.ball(17, 16, 9, 9, violet);
  c.ball(19, 16, 7, 7.5, bone);
  c.ball(22, 16, 3.6, 4.4, fire.slice(0, 3));
  c.rect(22, 14, 2, 4, ink);
}

/** @type {Drawing} */
function nest(c, frame) {
  for (let ray = 0; ray < 10; ray++)
    c.line([16, 16, 16 + 14 * Math.cos(ray * 0.63), 16 + 14 * Math.sin(ray * 0.63)], 0xc2b0a8);
  c.ball(16, 16, 12, 12, violet);
  for (let egg = 0; egg < 7; egg++) {
    const size = 3.6 + 0.5 * swing((frame + egg) % 4);
    c.ball(16 + 8.5 * Math.cos(egg * 0.9), 16 + 8.5 * Math.sin(egg * 0.9), size, size, bone);
  }
  c.ball(16, 16, 5, 5, [ink]);
  if (frame < 3) for (const x of [13, 17]) c.rect(x, 15, 2, 2, 0xf04f4a);
}

/** @type {Drawing} */
function key(c, frame) {
  const y = 15 + swing(frame);
  c.ball(9, y + 1, 5.5, 5.5, gold);
  c.rect(8, y - 1, 3, 4, 0, 0);
  c.slab(13, y - 1, 14, 4, gold);
  for (const x of [20, 24]) c.slab(x, y + 2, 3, 4, gold);
  if (frame === 0) c.rect(6, y - 3, 2, 2, 0xffffff);
}

/** @type {Drawing} */
function potion(c, frame) {
  const y = 18 + swing(frame) / 2;
  c.rect(14, y - 9, 4, 5, 0xb9c5dc);
  c.slab(13, y - 11, 6, 3, wood);
  c.ball(16, y, 6.5, 6.5, red);
  c.rect(15, y - 3, 2, 6, 0xffffff);
  c.rect(13, y - 1, 6, 2, 0xffffff);
}

/** @type {Drawing} */
function shells(c, frame) {
  [8, 14, 20].forEach((x, i) => {
    const y = frame === i ? 9 : 10;
    c.slab(x, y, 5, 9, blue);
    c.slab(x, y + 9, 5, 4, gold);
  });
}

/** @type {Drawing} */
function crate(c) {
  c.slab(2, 2, 28, 28, wood);
  c.rect(6, 6, 20, 20, 0x6b3e26);
  for (const x of [6, 11, 16, 21]) c.rect(x, 7, 4, 19, 0x8a5330);
  c.line([7, 24, 24, 7], 0xb87a43, 3);
  c.line([7, 7, 24, 24], 0xdba566, 3);
  for (const x of [2, 25]) for (const y of [2, 25]) c.slab(x, y, 5, 5, steel);
}

/** @type {Drawing} */
function door(c) {
  c.slab(0, 0, 32, 32, iron);
  for (let x = 2; x < 30; x += 7) c.slab(x, 2, 7, 29, wood);
  for (const y of [5, 24]) c.slab(1, y, 30, 3, steel);
  c.ball(16, 16, 7, 7, [ink]);
  c.ball(16, 16, 6, 6, gold);
  c.rect(14, 12, 4, 4, ink);
  c.rect(15, 16, 2, 4, ink);
}

/** @type {Drawing} */
function gate(c) {
  c.rect(0, 0, 32, 32, ink, 150);
  for (const y of [7, 21]) c.slab(0, y, 32, 3, iron);
  for (let x = 2; x < 30; x += 6) c.slab(x, 1, 4, 30, steel);
  c.slab(0, 0, 32, 3, iron);
}

/** @type {Drawing} */
function stairs(c) {
  c.slab(0, 0, 32, 32, gold);
  c.rect(2, 2, 28, 28, ink);
  [0xb9c5dc, 0x7f8bab, 0x5d6285, 0x3d3f5c, 0x23233a].forEach((colour, i) =>
    c.rect(3 + i, 3 + 5 * i, 26 - 2 * i, 4, colour),
  );
}

/** @type {(light: number) => Drawing} */
const plate = (light) => (c, frame) => {
  const colour = frame < 2 ? light : 0xfff5b8;
  c.slab(0, 0, 32, 32, iron);
  c.line([3, 3, 28, 3, 28, 28, 3, 28, 3, 3], colour);
  c.line([9, 9, 22, 22], colour, 2);
  c.line([9, 22, 22, 9], colour, 2);
};

/** @type {Drawing} */
function sunkCrate(c, frame) {
  plate(0x62cf4f)(c, frame);
  c.slab(4, 4, 24, 24, [ink, 0x4d2b1e, 0x6b3e26]);
  c.line([10, 16, 14, 20, 22, 11], 0x62cf4f, 2);
}

/** @type {Drawing} */
function fireball(c, frame) {
  for (const i of [3, 2, 1])
    c.ball(16 - 3 * i, 16 + (swing(frame) * i) / 3, 5 - i, 4.5 - i, fire.slice(0, 2));
  c.ball(16, 16, 5, 5, fire);
}

/** @type {Drawing} */
function brazier(c, frame) {
  c.slab(3, 20, 26, 11, iron);
  c.slab(11, 16, 10, 10, steel);
  c.ball(16, 15, 11, 5.5, gold.slice(0, 3));
  c.ball(16, 14, 8.5, 3, [0x6e1730]);
  for (const side of sides) c.ball(16 + 4 * side, 11 + side * swing(frame), 3, 4.5, fire.slice(0, 3));
  c.ball(16 + swing(frame), 9, 4, 7 - (frame % 2), fire);
}

/** @type {(shell: number[]) => Drawing} A giant beetle, whose soft tail glows. */
const boss = (shell) => (c, frame) => {
  const step = swing(frame);
  for (const side of sides) {
    [-16, -2, 12].forEach((x, leg) => {
      const foot = 48 + x * 1.5 + 4 * side * step * (leg % 2 ? 1 : -1);
      const points = [48 + x, 48, (48 + x + foot) / 2 + 3, 48 + 32 * side, foot, 48 + 40 * side];
      c.line(points, 0x5d6285, 4);
      c.line(points, 0xb9c5dc);
    });
    const jaw = [74, 48 + 8 * side, 84, 48 + (14 + step) * side, 91, 48 + (6 + 2 * step) * side];
    c.line(jaw, 0xc2b0a8, 5);
    c.line(jaw, 0xffffff, 2);
  }
  c.ball(17, 48, 13 + step, 13 + step, cyan);
  c.ball(46, 48, 25, 28, [ink]);
  for (const side of sides) c.ball(46, 48 + 12 * side, 23, 15, shell);
  c.line([24, 47.5, 66, 47.5], ink, 2);
  c.ball(72, 48, 9, 11, iron);
  c.ball(61, 48, 11, 21, [ink]);
  c.ball(61, 48, 10, 20, gold.slice(0, 3));
  c.ball(61, 48, 7.5, 17, shell);
  for (const side of sides) {
    c.ball(76, 48 + 5 * side, 2.5, 2.5, fire);
    for (const [x = 0, y = 0] of [
      [33, 11],
      [42, 19],
      [45, 8],
    ]) {
      c.ball(x, 48 + y * side, 3.8, 3.8, [ink]);
      c.ball(x, 48 + y * side, 3, 3, bone);
    }
  }
};

/** @type {(draw: Drawing) => Drawing} */
const outlined = (draw) => (c, frame) => {
  draw(c, frame);
  c.outline();
};

/** Each row of this tileset is one animation. */
export const sprites = new Tileset("sprites", 32, 4);
const heroes = [blue, red, green, gold].map(hero);
for (const draw of [...heroes, spider, bat, slime, eye, nest, key, potion, shells, fireball])
  sprites.add(outlined(draw), { frames: 4 });
sprites.add(plate(0xffd34e), { frames: 4, milliseconds: 250 });
export const brazierTile = sprites.add(outlined(brazier), { frames: 4 });
for (const draw of [sunkCrate, outlined(crate), door, gate, stairs]) sprites.add(draw);
sprites.add((c) => {
  c.line([9, 15.5, 15, 15.5], 0xf57a2c, 2);
  c.ball(16, 16, 2.5, 2, gold.slice(2));
});

export const large = new Tileset("large", 96, 4);
for (const shell of [violet, red]) large.add(outlined(boss(shell)), { frames: 4, milliseconds: 150 });
/** The light of a flame, in rings. */
export const glowTile = large.add(
  (c, frame) =>
    c.each((x, y) => {
      const ring = Math.ceil((46 - 2 * frame - Math.hypot(x - 47.5, y - 47.5)) / 9);
      if (ring > 0) c.dot(x, y, 0xffa845, 10 * ring);
    }),
  { frames: 2, milliseconds: 260 },
);

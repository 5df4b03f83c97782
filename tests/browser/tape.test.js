// WebAssembly predicts as native code does. Both are played the same tape of a match in virtual time, at 150 ms
// with 20 ms of jitter and 5% loss.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { build, root, workshop } from "./support/programs.js";
import { correctedOnTape } from "./support/tape.js";

const inWasm = (t, game, seconds, rivals) =>
  correctedOnTape(t, [process.execPath, join(build, "wasm/bin/play-tape.cjs")], game, seconds, rivals);

for (const game of ["tanks", "flags", "sandbox"]) {
  for (const rivals of [0, 7]) {
    test(`in ${game} with ${rivals} rivals, WebAssembly is corrected within half a point of native code`, (t) => {
      const [ofNative, ofWasm] = inWasm(t, game, 120, rivals);
      assert.ok(Math.abs(ofNative - ofWasm) <= 0.5);
    });
  }
}

test("a dash in Lua is corrected in under 0.2% of snapshots, natively and in WebAssembly", (t) => {
  for (const percent of inWasm(t, join(root, "tests/browser/games/dash/game.toml"), 300, 0))
    assert.ok(percent < 0.2);
});

test("among joints, parts and surfaces, WebAssembly is corrected within half a point of native code", (t) => {
  const [ofNative, ofWasm] = inWasm(t, workshop, 120, 3);
  assert.ok(Math.abs(ofNative - ofWasm) <= 0.5);
});

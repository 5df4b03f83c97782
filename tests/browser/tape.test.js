// WebAssembly predicts as native code does. Both are played the same tape of a match in virtual time, at 150 ms
// with 20 ms of jitter and 5% loss.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, root, scratch, workshop } from "./support/programs.js";

function correctedPercent(report) {
  const [mispredictions, predictions] = /^(\d+) of (\d+)/.exec(report).slice(1).map(Number);
  assert.ok(predictions > 1000, report);
  return (100 * mispredictions) / predictions;
}

/** Returns the percentage of corrected snapshots for native code, and for WebAssembly. */
function correctedOnTape(t, game, seconds, rivals) {
  const tape = join(scratch(t), "tape");
  const native = execFileSync(join(build, "bin/tilewire-trial"), [
    "tape",
    game,
    `${seconds}`,
    tape,
    `${rivals}`,
  ]);
  const input = openSync(tape);
  const wasm = execFileSync(process.execPath, [join(build, "wasm/bin/play-tape.cjs")], { stdio: [input] });
  closeSync(input);
  const [ofNative, ofWasm] = [native, wasm].map(String).map(correctedPercent);
  t.diagnostic(`native ${ofNative.toFixed(2)}%, WebAssembly ${ofWasm.toFixed(2)}%`);
  return [ofNative, ofWasm];
}

for (const game of ["tanks", "flags", "sandbox"]) {
  for (const rivals of [0, 7]) {
    test(`in ${game} with ${rivals} rivals, WebAssembly is corrected within half a point of native code`, (t) => {
      const [ofNative, ofWasm] = correctedOnTape(t, game, 120, rivals);
      assert.ok(Math.abs(ofNative - ofWasm) <= 0.5);
    });
  }
}

test("a dash in Lua is corrected in under 0.2% of snapshots, natively and in WebAssembly", (t) => {
  for (const percent of correctedOnTape(t, join(root, "tests/browser/games/dash/game.toml"), 300, 0))
    assert.ok(percent < 0.2);
});

test("among joints, parts and surfaces, WebAssembly is corrected within half a point of native code", (t) => {
  const [ofNative, ofWasm] = correctedOnTape(t, workshop, 120, 3);
  assert.ok(Math.abs(ofNative - ofWasm) <= 0.5);
});

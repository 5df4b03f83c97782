// WebAssembly predicts as native code does. Both are played the same tape of a match in virtual time, at 150 ms
// with 20 ms of jitter and 5% loss.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, scratch } from "./support/programs.js";

function correctedPercent(report) {
  const [mispredictions, predictions] = /^(\d+) of (\d+)/.exec(report).slice(1).map(Number);
  assert.ok(predictions > 1000, report);
  return (100 * mispredictions) / predictions;
}

for (const game of ["tanks", "flags", "sandbox"]) {
  for (const rivals of [0, 7]) {
    test(`in ${game} with ${rivals} rivals, WebAssembly is corrected within half a point of native code`, (t) => {
      const tape = join(scratch(t), "tape");
      const native = execFileSync(join(build, "bin/tilewire-trial"), [
        "tape",
        game,
        "120",
        tape,
        `${rivals}`,
      ]);
      const input = openSync(tape);
      const wasm = execFileSync(process.execPath, [join(build, "wasm/bin/play-tape.cjs")], {
        stdio: [input],
      });
      closeSync(input);
      const [ofNative, ofWasm] = [native, wasm].map(String).map(correctedPercent);
      t.diagnostic(`native ${ofNative.toFixed(2)}%, WebAssembly ${ofWasm.toFixed(2)}%`);
      assert.ok(Math.abs(ofNative - ofWasm) <= 0.5);
    });
  }
}

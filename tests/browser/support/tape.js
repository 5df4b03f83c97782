// Plays one tape of a match in virtual time to native code, and to another build of the client.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { build, scratch } from "./programs.js";

function correctedPercent(report) {
  const [mispredictions, predictions] = /^(\d+) of (\d+)/.exec(report).slice(1).map(Number);
  assert.ok(predictions > 1000, report);
  return (100 * mispredictions) / predictions;
}

/** Returns the percentage of corrected snapshots for native code, and for the `play-tape` that this command runs. */
export function correctedOnTape(t, [program, ...words], game, seconds, rivals) {
  const tape = join(scratch(t), "tape");
  const making = ["tape", game, `${seconds}`, tape, `${rivals}`];
  const reports = [
    execFileSync(join(build, "bin/tilewire-trial"), making),
    execFileSync(program, [...words, tape]),
  ];
  const [ofNative, ofOther] = reports.map(String).map(correctedPercent);
  t.diagnostic(`native ${ofNative.toFixed(2)}%, the other ${ofOther.toFixed(2)}%`);
  return [ofNative, ofOther];
}

// The two checks that the clients of every language and platform must pass.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { launch, open, until } from "../../browser/support/browser.js";
import { eventually, root } from "../../browser/support/programs.js";
import { commands, launchCommand, linesOf, recording, succeed } from "./languages.js";
import { serveMeeting } from "./meeting.js";

/** The scenario calls every function of the C API, and prints what it reads. */
export async function checkScenario(t, command, options = {}) {
  const server = await serveMeeting(t);
  const printed = await succeed(t, [...command, server.address, recording], options);
  assert.deepEqual(linesOf(printed), linesOf(readFileSync(join(root, "tests/clients/scenario.txt"), "utf8")));
}

async function browserGuest(t, server) {
  const page = await open(t, await launch(t), server.url);
  await until(page, () => "printed" in window);
  return () => page.evaluate(() => window.printed);
}

/**
 * Puts a guest of each language, and a browser, into one match. A guest dashes about, and prints what it sees. At
 * each announcement it repeats that in the chat.
 */
export async function checkOneMatch(t, languages) {
  const server = await serveMeeting(t, ["--web", join(root, "tests/clients/js/page")]);
  const outputs = new Map([["Browser", await browserGuest(t, server)]]);
  for (const name of languages) {
    const guest = launchCommand(t, [...commands[name]("guest"), server.address, name]);
    outputs.set(name, () => guest.out + guest.err);
  }
  const names = [...outputs.keys()];

  async function allPrint(wanted) {
    for (const [name, output] of outputs) {
      const lacking = async () => {
        const printed = linesOf(await output());
        return wanted.filter((line) => !printed.includes(line));
      };
      await eventually("", async () => (await lacking()).length === 0).catch(async () =>
        assert.fail(`${name} has not printed ${await lacking()}:\n${await output()}`),
      );
    }
  }

  for (const map of ["hall", "cellar"]) {
    if (map !== "hall") await server.order("map", map);
    await allPrint([`${map}: on udp`, `${map}: dashed`, ...names.map((name) => `${map}: ${name} moves`)]);
    await server.order("announce", `now in ${map}`);
    await allPrint([
      `${map}: rug touches hero`,
      ...names.map((name) => `${map}: ${name} says now in ${map}`),
    ]);
  }
  assert.equal(await server.metric("tilewire_players"), names.length);
}

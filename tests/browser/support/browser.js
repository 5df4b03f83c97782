// Starts a real browser for a test. It is found on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import puppeteer from "puppeteer-core";

import { eventually, start } from "./programs.js";

const programs = { Chromium: "chromium", Firefox: "firefox-esr" };

/** Puppeteer would otherwise keep hidden tabs running at full speed, as no user's browser does. */
const unthrottlingFlags = [
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
];

export async function launch(t, name = "Chromium", options = {}) {
  const executablePath = execFileSync("which", [programs[name]], { encoding: "utf8" }).trim();
  const args = ["--disable-quic", "--disable-component-update", "--enable-unsafe-swiftshader"];
  if (process.getuid() === 0) args.push("--no-sandbox");
  const browser = await puppeteer.launch({
    executablePath,
    ...(name === "Firefox" ? { browser: "firefox" } : { args, ignoreDefaultArgs: unthrottlingFlags }),
    ...options,
  });
  t.after(() => browser.close());
  return browser;
}

/** Starts an X display that is only in memory, and returns its name. */
export async function startDisplay(t) {
  const display = start(t, "Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24"], {
    killSignal: "SIGTERM",
  });
  await eventually("the display is ready", () => display.out.includes("\n"));
  return `:${display.out.trim()}`;
}

/** Opens a page. The test fails if a script on it throws. */
export async function open(t, browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(url);
  return page;
}

/** Waits until a function returns true in the page, and returns its result. */
export function until(page, ask, ...values) {
  return eventually(`the page has ${ask}`, () => page.evaluate(ask, ...values));
}

/** Saves a picture of the page, if TILEWIRE_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  const folder = process.env.TILEWIRE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

// Uses the web player as a person does.
import assert from "node:assert/strict";
import { join } from "node:path";

import { until } from "./browser.js";
import { root } from "./programs.js";

export const shapesGame = join(root, "tests/browser/games/shapes.toml");

const phone = { deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const screens = {
  laptop: { width: 1280, height: 720 },
  upright: { ...phone, width: 390, height: 844 },
  sideways: { ...phone, width: 844, height: 390 },
  /** Without a graphics card, a frame takes as long as it has pixels. */
  small: { width: 640, height: 400 },
};

/**
 * Opens the page as a new visitor, in a window of its own. The test fails if a script throws, or does what the
 * content security policy forbids. `prepare` runs in the page before its own scripts.
 */
export async function visit(t, browser, url, { screen = screens.small, prepare } = {}) {
  const page = await (await browser.createBrowserContext()).newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && errors.push(line.text()));
  t.after(() => assert.deepEqual(errors, []));
  await page.setViewport(screen);
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(url);
  return page;
}

/** Finds a control by the role and the name that a screen reader gives it. */
export function control(page, role, name) {
  return page.locator(`::-p-aria([role="${role}"][name="${name}"])`).setTimeout(60_000);
}

export function press(page, name) {
  return control(page, "button", name).click();
}

/** Waits until this text can be seen in the element. */
export function shows(page, selector, text) {
  return until(
    page,
    (where, wanted) => {
      const element = document.querySelector(where);
      return element?.checkVisibility() && element.innerText.includes(wanted);
    },
    selector,
    text,
  );
}

/** Waits until the player has a body that can move. */
export function inPlay(page) {
  return until(
    page,
    () => window.tilewire?.client?.ownBody && window.tilewire.client.status.phase === "playing",
  );
}

/** Drops a file on the page. */
export async function drop(page, file) {
  const session = await page.createCDPSession();
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
}

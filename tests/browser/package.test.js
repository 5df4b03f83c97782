// The package as a user gets it: packed, and installed in a new project outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, open, screenshot, until } from "./support/browser.js";
import { eventually, host, root, scratch, serve, start } from "./support/programs.js";

function run(folder, program, ...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

function tool(name) {
  return join(root, "node_modules/.bin", name);
}

/** Installs the tarball. The tests have no network, so the other packages are links to the checkout's. */
function newProject(t, files, ...others) {
  const project = scratch(t, { "package.json": '{ "type": "module" }', ...files });
  const tarball = run(project, "npm", "pack", "--silent", join(root, "client-sdk/js")).trim();
  run(project, "npm", "install", "--offline", "--no-audit", `./${tarball}`);
  for (const name of others)
    symlinkSync(join(root, "node_modules", name), join(project, "node_modules", name));
  return project;
}

test("the SDK is at most 450 kB gzipped, and depends on no package", (t) => {
  const read = (file) => readFileSync(join(root, "client-sdk/js", file));
  const bytes = gzipSync(read("dist/tilewire.js")).length + gzipSync(read("dist/tilewire.wasm")).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 450_000);
  assert.equal(JSON.parse(read("package.json")).dependencies, undefined);
});

test("a Node program joins a match with it, and then exits by itself", async (t) => {
  const server = await serve(t, "tanks");
  const bot = `
    import { connect } from "@tilewire/client";
    import { WebSocket } from "ws";
    const client = await connect({ address: "${server.address}", name: "ada", WebSocket });
    console.log(client.ownPlayer.name, client.state);
    client.leave();`;
  assert.equal(run(newProject(t, { "bot.js": bot }, "ws"), process.execPath, "bot.js"), "ada playing\n");
});

test("its types accept a right program and refuse a wrong one", (t) => {
  const program = (field) => `
    import { connect } from "@tilewire/client";
    const client = await connect({ conditions: { roundTrip: 100 } });
    for (const event of client.events) if (event.type === "contact") console.log(event.${field}.x, client.art.layers);`;
  const project = newProject(t, { "right.ts": program("point"), "wrong.ts": program("heading") });
  const check = (file) => run(project, tool("tsc"), "--strict", "--noEmit", "--module", "nodenext", file);
  check("right.ts");
  assert.throws(() => check("wrong.ts"), { stdout: /'heading' does not exist/ });
});

test("it works on Vite's development server", async (t) => {
  const server = await serve(t, "tanks");
  const script = `import { connect } from "@tilewire/client";
    window.client = await connect({ address: "${server.address}" });`;
  const project = newProject(t, {
    "index.html": '<script type="module" src="main.js"></script>',
    "main.js": script,
  });
  const vite = start(t, tool("vite"), ["--host", host, "--port", "5173"], { cwd: project });
  await eventually("Vite listens", () => vite.out.includes("5173"));
  const page = await open(t, await launch(t), `http://${host}:5173/`);
  await until(page, () => window.client?.stats.transport === "udp");
});

test("the Phaser example builds with Vite, and plays", async (t) => {
  const project = newProject(t, {}, "phaser");
  for (const file of ["index.html", "main.js"])
    cpSync(join(root, "examples/phaser", file), join(project, file));
  run(project, tool("vite"), "build");
  const server = await serve(t, "tanks", ["--web", join(project, "dist")]);
  const page = await open(t, await launch(t), server.url);
  await until(page, () => window.client?.status.phase === "playing" && window.client.ownBody);
  const [start, height] = await page.evaluate(() => [
    window.client.ownBody.serverPosition.y,
    window.client.level.bounds.height,
  ]);
  const towardsMiddle = Math.sign(height / 2 - start);
  await page.keyboard.down(towardsMiddle > 0 ? "ArrowDown" : "ArrowUp");
  await until(
    page,
    (y, sign) => (window.client.ownBody.serverPosition.y - y) * sign > 0.5,
    start,
    towardsMiddle,
  );
  await page.keyboard.down("Space");
  await until(page, () => window.client.bodies.some(({ kind }) => kind === "shell"));
  await screenshot(page, "phaser");
});

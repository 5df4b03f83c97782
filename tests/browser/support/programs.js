// Starts the built programs for a test, and stops them when it ends. `t` is the test's context.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const root = resolve(import.meta.dirname, "../../..");
export const build = process.env.TILEWIRE_BUILD_DIR ?? join(root, "build");
/** A game with one of each surface, joint and part. */
export const workshop = join(root, "tests/fixtures/workshop/game.toml");
/** The address that isolated.sh gives to this machine. It is not loopback. */
export const host = "10.77.0.1";

/** Asks until the answer is true, and returns it. It fails after `seconds`. */
export async function eventually(what, ask, seconds = 60) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(25)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting until ${what}`);
}

/** Runs a function outside a test, with a context like a test's. */
export async function withCleanUp(run) {
  const cleanUps = [];
  try {
    return await run({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** Makes a temporary folder with these files. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tilewire-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Copies a game. `top` goes before its keys, and `round` takes the place of its `[round]`. Returns the new file. */
export function gameWith(t, game, { top = "", round = "" }) {
  const folder = scratch(t);
  cpSync(dirname(resolve(root, game)), folder, { recursive: true });
  const file = join(folder, basename(game));
  const text = readFileSync(file, "utf8");
  writeFileSync(file, `${top}\n${round ? text.replace(/^\[round\][^[]*/m, "") : text}\n${round}`);
  return file;
}

/** Makes a game whose world has about this many bytes, and returns its file. */
export function gameOfSize(t, bytes) {
  const toml = 'size = [8, 8]\nplayer = "hero"\nkinds.hero.circle = 0.5\nsounds.noise = "noise.wav"';
  const noise = Buffer.concat([Buffer.from("RIFF....WAVE"), randomBytes(bytes)]);
  return join(scratch(t, { "game.toml": toml, "noise.wav": noise }), "game.toml");
}

/** A program whose name starts with "tilewire" is one of the built ones. */
export function start(t, program, words, options = {}) {
  const child = spawn(program.startsWith("tilewire") ? join(build, "bin", program) : program, words, options);
  const running = { pid: child.pid, out: "", err: "", ended: once(child, "close") };
  child.stdout.on("data", (text) => (running.out += text));
  child.stderr.on("data", (text) => (running.err += text));
  running.stop = async (signal = "SIGKILL") => {
    child.kill(signal);
    await running.ended;
  };
  t.after(() => running.stop(options.killSignal));
  return running;
}

/** Serves a game on a free port, unless the flags name one. The seed is 1, unless TILEWIRE_SEED is set. */
export async function serve(t, game, flags = [], program = "tilewire-server", command = "serve") {
  const listen = flags.includes("--listen") ? [] : ["--listen", ":0"];
  const env = { TILEWIRE_SEED: "1", ...process.env };
  const server = start(t, program, [command, game, "--admin", "127.0.0.1:0", ...listen, ...flags], { env });
  let ended = false;
  void server.ended.then(() => (ended = true));
  await eventually("the server listens", () => ended || server.out.includes("\n"));
  if (ended) throw new Error(server.err);
  const { port, admin_port: adminPort } = JSON.parse(server.out.split("\n")[0]);
  return Object.assign(server, {
    port,
    address: `${host}:${port}`,
    url: `http://${host}:${port}/`,
    admin: (path, options) => fetch(`http://127.0.0.1:${adminPort}${path}`, options),
    /** The value of one line of the metrics, such as `tilewire_players`. */
    async metric(name) {
      const lines = (await (await server.admin("/metrics")).text()).split("\n");
      const line = lines.find((each) => each.startsWith(`${name} `));
      if (!line) throw new Error(`there is no metric ${name}`);
      return Number(line.slice(name.length));
    },
  });
}

/** Runs `dev` on a new folder with these files. `save` writes one of them. */
export async function develop(t, files, flags = []) {
  const folder = scratch(t, files);
  const server = await serve(t, folder, flags, "tilewire-server", "dev");
  return Object.assign(server, { save: (name, text) => writeFileSync(join(folder, name), text) });
}

export function startBots(t, server, count, flags = []) {
  return start(t, "tilewire-bot", ["--connect", `127.0.0.1:${server.port}`, "--count", `${count}`, ...flags]);
}

// The client for Windows, under Wine. `./dev test-windows` builds it, and runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { dropPackets } from "../browser/support/firewall.js";
import { build, host, root, scratch, serve, workshop } from "../browser/support/programs.js";
import { correctedOnTape } from "../browser/support/tape.js";
import { checkOneMatch, checkScenario } from "../clients/support/checks.js";
import { commands, csharpFolder, environment, launchCommand, succeed } from "../clients/support/languages.js";

// The tests have a Windows of their own, whose server stays until they end.
const prefix = mkdtempSync(join(tmpdir(), "tilewire-wine-"));
const wine = { WINEPREFIX: prefix, WINEDEBUG: "-all", LC_ALL: "C.UTF-8" };
for (const variables of [process.env, environment]) Object.assign(variables, wine);
execFileSync("wineserver", ["--persistent"], { stdio: "ignore" });
// Without these two libraries, Wine does not offer to download its own .NET and browser.
execFileSync("env", ["WINEDLLOVERRIDES=mscoree=;mshtml=", "wine", "wineboot", "--init"], { stdio: "ignore" });
after(() => {
  execFileSync("wineserver", ["--kill"]);
  execFileSync("wineserver", ["--wait"]);
  rmSync(prefix, { recursive: true });
});

const built = (name) => join(build, "windows/bin", name);
/** Runs Python or .NET. Node gives a program sockets as its standard streams, which Windows has no place for. */
function withPipes(tool, ...words) {
  const program = join(process.env.TILEWIRE_WINDOWS_TOOLS, tool);
  return ["bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "-", program, ...words];
}
const bot = (...flags) => ["wine", built("tilewire-bot.exe"), "--json", ...flags];

test("tilewire.dll exports the C API and nothing else, and both programs need only Windows", () => {
  const headers = (file) =>
    execFileSync("x86_64-w64-mingw32-objdump", ["-p", built(file)], { maxBuffer: 1e8 });
  const matches = (text, pattern) => [...String(text).matchAll(pattern)].map(([, name]) => name).sort();
  const header = readFileSync(join(root, "client-sdk/c/include/tilewire/tilewire.h"));
  assert.deepEqual(
    matches(headers("tilewire.dll"), /^\t\[ *\d+\] (?:\+base\[ *\d+\] +\w{4} )?(\w+)$/gm),
    matches(header, /^TW_API .*?\b(tw_\w+)\(/gm),
  );
  for (const file of ["tilewire.dll", "tilewire-bot.exe"]) {
    for (const name of matches(headers(file), /DLL Name: (\w+)/g))
      assert.match(name, /^(advapi32|bcrypt|crypt32|kernel32|msvcrt|mswsock|user32|winmm|ws2_32)$/i);
  }
});

test("the tests of the client's parts pass", async (t) => {
  t.diagnostic(/\d+ tests?\.\s*$/.exec(await succeed(t, ["wine", built("tilewire-tests.exe")]))[0].trim());
});

test("the scenario runs in C", (t) => checkScenario(t, commands.Windows("scenario")));

test("the scenario runs in Python for Windows, from the wheel", (t) => {
  const packages = join(build, "windows/packages");
  const wheel = readdirSync(packages).find((name) => name.endsWith(".whl"));
  const folder = scratch(t);
  execFileSync("python3", ["-m", "zipfile", "--extract", join(packages, wheel), folder]);
  const env = { ...environment, PYTHONPATH: `Z:${folder}`, TILEWIRE_LIBRARY: "" };
  return checkScenario(t, withPipes("python.exe", commands.Python("scenario")[1]), { env });
});

test("the scenario runs in .NET for Windows", (t) => {
  const folder = scratch(t);
  cpSync(csharpFolder, folder, { recursive: true });
  cpSync(built("tilewire.dll"), join(folder, "tilewire.dll"));
  return checkScenario(t, withPipes("dotnet/dotnet.exe", `Z:${folder}/Tilewire.Tests.dll`, "scenario"));
});

test("C, C++, C#, Python, a browser and Windows share a match, on datagrams and across two maps", (t) =>
  checkOneMatch(t, ["C", "C++", "C#", "Python", "Windows"]));

for (const [game, rivals] of [
  ["tanks", 7],
  ["flags", 7],
  [workshop, 3],
  [join(root, "tests/browser/games/dash/game.toml"), 0],
]) {
  test(`on a tape of ${game.replace(root, "")}, it is corrected within half a point of Linux`, (t) => {
    const [ofLinux, ofWindows] = correctedOnTape(t, ["wine", built("play-tape.exe")], game, 120, rivals);
    assert.ok(Math.abs(ofLinux - ofWindows) <= 0.5);
  });
}

test("bots play on UDP, by a host name, and on TCP while UDP is blocked", async (t) => {
  const server = await serve(t, "tanks");
  const play = async (address) => {
    const flags = ["--connect", address, "--count", "4", "--brain", "play", "--seconds", "3"];
    const { joined, dropped, udp, tcp } = JSON.parse(await succeed(t, bot(...flags)));
    return [joined, dropped, udp, tcp];
  };
  assert.deepEqual(await play(`localhost:${server.port}`), [4, 0, 4, 0]);
  dropPackets(t, ["udp"], server.port);
  assert.deepEqual(await play(server.address), [4, 0, 0, 4]);
});

test("a port where nothing listens gives a message", async (t) => {
  const refused = launchCommand(t, bot("--connect", `${host}:9`));
  assert.deepEqual(await refused.ended, [1, null]);
  assert.match(refused.err, /cannot connect to 10\.77\.0\.1:9: \S+/);
});

/** One property of a certificate, as the registry stores it. */
function property(id, bytes) {
  const head = Buffer.alloc(12);
  [id, 1, bytes.length].forEach((number, i) => head.writeUInt32LE(number, i * 4));
  return Buffer.concat([head, bytes]);
}

/** Puts a certificate into one of the system's stores, for the one purpose that ends in this number. */
function addCertificate(store, file, purpose) {
  const { raw, fingerprint } = new X509Certificate(readFileSync(file));
  const key = `HKLM\\Software\\Microsoft\\SystemCertificates\\${store}\\Certificates`;
  const purposes = Buffer.from(`300a06082b060105050703${purpose}`, "hex");
  const blob = Buffer.concat([property(9, purposes), property(32, raw)]).toString("hex");
  const value = ["/v", "Blob", "/t", "REG_BINARY", "/d", blob, "/f"];
  execFileSync("wine", ["reg", "add", `${key}\\${fingerprint.replaceAll(":", "")}`, ...value]);
}

test("a token goes only to a server that the system's store vouches for", async (t) => {
  const folder = scratch(t, { "sécret 世界": "a secret that is long enough for signing tokens" });
  const [certificate, key, secret] = ["cért 世界.pem", "key.pem", "sécret 世界"].map((name) =>
    join(folder, name),
  );
  const words = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:${host}`;
  execFileSync("openssl", [...words.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const server = await serve(t, "tanks", [
    "--cert",
    certificate,
    "--key",
    key,
    "--token-secret-file",
    secret,
  ]);
  const joining = bot("--connect", server.address, "--seconds", "0", "--token-secret-file", secret);

  await assert.rejects(succeed(t, joining), /verified/);
  await succeed(t, [...joining, "--ca", certificate]);
  const [forServers, forPrograms] = ["01", "03"];
  addCertificate("Root", certificate, forPrograms);
  await assert.rejects(succeed(t, joining), /verified/);
  addCertificate("Root", certificate, forServers);
  await succeed(t, joining);
  addCertificate("Disallowed", certificate, forServers);
  await assert.rejects(succeed(t, joining), /verified/);
});

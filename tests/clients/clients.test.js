// The clients in C, C#, Python and JavaScript, against the real server.
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { host, root, scratch, serve } from "../browser/support/programs.js";
import { checkOneMatch, checkScenario } from "./support/checks.js";
import { commands, csharpFolder, recording, succeed, withCsharp } from "./support/languages.js";
import { serveMeeting } from "./support/meeting.js";

for (const language of ["C", "Python", "JavaScript"])
  test(`the scenario runs in ${language}`, (t) => checkScenario(t, commands[language]("scenario")));

test("the scenario runs in C#", withCsharp, (t) => checkScenario(t, commands["C#"]("scenario")));

test("C, C++, C#, Python and a browser share a match, on datagrams and across two maps", withCsharp, (t) =>
  checkOneMatch(t, ["C", "C++", "C#", "Python"]),
);

test("a mistake in Python is an ordinary error", async (t) => {
  const { address } = await serveMeeting(t);
  await succeed(t, ["python3", join(root, "tests/clients/python/test_mistakes.py"), address, recording]);
});

test("without Debian's folder of authorities, the library reads the file of another system", async (t) => {
  const folder = scratch(t, { secret: "a secret that is long enough for signing tokens" });
  const [certificate, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:${host}`;
  await succeed(t, ["openssl", ...request.split(" "), "-keyout", key, "-out", certificate]);
  const secret = ["--token-secret-file", join(folder, "secret")];
  const token = (await succeed(t, ["tilewire-server", "token", ...secret, "--player", "7"])).trim();
  const { address } = await serve(t, "sandbox", [...secret, "--cert", certificate, "--key", key]);

  // Only this command sees the empty folders.
  const joinWith = (file) => {
    const script = `unset SSL_CERT_FILE SSL_CERT_DIR; mount -t tmpfs none /usr/lib/ssl && mount -t tmpfs none /etc/ssl &&
      install -D ${certificate} ${file} && python3 -c 'import tilewire; tilewire.connect("${address}", token="${token}")'`;
    return succeed(t, ["unshare", "--mount", "sh", "-c", script]);
  };
  await joinWith("/etc/ssl/certs/ca-certificates.crt");
  await joinWith("/etc/ssl/ca-bundle.pem");
  await assert.rejects(joinWith("/etc/ssl/other.pem"), /the server is not verified/);
});

test("a mistake in C# is an ordinary exception", withCsharp, async (t) => {
  const { address } = await serveMeeting(t);
  await succeed(t, [...commands["C#"]("mistakes"), address, recording]);

  const copy = scratch(t);
  cpSync(csharpFolder, copy, { recursive: true });
  rmSync(join(copy, "libtilewire.so"));
  await succeed(t, ["dotnet", join(copy, "Tilewire.Tests.dll"), "no-library"]);
});

test("a steady frame in C# allocates nothing, also when it has events", withCsharp, async (t) => {
  const { address } = await serveMeeting(t);
  const printed = await succeed(t, [...commands["C#"]("allocations"), address]);
  const frames = printed.split("\n", 400).map((line) => line.split(" ").map(Number));
  assert.ok(frames[0][0] > 0, "the first frame fills the arrays, so the counter works");
  const steady = frames.slice(200);
  assert.ok(steady.every(([, , read]) => read > 480) && steady.some(([, events]) => events > 0));
  assert.deepEqual(
    steady.filter(([bytes]) => bytes > 0),
    [],
  );
});

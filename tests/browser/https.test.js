// Browsers on HTTPS: behind nginx with deploy/nginx.conf, and straight to the server's own port.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launch } from "./support/browser.js";
import { joinFrom, playsOn, survivesBlockedUdp, testPage } from "./support/playing.js";
import { build, eventually, host, root, scratch, serve, start, startBots } from "./support/programs.js";

function makeCertificate(t) {
  const folder = scratch(t, { secret: "a secret that is long enough for signing tokens" });
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  execFileSync("openssl", [...words.split(" "), "-keyout", "privkey.pem", "-out", "fullchain.pem"], {
    cwd: folder,
    stdio: "ignore",
  });
  return folder;
}

async function startNginx(t, folder) {
  const site = readFileSync(join(root, "deploy/nginx.conf"), "utf8").replaceAll(
    "/etc/letsencrypt/live/play.example.com",
    folder,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (each) => `${each}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; user root root; pid ${folder}/pid; error_log stderr; events {}
     http { access_log off; ${temporary.join(" ")}\n${site} }`,
  );
  start(t, "nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")]);
  await eventually("nginx listens", () => execFileSync("ss", ["-Hltn", "sport = :443"]).length > 0);
}

const behindProxy = [
  "--listen",
  ":7777",
  "--trusted-proxy",
  "127.0.0.1",
  "--public-address",
  host,
  ...testPage,
];

for (const game of ["tanks", "flags"]) {
  test(`behind nginx, Chromium plays ${game} on the data channel and while UDP is blocked`, async (t) => {
    const server = await serve(t, game, behindProxy);
    await startNginx(t, makeCertificate(t));
    startBots(t, server, 3);
    const browser = await launch(t, "Chromium", { acceptInsecureCerts: true });
    const page = await joinFrom(t, browser, `https://${host}/`);
    await survivesBlockedUdp(t, page, server.port);
    assert.equal(await page.evaluate(() => window.client.players.length), 4);
  });
}

test("behind nginx, the limit for each address counts the browser's own address", async (t) => {
  await serve(t, "sandbox", [...behindProxy, "--max-connections-per-address", "2"]);
  await startNginx(t, makeCertificate(t));
  const page = await joinFrom(
    t,
    await launch(t, "Chromium", { acceptInsecureCerts: true }),
    `https://${host}/`,
  );
  const another = () =>
    page.evaluate(() =>
      window.connect().then(
        ({ state }) => state,
        ({ reason }) => reason,
      ),
    );
  assert.deepEqual([await another(), await another()], ["playing", "server_full"]);
});

test("with the server's own certificate, a browser joins with a token", async (t) => {
  const folder = makeCertificate(t);
  const secret = ["--token-secret-file", join(folder, "secret")];
  const tls = ["--cert", join(folder, "fullchain.pem"), "--key", join(folder, "privkey.pem")];
  const server = await serve(t, "sandbox", [...tls, ...secret, ...testPage]);
  const words = ["token", ...secret, "--player", "7", "--name", "ada"];
  const token = execFileSync(join(build, "bin/tilewire-server"), words, { encoding: "utf8" }).trim();
  const browser = await launch(t, "Chromium", { acceptInsecureCerts: true });
  const page = await joinFrom(t, browser, `https://${server.address}/`, { token });
  await playsOn(page, "udp");
  assert.equal(await page.evaluate(() => window.client.ownPlayer.name), "ada");
});

// Bundles the TypeScript. The WebAssembly module must have been built, as scripts/web.sh does first.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

const wasm = "build/wasm/bin";
const dist = "client-sdk/js/dist";
const player = "client-sdk/player";
const site = "build/share/tilewire/web";

for (const folder of [dist, site]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

buildSync({
  entryPoints: ["client-sdk/js/src/index.ts"],
  outfile: `${dist}/tilewire.js`,
  alias: { "#wasm-module": `./${wasm}/tilewire.mjs` },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
execFileSync("npx", ["tsc", "--project", "client-sdk/js"], { stdio: "inherit" });
for (const file of ["tilewire.wasm", "tilewire.notices.txt"])
  copyFileSync(`${wasm}/${file}`, `${dist}/${file}`);
for (const file of ["tilewire.js", "tilewire.wasm"]) copyFileSync(`${dist}/${file}`, `${site}/${file}`);

// The player loads the SDK as a file of its own, as any other page does.
const { metafile } = buildSync({
  entryPoints: { player: `${player}/src/main.ts` },
  outdir: site,
  alias: { "@tilewire/client": "./tilewire.js" },
  external: ["./tilewire.js"],
  tsconfig: "tsconfig.base.json",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
});
buildSync({ entryPoints: [`${player}/page/player.css`], outdir: site, bundle: true, minify: true });
for (const file of ["index.html", "icon.svg"]) copyFileSync(`${player}/page/${file}`, `${site}/${file}`);

// The licences of the bundled packages ask that their notices go wherever their code goes.
const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const packages = new Set(bundled.flatMap((file) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
const notices = [...packages].sort().map((folder) => {
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} has no licence file`);
  return `==== ${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}\n`;
});
const wasmNotices = readFileSync(`${wasm}/tilewire.notices.txt`, "utf8");
writeFileSync(
  `${site}/notices.txt`,
  `player.js contains these libraries.\n\n${notices.join("")}${wasmNotices}`,
);

// The small clients of docs/clients.md, each in a new project outside the checkout with only its package.
// `./dev test-deploy clients` does the same on a bare Debian.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { codeBlocks } from "../browser/support/manual.js";
import { build, eventually, root, scratch, serve } from "../browser/support/programs.js";
import { launchCommand, succeed, withCsharp } from "./support/languages.js";

/** The first block of code in this language. */
function block(language, page = "docs/clients.md") {
  return codeBlocks(page).find((each) => each.language === language).code;
}

/** Runs `setUp` and then `play` in a new folder with these files. The program must walk, and end with its match. */
async function checkProject(t, files, setUp, play) {
  const cwd = scratch(t, files);
  cpSync(join(build, "tests/packages"), join(cwd, "packages"), { recursive: true });
  const options = { cwd, env: { ...process.env, NUGET_PACKAGES: join(cwd, ".nuget") } };
  await succeed(t, ["bash", "-ec", setUp], options);

  const server = await serve(t, "tanks", ["--listen", ":7777"]);
  const client = launchCommand(t, play, options);
  await eventually("it has walked", () => {
    assert.equal(client.err, "");
    return new Set(client.out.match(/^[\d.]+(?= \d+$)/gm)).size > 3;
  });
  await server.admin("/v1/matches/match-1", { method: "DELETE" });
  assert.deepEqual(await client.ended, [0, null]);
}

const unpack = "mkdir tilewire; tar -xf packages/tilewire-c-*.tar.gz -C tilewire --strip-components 1";

test("the C client builds with pkg-config", (t) => {
  const flags = "$(PKG_CONFIG_PATH=tilewire/lib/pkgconfig pkg-config --cflags --libs tilewire)";
  const compile = `cc -std=c11 -Wall -Werror main.c ${flags} -Wl,-rpath,$PWD/tilewire/lib -o main`;
  return checkProject(t, { "main.c": block("c") }, `${unpack}; ${compile}`, ["stdbuf", "-oL", "./main"]);
});

test("the C client builds with CMake, in a project without C++", (t) => {
  const files = { "main.c": block("c"), "CMakeLists.txt": block("cmake") };
  const compile = "cmake -B build -DCMAKE_PREFIX_PATH=$PWD/tilewire -G Ninja; cmake --build build";
  return checkProject(t, files, `${unpack}; ${compile}`, ["stdbuf", "-oL", "build/client"]);
});

test("the C++ client builds against an install, which it finds by its version", (t) => {
  const project = block("cmake")
    .replace(" C)", " CXX)")
    .replace(/find_package.*/, /find_package\(tilewire \d.*/.exec(block("cmake", "docs/deploy.md"))[0])
    .replace("main.c", "main.cpp")
    .replace("tilewire::c", "tilewire::client");
  const setUp = `cmake --install ${build} --component sdk --prefix $PWD/tilewire
    cmake -B build -DCMAKE_PREFIX_PATH=$PWD/tilewire -G Ninja; cmake --build build`;
  const files = { "main.cpp": block("cpp"), "CMakeLists.txt": project };
  return checkProject(t, files, setUp, ["stdbuf", "-oL", "build/client"]);
});

test("the Python client runs from the wheel, and its types refuse a wrong program", (t) => {
  const files = { "main.py": block("python"), "wrong.py": block("python").replace(".position", ".place") };
  const setUp = `/usr/bin/python3 -m venv venv; venv/bin/pip install --quiet --no-index packages/*linux*.whl
    mypy --strict --python-executable venv/bin/python main.py
    mypy --python-executable venv/bin/python wrong.py | grep 'has no attribute "place"'`;
  return checkProject(t, files, setUp, ["venv/bin/python", "-u", "main.py"]);
});

test("the JavaScript client runs from the npm package", (t) => {
  const setUp = `npm pack --silent ${root}/client-sdk/js; npm install --offline --no-audit ./*.tgz`;
  const files = { "main.mjs": block("js"), "package.json": "{}" };
  const forNode20 = "WebSocket" in globalThis ? [] : ["--experimental-websocket", "--no-warnings"];
  return checkProject(t, files, setUp, [process.execPath, ...forNode20, "main.mjs"]);
});

test("the C# client runs from the NuGet package", withCsharp, (t) => {
  const setUp = `dotnet new console --name game --output . --no-restore --no-update-check; mv main.txt Program.cs
    dotnet add package Tilewire.Client --source packages; dotnet build --no-restore --output out -warnaserror`;
  return checkProject(t, { "main.txt": block("csharp") }, setUp, ["dotnet", "out/game.dll"]);
});

// How to run the test programs of each language. A command is a program and its first words.
import { existsSync } from "node:fs";
import { join } from "node:path";

import { build, root, start } from "../../browser/support/programs.js";

const here = join(root, "tests/clients");
export const library = join(build, "lib/libtilewire.so");
export const recording = join(root, "tests/fixtures/format-1.twrec");
export const csharpFolder = join(build, "csharp/bin/Tilewire.Tests/release");
/** The options of a test that needs .NET. `./dev test` builds the C# tests if it can get that, and in CI it must. */
export const withCsharp = { skip: !existsSync(csharpFolder) && "there is no .NET" };

export const environment = {
  ...process.env,
  PYTHONPATH: join(root, "client-sdk/python"),
  PYTHONUTF8: "1",
  TILEWIRE_LIBRARY: library,
};

/** Each takes the name of a program: "scenario" or "guest". */
export const commands = {
  C: (name) => [join(build, `bin/c-${name}`)],
  "C++": (name) => [join(build, `bin/cpp-${name}`)],
  "C#": (name) => ["dotnet", join(csharpFolder, "Tilewire.Tests.dll"), name],
  Python: (name) => ["python3", join(here, `python/${name}.py`)],
  JavaScript: (name) => [process.execPath, join(here, `js/${name}.js`)],
  Windows: (name) => ["wine", join(build, `windows/bin/c-${name}.exe`)],
};

export function launchCommand(t, [program, ...words], options = {}) {
  return start(t, program, words, { env: environment, ...options });
}

/** Runs a command to its end, and returns its output. It fails unless the command succeeds. */
export async function succeed(t, command, options = {}) {
  const running = launchCommand(t, command, { timeout: 120_000, ...options });
  const [status, signal] = await running.ended;
  if (status !== 0)
    throw new Error(`${command.join(" ")} ended with ${status ?? signal}:\n${running.out}${running.err}`);
  return running.out;
}

/** The different lines of a text, in order, without comments. */
export function linesOf(text) {
  return [...new Set(text.split(/\r?\n/).filter((line) => /^[^#]/.test(line)))].sort();
}

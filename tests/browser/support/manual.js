// Reads the manual's blocks of code, and follows a page as its reader does.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { build, eventually, root, scratch, start } from "./programs.js";

const read = (file) => readFileSync(join(root, file), "utf8");
const fenced = /^ *```(\w*)\n(.*?)^ *```$/gms;

/** Each block's `language` and `code`, and the paragraph `before` it. */
export function codeBlocks(page) {
  const text = read(page);
  return [...text.matchAll(fenced)].map(({ 1: language, 2: code, index }) => {
    return { language, code, before: text.slice(0, index).trimEnd().split("\n\n").at(-1) };
  });
}

/** Takes the blocks of a page in their order. It starts in a folder that has `build`, as a checkout has. */
export class Reader {
  #t;
  #page;
  #blocks;
  #prose;
  #env = { PATH: "/usr/bin:/bin", TILEWIRE_SEED: process.env.TILEWIRE_SEED ?? "1" };

  constructor(t, page) {
    this.#t = t;
    this.#page = page;
    this.#blocks = codeBlocks(page);
    this.#prose = read(page).replaceAll(fenced, "");
    this.folder = scratch(t);
    symlinkSync(build, join(this.folder, "build"));
  }

  #next(language) {
    const block = this.#blocks.shift();
    assert.equal(block?.language, language, `the next block of ${this.#page} is:\n${block?.code}`);
    return block;
  }

  /** Returns the first group of a pattern that the page's prose must have. */
  says(pattern) {
    assert.match(this.#prose, pattern);
    return pattern.exec(this.#prose)[1];
  }

  /** Saves the next block under the name that the page gives it. `edit` changes that file later. */
  save(language) {
    const { code, before } = this.#next(language);
    const file = join(this.folder, /`(\S+\/\S+)`[^`]*:$/.exec(before)[1]);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, code);
    const edit = (part, by) => {
      const edited = code.replace(part, by);
      assert.notEqual(edited, code);
      writeFileSync(file, edited);
    };
    return { code, edit, restore: () => writeFileSync(file, code) };
  }

  #shell(commands) {
    return start(this.#t, "bash", ["-ec", commands], { cwd: this.folder, env: this.#env });
  }

  /** Runs the next block to its end, and returns what it prints. Later blocks get the PATH that it leaves. */
  async run() {
    const shell = this.#shell(`${this.#next("sh").code}printf '\\0%s' "$PATH"`);
    assert.deepEqual(await shell.ended, [0, null], shell.out + shell.err);
    const [printed, path] = shell.out.split("\0");
    this.#env.PATH = path;
    return printed + shell.err;
  }

  /** Runs the next block, whose last line is a server. Its `link` is one that it has printed. */
  async serve() {
    const server = this.#shell(this.#next("sh").code.replace(/.*\n$/, "exec $&"));
    let ended = false;
    void server.ended.then(() => (ended = true));
    const link = (from) =>
      eventually(`the server has printed a link from ${from}`, () => {
        assert.ok(!ended, server.err);
        return new RegExp(`play from ${from}: (\\S+)\\s`).exec(server.err)?.[1];
      });
    await link("this machine");
    return Object.assign(server, { link });
  }

  /** Leaves the next block to a step of `./dev test-deploy`, which must read it from the page by its start. */
  leaveTo(step, start) {
    assert.ok(this.#next("sh").code.startsWith(start));
    assert.ok(read(`tests/deploy/${step}.sh`).includes(`block ${this.#page} sh '${start}'`));
    const alike = codeBlocks(this.#page).filter(({ code }) => code.startsWith(start));
    assert.equal(alike.length, 1);
  }

  /** Fails if a block has not been taken, or if a command stands outside the blocks, where nothing runs it. */
  finish() {
    assert.deepEqual(this.#blocks, []);
    assert.equal(
      /`(\.\/dev|\S*tilewire-\w+|docker|sudo) [^`]*`|^ {4}\S.*|~~~/m.exec(this.#prose)?.[0],
      undefined,
    );
  }
}

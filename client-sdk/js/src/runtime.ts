// Loads the WebAssembly module, which all clients and replays of a page share, and manages its memory.
import createModule, { type WasmModule } from "#wasm-module";

/** The part of Node's `process` that reads a file without an import, which a bundler would try to follow. */
interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): Uint8Array };
}

const encoder = new TextEncoder();

export class Runtime {
  #view: DataView<ArrayBuffer>;
  #heap: Uint8Array;
  #temporaries: number[] = [];

  constructor(readonly wasm: WasmModule) {
    this.#heap = wasm.HEAPU8;
    this.#view = new DataView(wasm.HEAPU8.buffer);
  }

  /** The module's memory. A call into the module may replace it. */
  get view(): DataView<ArrayBuffer> {
    if (this.#heap !== this.wasm.HEAPU8) {
      this.#heap = this.wasm.HEAPU8;
      this.#view = new DataView(this.wasm.HEAPU8.buffer);
    }
    return this.#view;
  }

  /** Runs `work`, and then frees what it has allocated with the three methods below. */
  withTemporaries<Result>(work: () => Result): Result {
    const kept = this.#temporaries.length;
    try {
      return work();
    } finally {
      for (const address of this.#temporaries.splice(kept)) this.wasm._free(address);
    }
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.wasm._malloc(Math.max(size, 1)) : 0;
    if (address === 0) throw new RangeError(`Tilewire has no memory for ${size} more bytes`);
    this.#temporaries.push(address);
    return address;
  }

  bytes(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length);
    this.wasm.HEAPU8.set(bytes, address);
    return address;
  }

  /** Makes a C string. `name` says in an error what the text is. */
  text(text: unknown, name: string): number {
    if (typeof text !== "string") throw new TypeError(`${name} must be a string`);
    if (text.includes("\0")) throw new TypeError(`${name} must not contain a zero character`);
    return this.bytes(encoder.encode(`${text}\0`));
  }
}

async function load(): Promise<Runtime> {
  const file = new URL("tilewire.wasm", import.meta.url);
  try {
    // A browser fetches the file and compiles it while it arrives. Node cannot fetch from the disk.
    if (file.protocol !== "file:") return new Runtime(await createModule({}));
    const { process } = globalThis as unknown as { process: NodeProcess };
    return new Runtime(
      await createModule({ wasmBinary: process.getBuiltinModule("node:fs").readFileSync(file) }),
    );
  } catch (cause) {
    loading = undefined;
    throw new Error(`Tilewire could not load ${file.href}`, { cause });
  }
}

let loading: Promise<Runtime> | undefined;

export function loadRuntime(): Promise<Runtime> {
  return (loading ??= load());
}

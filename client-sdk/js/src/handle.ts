// One `tw_client`. It calls the C API, and turns its results into values and exceptions.
import { checkNumbers } from "./checks.js";
import type { WasmModule } from "#wasm-module";

import { carryOutCommands } from "./link.js";
import type { Runtime } from "./runtime.js";
import { decodeText, type Read, StructReader, StructWriter } from "./struct.js";
import type { Rect } from "./types.js";

const ok = 0;
const notSent = 3;
/** The largest output of a function is a `tw_rect` or a `tw_cell_range`. */
const outputBytes = 16;

/** A call of the C API, which returns a `tw_result`. It may allocate temporaries. */
type Call = (wasm: WasmModule, client: number) => number;
type Query = (wasm: WasmModule, client: number, out: number) => number;

function destroy({ runtime, address }: { runtime: Runtime; address: number }): void {
  runtime.wasm._tw_destroy(address);
  carryOutCommands(runtime);
}

const unreachable = new FinalizationRegistry(destroy);

export class Handle {
  #address: number;

  constructor(readonly runtime: Runtime) {
    this.#address = runtime.wasm._tw_create();
    if (this.#address === 0) throw new RangeError("Tilewire has no memory for another client");
    unreachable.register(this, { runtime, address: this.#address }, this);
  }

  get closed(): boolean {
    return this.#address === 0;
  }

  /** Frees the handle now. Otherwise that happens some time after the last reference to it has gone. */
  close(): void {
    unreachable.unregister(this);
    destroy({ runtime: this.runtime, address: this.#address });
    this.#address = 0;
  }

  /** Returns false for a message that was not sent. Throws for any other failure. */
  call(call: Call): boolean {
    if (this.closed) throw new Error("this client or replay has been closed");
    const { wasm } = this.runtime;
    const result = this.runtime.withTemporaries(() => call(wasm, this.#address));
    if (result === ok || result === notSent) return result === ok;
    const message = wasm._tw_error(this.#address);
    throw new Error(decodeText(wasm.HEAPU8.subarray(message, wasm.HEAPU8.indexOf(0, message))));
  }

  /** Calls a function that has an output, and reads that. */
  query<Value>(query: Query, read: Read<Value>): Value {
    return this.runtime.withTemporaries(() => {
      const out = this.runtime.allocate(outputBytes);
      this.call((wasm, client) => query(wasm, client, out));
      return read(new StructReader(this.runtime.view, out));
    });
  }

  /** The same, for a function whose output is a pointer to a struct. */
  get<Value>(query: Query, read: Read<Value>): Value {
    return this.query(query, (from) => from.pointer(read));
  }

  /** Makes a temporary struct, and returns its address. */
  struct(size: number, write: (to: StructWriter, address: number) => void): number {
    const address = this.runtime.allocate(size);
    write(new StructWriter(this.runtime, address), address);
    return address;
  }

  rect(area: Rect): number {
    checkNumbers("an area", area, ["x", "y", "width", "height"]);
    return this.struct(16, (to) => to.float(area.x).float(area.y).float(area.width).float(area.height));
  }
}

// Reads and writes C structs in the module's memory, one field after another. Each field is aligned as the
// C compiler aligns it, so code that names the fields in their order needs no offsets.
import type { Runtime } from "./runtime.js";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Reads a value that begins at the reader's place. */
export type Read<Value> = (from: StructReader) => Value;

class Cursor {
  constructor(protected address: number) {}

  /** Returns the address of the next field of this size, and moves past it. */
  protected field(size: number): number {
    const address = (this.address + size - 1) & -size;
    this.address = address + size;
    return address;
  }
}

/** It is valid until the next call into the module. */
export class StructReader extends Cursor {
  constructor(
    private readonly view: DataView<ArrayBuffer>,
    address: number,
  ) {
    super(address);
  }

  bool(): boolean {
    return this.view.getUint8(this.field(1)) !== 0;
  }

  int32(): number {
    return this.view.getInt32(this.field(4), true);
  }

  uint32(): number {
    return this.view.getUint32(this.field(4), true);
  }

  /** A number holds it exactly up to 2^53. */
  int64(): number {
    const address = this.field(8);
    return this.view.getInt32(address + 4, true) * 2 ** 32 + this.view.getUint32(address, true);
  }

  float(): number {
    return this.view.getFloat32(this.field(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.field(8), true);
  }

  /** Reads a C enum as the name at its index. */
  choice<Name>(names: readonly Name[]): Name {
    const name = names[this.uint32()];
    if (name === undefined) throw new Error("tilewire.js and tilewire.wasm are of different versions");
    return name;
  }

  /** Reads a `tw_string` in place, without copying it. */
  bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view.buffer, this.uint32(), this.uint32());
  }

  text(): string {
    const bytes = this.bytes();
    return bytes.length === 0 ? "" : decodeText(bytes);
  }

  /** Follows a pointer that is never null. */
  pointer<Value>(read: Read<Value>): Value {
    return read(new StructReader(this.view, this.uint32()));
  }

  optional<Value>(read: Read<Value>): Value | null {
    const address = this.uint32();
    return address === 0 ? null : read(new StructReader(this.view, address));
  }

  array<Item>(read: Read<Item>): Item[] {
    const first = this.uint32();
    const count = this.uint32();
    const stride = this.uint32();
    const items: Item[] = [];
    const item = new StructReader(this.view, first);
    for (let i = 0; i < count; i++) {
      item.address = first + i * stride;
      items.push(read(item));
    }
    return items;
  }
}

/** A field that is given as undefined keeps what it holds, which is its default. */
export class StructWriter extends Cursor {
  constructor(
    private readonly runtime: Runtime,
    address: number,
  ) {
    super(address);
  }

  bool(value: boolean | undefined): this {
    const address = this.field(1);
    if (value !== undefined) this.runtime.view.setUint8(address, value ? 1 : 0);
    return this;
  }

  /** It also writes a signed integer, or a pointer. */
  uint32(value: number | undefined): this {
    const address = this.field(4);
    if (value !== undefined) this.runtime.view.setUint32(address, value, true);
    return this;
  }

  uint64(value: number | undefined): this {
    const address = this.field(8);
    if (value !== undefined) this.runtime.view.setBigUint64(address, BigInt(value), true);
    return this;
  }

  float(value: number | undefined): this {
    const address = this.field(4);
    if (value !== undefined) this.runtime.view.setFloat32(address, value, true);
    return this;
  }

  double(value: number | undefined): this {
    const address = this.field(8);
    if (value !== undefined) this.runtime.view.setFloat64(address, value, true);
    return this;
  }

  /** Writes a pointer to a temporary C string. */
  text(value: string | undefined, name: string): this {
    return this.uint32(value === undefined ? undefined : this.runtime.text(value, name));
  }
}

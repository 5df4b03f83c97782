import { checkKeys } from "./checks.js";
import * as decode from "./decode.js";
import { Handle } from "./handle.js";
import { MatchView } from "./match-view.js";
import { loadRuntime } from "./runtime.js";

export interface ReplayOptions {
  /** A recording is refused if its world, or one second of it, would take more memory than this. */
  maxWorldBytes?: number;
}

const replayOptionsBytes = 32;

/** Plays a recording that `tilewire-server serve --record` has made. `openReplay` makes one. */
export class Replay extends MatchView {
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    super(handle);
    this.#handle = handle;
  }

  /** The name of the match. */
  get match(): string {
    return this.#playback().match;
  }

  /** The current time, in milliseconds from the start. */
  get position(): number {
    return this.#playback().position;
  }

  /** The length of the recording, in milliseconds. */
  get duration(): number {
    return this.#playback().duration;
  }

  /** False if the recording is truncated. It plays up to the point where it was cut. */
  get complete(): boolean {
    return this.#playback().complete;
  }

  /** Advances by this many milliseconds, or to the end. Pass 0 to pause. */
  update(elapsed: number): void {
    this.#handle.call((wasm, client) => wasm._tw_replay_update(client, elapsed / 1000));
    this.readFrame();
    this.releaseEvents();
  }

  /** Jumps to a time, in milliseconds from the start. What is jumped over produces no events but `worldChanged`. */
  seek(position: number): void {
    this.#handle.call((wasm, client) => wasm._tw_replay_seek(client, position / 1000));
    this.readFrame();
    this.releaseEvents();
  }

  #playback(): decode.Playback {
    return this.#handle.get((wasm, client, out) => wasm._tw_get_playback(client, out), decode.playback);
  }
}

/** Opens the bytes of a recording at its start. It rejects if they are not a readable recording. */
export async function openReplay(
  recording: Uint8Array | ArrayBuffer,
  options: ReplayOptions = {},
): Promise<Replay> {
  checkKeys("the options", options, { maxWorldBytes: "number" });
  const bytes = recording instanceof ArrayBuffer ? new Uint8Array(recording) : recording;
  if (!(bytes instanceof Uint8Array))
    throw new TypeError("a recording must be a Uint8Array or an ArrayBuffer");
  const handle = new Handle(await loadRuntime());
  try {
    handle.call((wasm, client) => {
      const given = handle.struct(replayOptionsBytes, (to, address) => {
        wasm._tw_default_replay_options(address, replayOptionsBytes);
        to.uint32(replayOptionsBytes).uint32(0).uint32(handle.runtime.bytes(bytes));
        to.uint64(bytes.length).uint64(options.maxWorldBytes);
      });
      return wasm._tw_open_replay(client, given);
    });
    return new Replay(handle);
  } catch (failure) {
    handle.close();
    throw failure;
  }
}

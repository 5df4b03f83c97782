import { checkKeys, checkNumbers } from "./checks.js";
import * as decode from "./decode.js";
import { Handle } from "./handle.js";
import { carryOutCommands, Link } from "./link.js";
import { MatchView } from "./match-view.js";
import { checkOptions, type ClientOptions, writeOptions } from "./options.js";
import { answerTo, askName, readQuestion } from "./questions.js";
import { loadRuntime } from "./runtime.js";
import type { ClientState, Ending, LinkStats, Player, Question, Vec2, WebSocketClass } from "./types.js";

/** The state of a player's controls. What is left out is at rest. */
export interface Input {
  /** Each axis from -1 to 1. */
  move?: Vec2;
  /** A direction of any length. */
  aim?: Vec2;
  /** The names of the buttons that are held down. */
  buttons?: Iterable<string>;
}

/** A message to the game's mode. Its name and data may have 1,024 bytes together. */
export interface Message {
  name: string;
  data?: string | Uint8Array;
}

/** `connect` rejects with this when the join is refused, or fails. */
export class JoinError extends Error implements Ending {
  override readonly name = "JoinError";
  readonly reason: string;
  readonly text: string;

  constructor({ reason, text }: Ending) {
    super(text || reason);
    this.reason = reason;
    this.text = text;
  }
}

interface JoinListener {
  onProgress: ClientOptions["onProgress"];
  /** The join has succeeded or failed. */
  onSettled: () => void;
}

/** When the page has not called `update` for this many milliseconds, the client updates itself. */
const unattendedAfter = 500;
/** It then does so this often. A hidden tab's timers are slow, so each arriving packet is a prompt too. */
const unattendedPeriod = 40;
const inputBytes = 24;
const inputTypes = { move: "object", aim: "object", buttons: "object" };

/** A connection to a Tilewire server, with prediction. `connect` makes one. */
export class Client extends MatchView {
  readonly #handle: Handle;
  readonly #timer: ReturnType<typeof setInterval>;
  #connection: decode.Connection;
  /** It is set until the join has succeeded or failed. */
  #joinListener: JoinListener | undefined;
  #question: Question | null = null;
  #input: Input = {};
  #inputIsReleased = false;
  #lastAttended = performance.now();
  #lastUpdate = -Infinity;

  /** @internal */
  constructor(handle: Handle, socketClass: WebSocketClass, joinListener: JoinListener) {
    super(handle);
    const keepAlive = (): void => {
      this.#keepAlive();
    };
    this.#handle = handle;
    this.#joinListener = joinListener;
    this.#connection = this.#readConnection();
    new Link(handle.runtime, socketClass, keepAlive);
    carryOutCommands(handle.runtime);
    this.#timer = setInterval(keepAlive, unattendedPeriod);
  }

  get state(): ClientState {
    return this.#connection.state;
  }

  /** False once the session has ended. */
  get active(): boolean {
    return this.state !== "ended";
  }

  /** Why the session ended, if it has. */
  get ending(): Ending | null {
    return this.active ? null : this.#connection.ending;
  }

  /** The mistake that `tilewire-server dev` has found in the game's files, with its file and line, or "". */
  get gameError(): string {
    return this.#connection.gameError;
  }

  /** Whether such a mistake has paused the match. Nothing moves until it is mended. */
  get paused(): boolean {
    return this.#connection.paused;
  }

  /** The name of the match that the client is in. */
  get match(): string {
    return this.#connection.match;
  }

  /** This client's player, or 0 for a spectator. */
  get ownPlayerId(): number {
    return this.#connection.ownPlayerId;
  }

  /** This client's name, team and score. A spectator has none. */
  get ownPlayer(): Player | null {
    return this.player(this.ownPlayerId);
  }

  /** What the game's mode asks this player, until it is answered or taken back. */
  get question(): Question | null {
    return this.active ? this.#question : null;
  }

  /** The newest predicted tick. */
  get tick(): number {
    return this.#connection.tick;
  }

  get stats(): LinkStats {
    return this.#connection.stats;
  }

  /** The prediction errors of the last `update`, in tiles. */
  get corrections(): readonly number[] {
    return this.#connection.corrections;
  }

  /** Sets the player's input. A press that is shorter than a tick still counts. Throws for an unknown button. */
  setInput(input: Input): void {
    checkKeys("the input", input, inputTypes);
    if (input.move) checkNumbers('"move" in the input', input.move, ["x", "y"]);
    if (input.aim) checkNumbers('"aim" in the input', input.aim, ["x", "y"]);
    const copy = { ...input, buttons: [...(input.buttons ?? [])] };
    this.#writeInput(copy);
    this.#input = copy;
    this.#inputIsReleased = false;
  }

  /**
   * Sends, receives, predicts, and computes what to draw. Call it once a frame, at any frame rate. While you
   * do not, as in a hidden tab, the client keeps its seat and its events, and its controls are at rest.
   */
  update(): void {
    if (this.#inputIsReleased) this.setInput(this.#input);
    this.#advance();
    this.#lastAttended = this.#lastUpdate;
    this.releaseEvents();
  }

  /** Sends a message to the game's mode. Returns false if too many are waiting, or the session has ended. */
  send({ name, data = "" }: Message): boolean {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    if (!(bytes instanceof Uint8Array))
      throw new TypeError("a message's data must be a string or a Uint8Array");
    const { runtime } = this.#handle;
    return this.#handle.call((wasm, client) =>
      wasm._tw_send(client, runtime.text(name, "a message's name"), runtime.bytes(bytes), bytes.length),
    );
  }

  /**
   * Says a line to everybody, or to the player's team. It comes back as a `chatLine` event if the server relays it.
   * Returns false as `send` does, and also for a spectator or in a game without chat. Throws for over 256 bytes.
   */
  chat(text: string, toTeam = false): boolean {
    if (typeof toTeam !== "boolean") throw new TypeError("toTeam must be true or false");
    const { runtime } = this.#handle;
    return this.#handle.call((wasm, client) =>
      wasm._tw_chat(client, runtime.text(text, "a chat line"), Number(toTeam)),
    );
  }

  /** Answers `question` with the index of one of its choices. Returns false if there is none, and as `send` does. */
  answer(choice: number): boolean {
    if (!this.question || !this.send(answerTo(this.question, choice))) return false;
    this.#question = null;
    return true;
  }

  /** Leaves the match at once. The client can still be read. */
  leave(): void {
    if (this.#handle.closed) return;
    this.#handle.call((wasm, client) => wasm._tw_leave(client));
    this.#afterCall();
  }

  override close(): void {
    this.leave();
    super.close();
  }

  #readConnection(): decode.Connection {
    return this.#handle.get((wasm, client, out) => wasm._tw_get_connection(client, out), decode.connection);
  }

  #writeInput({ move, aim, buttons = [] }: Input): void {
    const handle = this.#handle;
    let bits = 0;
    for (const name of buttons) {
      bits |= handle.query(
        (wasm, client, out) => wasm._tw_level_button(client, handle.runtime.text(name, "a button"), out),
        (from) => from.uint32(),
      );
    }
    handle.call((wasm, client) => {
      const input = handle.struct(inputBytes, (to, address) => {
        wasm._tw_default_input(address, inputBytes);
        to.uint32(inputBytes).float(move?.x).float(move?.y).float(aim?.x).float(aim?.y).uint32(bits);
      });
      return wasm._tw_set_input(client, input);
    });
  }

  #advance(): void {
    this.#handle.call((wasm, client) => wasm._tw_update(client));
    this.#afterCall();
    const { events } = this.readFrame();
    if (events[0]?.type === "worldChanged") this.#keepInputInNewWorld();
    for (const event of events)
      if (event.type === "message" && event.name === askName) this.#question = readQuestion(event.text);
    this.#lastUpdate = performance.now();
  }

  /** The buttons may have other numbers there, or be gone. */
  #keepInputInNewWorld(): void {
    const buttons = [...(this.#input.buttons ?? [])].filter((name) => this.level.buttons.includes(name));
    this.#input = { ...this.#input, buttons };
    if (!this.#inputIsReleased) this.#writeInput(this.#input);
  }

  #afterCall(): void {
    this.#connection = this.#readConnection();
    if (!this.active) clearInterval(this.#timer);
    carryOutCommands(this.#handle.runtime);
  }

  #continueJoin({ onProgress, onSettled }: JoinListener): void {
    const before = this.#connection.loadProgress;
    this.#advance();
    if (this.#connection.loadProgress !== before) onProgress?.(this.#connection.loadProgress);
    if (!this.ready && this.active) return;
    this.#lastAttended = this.#lastUpdate;
    this.#joinListener = undefined;
    onSettled();
  }

  #keepAlive(): void {
    if (this.#joinListener) {
      this.#continueJoin(this.#joinListener);
      return;
    }
    const now = performance.now();
    if (now - this.#lastAttended < unattendedAfter || now - this.#lastUpdate < unattendedPeriod / 2) return;
    if (!this.#inputIsReleased) this.#writeInput({});
    this.#inputIsReleased = true;
    this.#advance();
  }
}

/** Joins a match. It resolves when the client is ready to draw, and rejects with a `JoinError` if it is refused. */
export async function connect(options: ClientOptions = {}): Promise<Client> {
  checkOptions(options);
  const { signal } = options;
  const socketClass = options.WebSocket ?? (globalThis as { WebSocket?: WebSocketClass }).WebSocket;
  if (!socketClass)
    throw new Error(
      'there is no WebSocket here: use Node 22, or pass that of the package "ws" as the option WebSocket',
    );
  const runtime = await loadRuntime();
  signal?.throwIfAborted();

  const handle = new Handle(runtime);
  let settle = (): void => undefined;
  const settled = new Promise<void>((resolve) => (settle = resolve));
  let client: Client | undefined;
  try {
    handle.call((wasm, address) => wasm._tw_connect(address, writeOptions(handle, options)));
    client = new Client(handle, socketClass, { onProgress: options.onProgress, onSettled: settle });
    signal?.addEventListener("abort", settle);
    await settled;
    signal?.throwIfAborted();
    if (client.ending && !client.ready) throw new JoinError(client.ending);
    return client;
  } catch (failure) {
    (client ?? handle).close();
    throw failure;
  } finally {
    signal?.removeEventListener("abort", settle);
  }
}

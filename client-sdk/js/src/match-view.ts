import { Art } from "./art.js";
import * as decode from "./decode.js";
import type { Handle } from "./handle.js";
import { Level } from "./level.js";
import type { Body, Contact, Joint, Leaderboard, MatchEvent, Player, Status, Values } from "./types.js";

/** The most events that are kept for a page that does not call `update`. */
const maxWaitingEvents = 16384;
/** Further boards still come as events, but are not kept. */
const maxLeaderboards = 256;

/** A match as it should be drawn now. A `Client` and a `Replay` are both one. */
export abstract class MatchView {
  readonly #handle: Handle;
  #view: decode.View;
  #events: MatchEvent[] = [];
  #waiting: MatchEvent[] = [];
  #leaderboards: readonly Leaderboard[] = [];
  #level: Level | undefined;
  #art: Art | undefined;

  /** @internal */
  protected constructor(handle: Handle) {
    this.#handle = handle;
    this.#view = this.readFrame();
  }

  /** Whether the world has arrived. It has by the time that `connect` or `openReplay` resolves. */
  get ready(): boolean {
    return this.#view.ready;
  }

  /** The names that the game defines, and the current state of the map. */
  get level(): Level {
    return (this.#level ??= new Level(this.#handle));
  }

  /** How the match looks and sounds. */
  get art(): Art {
    return (this.#art ??= new Art(this.#handle));
  }

  /** The bodies, oldest first. */
  get bodies(): readonly Body[] {
    return this.#view.bodies;
  }

  /** The body that this client controls. A spectator and a replay have none. */
  get ownBody(): Body | null {
    return this.#view.ownBody;
  }

  /** What has happened between the last two calls of `update`, in order. */
  get events(): readonly MatchEvent[] {
    return this.#events;
  }

  /** The contacts that have begun and not ended. */
  get contacts(): readonly Contact[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_get_contacts(client, out),
      (from) => from.array(decode.contact),
    );
  }

  /** The joints whose bodies are both drawn. */
  get joints(): readonly Joint[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_get_joints(client, out),
      (from) => from.array(decode.joint),
    );
  }

  /** All players, sorted by id. Spectators are not included. */
  get players(): readonly Player[] {
    return this.#view.players;
  }

  /** The phase, the round and the scores. */
  get status(): Status {
    return this.#view.status;
  }

  /** The milliseconds left in the current phase, if it has a time limit. */
  get timeLeft(): number | null {
    return this.#view.timeLeft;
  }

  /** The values of the match. */
  get values(): Values {
    return this.#view.values;
  }

  /** The game's leaderboards, as they last arrived. It is a new array after each change. */
  get leaderboards(): readonly Leaderboard[] {
    return this.#leaderboards;
  }

  /** The body with this id, if there is one. */
  body(id: number): Body | null {
    return (id !== 0 ? this.bodies.find((body) => body.id === id) : null) ?? null;
  }

  /** The player with this id, if there is one. */
  player(id: number): Player | null {
    return this.players.find((player) => player.id === id) ?? null;
  }

  /** Frees the memory now, without waiting for the garbage collector. A client also leaves its match. */
  close(): void {
    this.#handle.close();
  }

  /**
   * Reads the view after an update. Its events wait for `releaseEvents`.
   * @internal
   */
  protected readFrame(): decode.View {
    this.#view = this.#handle.get((wasm, client, out) => wasm._tw_get_view(client, out), decode.view);
    this.#art?.forgetFrames();
    if (this.#waiting.length > maxWaitingEvents) {
      const tick = this.#waiting.at(-1)?.tick ?? 0;
      this.#waiting = [
        ...this.#waiting.filter(({ type }) => type === "worldChanged").slice(-1),
        { type: "eventsMissed", tick },
      ];
    }
    for (const event of this.#view.events) {
      if (event.type === "worldChanged") {
        this.#level = this.#art = undefined;
        // These refer to the sounds and the cells of the old world.
        this.#waiting = this.#waiting.filter(({ type }) => type !== "sound" && type !== "tileChanged");
      }
      if (event.type === "leaderboard") this.#keepLeaderboard(event);
      this.#waiting.push(event);
    }
    return this.#view;
  }

  /** @internal */
  protected releaseEvents(): void {
    this.#events = this.#waiting;
    this.#waiting = [];
  }

  #keepLeaderboard({ name, title, time, entries }: Leaderboard): void {
    const boards = new Map(this.#leaderboards.map((board) => [board.name, board]));
    this.#leaderboards = [...boards.set(name, { name, title, time, entries }).values()].slice(
      0,
      maxLeaderboards,
    );
  }
}

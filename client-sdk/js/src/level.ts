import * as decode from "./decode.js";
import type { Handle } from "./handle.js";
import type { Cell, Rect, Vec2 } from "./types.js";

/** The names that the game defines, and the current state of the map. */
export class Level {
  /** Ticks a second. */
  readonly tickRate: number;
  /** In tiles per second squared. */
  readonly gravity: Vec2;
  /** The map's extent. */
  readonly bounds: Rect;
  /** The teams, in the game file's order. */
  readonly teams: readonly number[];
  /** Those of them that people may join. A scoreboard shows only these. */
  readonly playerTeams: readonly number[];
  /** Whether the game has `chat = true`. */
  readonly hasChat: boolean;
  /** The names of the buttons. */
  readonly buttons: readonly string[];

  readonly #handle: Handle;
  readonly #teamNames: string[];

  /** @internal */
  constructor(handle: Handle) {
    const info = handle.get((wasm, client, out) => wasm._tw_get_level(client, out), decode.level);
    this.#handle = handle;
    this.#teamNames = info.teams;
    this.tickRate = info.tickRate;
    this.gravity = info.gravity;
    this.bounds = info.bounds;
    this.teams = info.teams.map((_, index) => index + 1);
    this.playerTeams = info.playerTeams;
    this.hasChat = info.hasChat;
    this.buttons = info.buttons;
  }

  /** The team of this name. Throws if there is none. */
  team(name: string): number {
    return this.#handle.query(
      (wasm, client, out) =>
        wasm._tw_level_team(client, this.#handle.runtime.text(name, "a team's name"), out),
      (from) => from.uint32(),
    );
  }

  /** The next team in the game file's order. With two teams, this is the other team. */
  opponent(team: number): number {
    return this.teams.includes(team) ? (team % this.teams.length) + 1 : 0;
  }

  /** A team's name, or "" for no team. */
  name(team: number): string {
    return this.#teamNames[team - 1] ?? "";
  }

  /** The cell that contains a point. */
  cellAt({ x, y }: Vec2): Cell {
    return this.#handle.query((wasm, client, out) => wasm._tw_level_cell_at(client, x, y, out), decode.cell);
  }

  /** The rectangle that a cell covers. */
  areaOf({ x, y }: Cell): Rect {
    return this.#handle.query((wasm, client, out) => wasm._tw_level_area_of(client, x, y, out), decode.rect);
  }

  /** The tile classes in a cell, over all layers. */
  classes({ x, y }: Cell): string[] {
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_level_classes(client, x, y, out),
      (from) => from.array(decode.text),
    );
  }

  /** Whether a cell holds a tile of a class. Throws if the game has no such class. */
  has({ x, y }: Cell, tileClass: string): boolean {
    const { runtime } = this.#handle;
    return this.#handle.query(
      (wasm, client, out) => wasm._tw_level_has(client, x, y, runtime.text(tileClass, "a tile class"), out),
      (from) => from.bool(),
    );
  }

  /** Whether an area overlaps a tile that would stop a body of this kind and team, or extends outside the map. */
  blocked(area: Rect, kind: string, team = 0): boolean {
    const handle = this.#handle;
    return handle.query(
      (wasm, client, out) =>
        wasm._tw_level_blocked(client, handle.rect(area), handle.runtime.text(kind, "a kind"), team, out),
      (from) => from.bool(),
    );
  }
}

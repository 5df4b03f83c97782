// Asks the server about its game and its matches, before joining. docs/operations.md describes the answers.
import type { Status } from "@tilewire/client";

import { serverUrl } from "./address.js";

export interface GameInfo {
  title: string;
  /** The teams that people may join, and the number of each among all teams. */
  teams: string[];
  team_numbers: number[];
  kinds: string[];
  max_players: number;
  needs_token: boolean;
}

export interface ListedMatch {
  name: string;
  players: number;
  max_players: number;
  spectators: number;
  phase: Status["phase"];
}

const timeLimit = 10_000;

async function get(path: string): Promise<unknown> {
  const response = await fetch(new URL(path, serverUrl), { signal: AbortSignal.timeout(timeLimit) });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return response.json();
}

export async function fetchGame(): Promise<GameInfo> {
  return (await get("game")) as GameInfo;
}

export async function fetchMatches(): Promise<ListedMatch[]> {
  return ((await get("matches")) as { matches: ListedMatch[] }).matches;
}

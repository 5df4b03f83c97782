// Reads and writes the page's address, which says how to join. docs/player.md lists its parameters.
import type { ClientOptions } from "@tilewire/client";

/** The game's server. The path is kept, because a proxy may serve the game in a folder. */
export const serverUrl = new URL(".", location.href);

/** What the player has chosen, in the menu or by a link. */
export type Choices = Pick<ClientOptions, "name" | "match" | "team" | "kind" | "spectate">;
const choiceParameters = ["name", "match", "team", "kind", "spectate"];

function parameter(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

function numberParameter(name: string, unit: string, most: number): number {
  const number = Number(parameter(name) ?? 0);
  if (number >= 0 && number <= most) return number;
  throw new Error(`"${name}" in the link must be a number of ${unit} from 0 to ${most}`);
}

export function choicesInAddress(): Choices {
  return {
    name: parameter("name"),
    match: parameter("match"),
    team: parameter("team"),
    kind: parameter("kind"),
    spectate: !["0", "false"].includes(parameter("spectate") ?? "0"),
  };
}

/** The token is in the fragment, which a browser sends to no server and leaves out of the `Referer`. */
export function tokenInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("token") ?? undefined;
}

/** How to reach the server. Throws if a parameter has a bad value. */
export function connectionInAddress(): ClientOptions {
  const transport = parameter("transport") ?? "auto";
  if (transport !== "auto" && transport !== "udp" && transport !== "tcp")
    throw new Error('"transport" in the link must be auto, udp or tcp');
  return {
    address: serverUrl.href,
    token: tokenInAddress(),
    transport,
    conditions: {
      roundTrip: numberParameter("rtt", "milliseconds", 10_000),
      jitter: numberParameter("jitter", "milliseconds", 10_000),
      loss: numberParameter("loss", "percent", 100) / 100,
    },
  };
}

/** Replaces the choices in the address with this match alone, so that the address can be reloaded or shared. */
export function showMatchInAddress(match: string | undefined): void {
  const url = new URL(location.href);
  for (const name of choiceParameters) url.searchParams.delete(name);
  if (match !== undefined) url.searchParams.set("match", match);
  history.replaceState(null, "", url);
}

/** A link for a friend. It has nothing of this player's own, such as the name or the token. */
export function linkToMatch(match: string): string {
  return new URL(`?${new URLSearchParams({ match })}`, serverUrl).href;
}

export function isOnThisComputer(): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(serverUrl.hostname);
}

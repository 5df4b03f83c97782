// The settings for joining a server, and how they are checked and passed to the C API.
import { checkKeys } from "./checks.js";
import { transports } from "./decode.js";
import type { Handle } from "./handle.js";
import type { WebSocketClass } from "./types.js";

/** Simulated delay, jitter and loss for testing a game. They are added to those of the real connection. */
export interface LinkConditions {
  /** The added round-trip time, in milliseconds. */
  roundTrip?: number;
  /** A round trip is longer or shorter by up to this many milliseconds. */
  jitter?: number;
  /** The share of packets that is lost in each direction, from 0 to 1. */
  loss?: number;
  /** Picks the pattern of losses and delays. */
  seed?: number;
}

export interface ClientOptions {
  /**
   * "HOST:PORT", or a URL such as "https://example.com/game/". By default it is the page's own server, and
   * in Node "localhost:7777".
   */
  address?: string;
  /** The player's name, unless the token gives one. */
  name?: string;
  /** By default, any match with a free seat. */
  match?: string;
  /** By default, the smallest team. */
  team?: string;
  /** One of the game's `player` kinds. By default the first. */
  kind?: string;
  /** A join token. It is sent only over TLS, or to loopback. */
  token?: string;
  /**
   * A random secret of 16 to 128 characters, which your page makes once and keeps. A server without tokens knows
   * the player's saved data and scores by it. Use another for each server.
   */
  playerKey?: string;
  /** Join as a spectator, without a seat. */
  spectate?: boolean;
  /** "udp" is only the data channel, and "tcp" only the WebSocket. "auto", the default, uses what works. */
  transport?: "auto" | "udp" | "tcp";
  conditions?: LinkConditions;
  /** Set this to false for load tests. The client then predicts nothing, and has no bodies. */
  draws?: boolean;
  /** A world that would take more memory than this is refused. The default is 256 MiB. */
  maxWorldBytes?: number;
  /** Is called while the world downloads, with the share that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Gives up the join when it is aborted. */
  signal?: AbortSignal;
  /** For Node 20, which has no `WebSocket` of its own: that of the package `ws`. */
  WebSocket?: WebSocketClass;
}

type Types<Options> = Record<keyof Options, "string" | "number" | "boolean" | "object" | "function">;

const optionTypes: Types<ClientOptions> = {
  address: "string",
  name: "string",
  match: "string",
  team: "string",
  kind: "string",
  token: "string",
  playerKey: "string",
  spectate: "boolean",
  transport: "string",
  conditions: "object",
  draws: "boolean",
  maxWorldBytes: "number",
  onProgress: "function",
  signal: "object",
  WebSocket: "function",
};
const conditionTypes: Types<LinkConditions> = {
  roundTrip: "number",
  jitter: "number",
  loss: "number",
  seed: "number",
};
const defaultPort = "7777";
const clientOptionsBytes = 96;

/** @internal */
export function checkOptions(options: ClientOptions): void {
  checkKeys("the options", options, optionTypes);
  checkKeys("the conditions", options.conditions ?? {}, conditionTypes);
  if (!transports.includes(options.transport ?? "auto"))
    throw new TypeError('the transport must be "auto", "udp" or "tcp"');
}

/** Returns the WebSocket's URL, always with its port. */
function socketUrl(address: string | undefined): string {
  const page = (globalThis as { location?: Location }).location;
  const given = address ?? (page?.protocol.startsWith("http") ? page.origin : "localhost");
  const hasScheme = given.includes("://");
  const secure = hasScheme ? /^(https|wss):/i.test(given) : page?.protocol === "https:";
  // A URL forgets a port that is its scheme's default, so a bare address gets a scheme that has none.
  const text = hasScheme ? given : `tilewire://${given.startsWith(":") ? "localhost" : ""}${given}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^(https?|wss?|tilewire):$/.test(url.protocol))
    throw new TypeError(`"${given}" is not HOST:PORT or a URL, as in localhost:7777 or https://example.com`);
  const port = url.port || (!hasScheme ? defaultPort : secure ? "443" : "80");
  return `${secure ? "wss" : "ws"}://${url.hostname}:${port}${url.pathname || "/"}${url.search}`;
}

function transportOf({ transport = "auto" }: ClientOptions): number {
  if ("RTCPeerConnection" in globalThis) return transports.indexOf(transport);
  if (transport === "udp") throw new Error('the transport "udp" needs WebRTC, which is not available here');
  return transports.indexOf("tcp");
}

function seconds(milliseconds: number | undefined): number {
  return (milliseconds ?? 0) / 1000;
}

/**
 * Makes a temporary `tw_client_options`, and returns its address.
 * @internal
 */
export function writeOptions(handle: Handle, options: ClientOptions): number {
  const { conditions = {} } = options;
  return handle.struct(clientOptionsBytes, (to, address) => {
    handle.runtime.wasm._tw_default_client_options(address, clientOptionsBytes);
    to.uint32(clientOptionsBytes).text(socketUrl(options.address), "address");
    for (const key of ["name", "match", "team", "kind", "token"] as const) to.text(options[key], key);
    // A browser has no use for `pin`, `ca_file` and `cache_folder`.
    to.uint32(0).uint32(0).uint32(0);
    to.uint32(transportOf(options)).bool(options.spectate).bool(options.draws);
    to.double(seconds(conditions.roundTrip)).double(seconds(conditions.jitter)).double(conditions.loss);
    to.uint64(conditions.seed).uint64(options.maxWorldBytes).text(options.playerKey, "playerKey");
  });
}

// The public API of @tilewire/client. docs/web.md describes it.
export type { Art } from "./art.js";
export { type Client, connect, type Input, JoinError, type Message } from "./client.js";
export type { Level } from "./level.js";
export type { MatchView } from "./match-view.js";
export type { ClientOptions, LinkConditions } from "./options.js";
export { openReplay, type Replay, type ReplayOptions } from "./replay.js";
export type * from "./types.js";

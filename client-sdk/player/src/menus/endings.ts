// Says in plain words why a join was refused, or a session ended. docs/sdk.md lists the reasons.
import type { Ending } from "@tilewire/client";

import { sentence } from "../words.js";
import type { Notice } from "./notice.js";

/** For each reason: a heading, a text, and whether the server's own explanation adds to them. */
const explanations: Record<string, [heading: string, text: string, addsDetail?: true] | undefined> = {
  cannot_connect: ["The server does not answer", "It may be switched off, or your connection may be down."],
  untrusted_server: ["This link is not secure", "A link with a token must begin with https://."],
  wrong_version: ["The server has been updated", "Reload the page to get the version that it needs."],
  missing_extension: [
    "This game needs its own client",
    "It has moves that were written in C++, which this page does not have.",
    true,
  ],
  world_too_large: ["The map is too large", "It needs more memory than this page may use."],
  protocol_error: ["The server made no sense", "It sent something that this page cannot read.", true],
  bad_token: ["You need an invitation", "Ask whoever runs this game for a new link.", true],
  bad_request: ["The server did not accept that", "Go back, and change your name or your choice.", true],
  refused: ["You cannot join", "The game has not let you in."],
  match_full: ["This match is full", "You can try again in a moment, or pick another match."],
  server_full: ["The server is full", "Try again in a moment.", true],
  shutting_down: ["The server is stopping", "It may be back in a moment."],
  match_ended: ["The match is over", "Thank you for playing."],
  match_failed: ["The match broke down", "The game's rules ran into an error. The server's log has it."],
  kicked: ["You were removed from the match", "The game or its host has removed you.", true],
  replaced: ["You have joined somewhere else", "Your seat has moved to another tab or device."],
  timed_out: ["The connection was lost", "Nothing came from the server for too long."],
  session_gone: ["The connection was lost", "You were away for too long, and your seat was given up."],
  server_gone: ["The server has gone away", "It may be restarting."],
  too_fast: ["You were disconnected", "This page sent more than the server allows."],
  too_slow: ["The connection was lost", "It could not keep up with the match."],
};

/** After these, a player who was in a match is put back into one as soon as the server answers. */
const temporaryReasons = [
  "cannot_connect",
  "server_gone",
  "session_gone",
  "shutting_down",
  "timed_out",
  "too_slow",
];

export function isTemporary({ reason }: Ending): boolean {
  return temporaryReasons.includes(reason);
}

export function explain(ending: Ending): Notice {
  const [heading, text, addsDetail] = explanations[ending.reason] ?? [
    "You were disconnected",
    "The server has ended your session.",
    true,
  ];
  // The mode has written this text for the player.
  if (ending.reason === "refused" && ending.text) return { heading, text: sentence(ending.text) };
  return { heading, text, detail: addsDetail ? sentence(ending.text) : "" };
}

// The large text in the middle of the screen: waiting, the countdown and the result.
import type { MatchView } from "@tilewire/client";

import { find, setText } from "../dom.js";
import { paintForTeam } from "../team-marks.js";
import { heading } from "../words.js";

/** The reasons that the server's own modes give. Any other is shown as the mode wrote it. */
const reasons = new Map([
  ["time", "Time is up"],
  ["king", "The king has fallen"],
  ["captures", "The last flag is home"],
]);

interface Content {
  title: string;
  text?: string;
  style?: "countdown" | "aside";
  team?: number;
}

function resultOf(view: MatchView, ownPlayerId: number): Content {
  const { winningTeam, winningPlayer, reason } = view.status;
  const player = view.player(winningPlayer);
  const text = reasons.get(reason) ?? heading(reason);
  // The marks around a name keep its direction of writing from affecting the words beside it.
  if (player)
    return { title: player.id === ownPlayerId ? "You win" : `\u2068${player.name}\u2069 wins`, text };
  if (winningTeam === 0) return { title: "Round over", text };
  return { title: `\u2068${heading(view.level.name(winningTeam))}\u2069 wins`, text, team: winningTeam };
}

function contentOf(view: MatchView, ownPlayerId: number): Content {
  const { phase, round } = view.status;
  switch (phase) {
    case "waiting":
      return { title: "Waiting for more players", style: "aside" };
    case "countdown": {
      const seconds = Math.max(1, Math.ceil((view.timeLeft ?? 0) / 1000));
      return { title: String(seconds), text: `Round ${round}`, style: "countdown" };
    }
    case "result":
      return resultOf(view, ownPlayerId);
    case "playing":
      return { title: ownPlayerId !== 0 && !view.ownBody ? "Waiting to respawn" : "", style: "aside" };
  }
}

export class Banner {
  readonly #banner = find("banner", HTMLElement);
  #shown = "";

  constructor(private readonly view: MatchView) {}

  /** A session that has ended has no banner. */
  update(ownPlayerId: number, active: boolean): void {
    const content = active ? contentOf(this.view, ownPlayerId) : { title: "" };
    if (this.#shown === JSON.stringify(content)) return;
    this.#shown = JSON.stringify(content);
    const { title, text = "", style = "", team = 0 } = content;
    setText(find("banner-heading", HTMLElement), title);
    setText(find("banner-text", HTMLElement), text);
    this.#banner.className = style;
    paintForTeam(this.#banner, team, this.view.level.name(team));
  }
}

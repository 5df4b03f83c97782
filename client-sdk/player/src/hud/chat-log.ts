// The lines of the chat. Each is shown for a while, and all come back while the player types.
import type { ChatLine, MatchView } from "@tilewire/client";

import { find, make, makeName } from "../dom.js";
import type { Step } from "../scene/scene.js";
import { paintForTeam, teamMark } from "../team-marks.js";

const maxLines = 50;
/** In milliseconds of the match, so that a line stays while a recording is paused. */
const shownFor = 12_000;

export class ChatLog {
  readonly #list = find("chat-log", HTMLElement);
  readonly #lines: { element: HTMLElement; until: number }[] = [];
  #time = 0;

  constructor(private readonly view: MatchView) {
    this.#list.replaceChildren();
  }

  /** What was said while the tab was hidden is shown when the player comes back. */
  update({ played, sought }: Step): void {
    this.#time += played;
    if (sought) for (const { element } of this.#lines.splice(0)) element.remove();
    const added = this.view.events.filter((event) => event.type === "chatLine").slice(-maxLines);
    for (const line of added) this.#add(line);
    while (this.#lines.length > maxLines) this.#lines.shift()?.element.remove();
    for (const { element, until } of this.#lines) element.classList.toggle("old", until <= this.#time);
    if (added.length > 0) this.#list.scrollTop = this.#list.scrollHeight;
  }

  #add({ player, name, text, toTeam }: ChatLine): void {
    const team = this.view.player(player)?.team ?? 0;
    const speaker = make("strong", "", ...teamMark(team), makeName(name), toTeam ? "(team)" : "");
    const element = make("li", "", speaker, " ", make("bdi", "", text));
    paintForTeam(element, team, this.view.level.name(team));
    this.#list.append(element);
    this.#lines.push({ element, until: this.#time + shownFor });
  }
}

// The lines that the game's mode shows to everyone.
import type { MatchView } from "@tilewire/client";

import { find, make } from "../dom.js";

const maxLines = 3;
/** In milliseconds of the match, so that a line stays while a recording is paused. */
const shownFor = 4000;

export class Announcements {
  readonly #list = find("announcements", HTMLElement);
  readonly #lines: { element: HTMLElement; until: number }[] = [];
  #time = 0;

  constructor(private readonly view: MatchView) {
    this.#list.replaceChildren();
  }

  /** After a jump, the old lines go, and those that were missed are not shown. */
  update(played: number, jumped: boolean): void {
    this.#time += jumped ? shownFor : played;
    for (const event of jumped ? [] : this.view.events) {
      if (event.type !== "announcement") continue;
      const element = make("li", "chip", make("bdi", "", event.text));
      this.#list.append(element);
      this.#lines.push({ element, until: this.#time + shownFor });
    }
    while (this.#lines.length > maxLines || (this.#lines[0] && this.#lines[0].until <= this.#time))
      this.#lines.shift()?.element.remove();
  }
}

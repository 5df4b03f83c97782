// The line at the bottom that names the controls, for a while after they change.
import { type HelpLine, makeHelpItems } from "../controls/help.js";
import { find } from "../dom.js";

/** In milliseconds. */
const shownFor = 12_000;
const mostKeys = 2;

export class Hint {
  readonly #list = find("hint", HTMLElement);
  #shown = "";
  #age = 0;

  update(lines: HelpLine[], elapsed: number): void {
    this.#age += elapsed;
    if (this.#shown !== JSON.stringify(lines)) {
      this.#shown = JSON.stringify(lines);
      this.#age = 0;
      this.#list.replaceChildren(...makeHelpItems(lines, mostKeys));
    }
    this.#list.classList.toggle("faded", lines.length === 0 || this.#age > shownFor);
  }
}

// The name of the map, for a while after the match has come to it.
import type { MatchView } from "@tilewire/client";

import { find, setText } from "../dom.js";
import { heading } from "../words.js";

/** In milliseconds. */
const shownFor = 4000;

export class MapName {
  readonly #chip = find("map-name", HTMLElement);
  readonly #name: string;
  #age = 0;

  constructor({ art }: MatchView) {
    this.#name = heading(art.mapTitle);
  }

  update(elapsed: number): void {
    setText(this.#chip, this.#age < shownFor ? this.#name : "");
    this.#age += elapsed;
  }
}

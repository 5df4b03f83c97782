// Shows the mistake that `tilewire-server dev` has found in the game's files.
import type { Client } from "@tilewire/client";

import { find, setShown, setText } from "../dom.js";

export class GameError {
  readonly #panel = find("game-error", HTMLElement);
  readonly #heading = find("game-error-heading", HTMLElement);
  readonly #text = find("game-error-text", HTMLElement);

  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => {
      setShown(this.#panel, false);
    });
  }

  update(): void {
    const { active, gameError, paused } = this.client;
    setShown(this.#panel, active && gameError !== "");
    setText(
      this.#heading,
      paused
        ? "Paused: save a fix, or save with no change to start afresh"
        : "Not reloaded: the last good version goes on",
    );
    setText(this.#text, gameError);
  }
}

// Lets someone who watches follow each player in turn, and then see the whole map again.
import type { MatchView } from "@tilewire/client";

import { find, make, makeName, setShown } from "../dom.js";
import type { Camera } from "../scene/camera.js";

export class Follow {
  /** The player who is followed, or 0. */
  player = 0;
  readonly #button = find("follow", HTMLButtonElement);

  constructor(
    private readonly view: MatchView,
    private readonly camera: Camera,
    player: number,
    signal: AbortSignal,
  ) {
    this.#button.addEventListener("click", this.next, { signal });
    signal.addEventListener("abort", () => {
      setShown(this.#button, false);
    });
    setShown(this.#button, true);
    this.#follow(player);
  }

  readonly next = (): void => {
    this.#follow(this.view.players.find(({ id }) => id > this.player)?.id ?? 0);
  };

  update(): void {
    if (this.player !== 0 && !this.view.player(this.player)) this.next();
  }

  #follow(id: number): void {
    const player = this.view.player(id);
    this.player = id;
    if (!player) this.camera.release();
    const now = player ? ["Following", makeName(player.name)] : ["Watching the whole map"];
    this.#button.replaceChildren(...now, make("kbd", "", player ? "Next" : "Follow a player"));
  }
}

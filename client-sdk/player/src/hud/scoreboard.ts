// The top of the screen: the scores, the clock, and the values that the game's `hud` names.
import type { Body, MatchView } from "@tilewire/client";

import { find, make, makeName, setShown, setText } from "../dom.js";
import { paintForTeam, teamMark } from "../team-marks.js";
import { clock, heading, value } from "../words.js";

const urgentSeconds = 10;

export class Scoreboard {
  readonly #clock = find("clock", HTMLElement);
  readonly #teamScores: { team: number; score: HTMLElement }[];
  /** In a game without teams, it takes their place once anybody has scored. */
  readonly #ownScore = make("strong");
  readonly #ownChip = make("div", "chip score", "Score", this.#ownScore);
  readonly #values: { chip: HTMLElement; text: HTMLElement }[];

  constructor(private readonly view: MatchView) {
    const { level, art } = view;
    this.#teamScores = level.playerTeams.map((team) => ({ team, score: make("strong") }));
    const chips = this.#teamScores.map(({ team, score }) => {
      const name = level.name(team);
      const chip = make("div", "chip score", ...teamMark(team), makeName(heading(name)), score);
      paintForTeam(chip, team, name);
      return chip;
    });
    const half = Math.ceil(chips.length / 2);
    const board = find("scoreboard", HTMLElement);
    board.replaceChildren(this.#ownChip, ...chips.slice(0, half), this.#clock, ...chips.slice(half));

    this.#values = art.hud.map(({ name }) => {
      const text = makeName("");
      return { chip: make("div", "chip", make("dt", "name", heading(name)), make("dd", "name", text)), text };
    });
    find("values", HTMLElement).replaceChildren(...this.#values.map(({ chip }) => chip));
  }

  /** `player` is the one who plays here or is being followed, and `body` is that player's. */
  update(player: number, body: Body | undefined): void {
    const { status, timeLeft, players, art, values } = this.view;
    for (const { team, score } of this.#teamScores) setText(score, String(status.scores[team - 1] ?? 0));
    const own =
      this.#teamScores.length === 0 && players.some(({ score }) => score !== 0) && this.view.player(player);
    setShown(this.#ownChip, Boolean(own));
    if (own) setText(this.#ownScore, String(own.score));

    const seconds = status.phase === "playing" && timeLeft !== null ? Math.ceil(timeLeft / 1000) : undefined;
    setShown(this.#clock, seconds !== undefined);
    if (seconds !== undefined) {
      setText(this.#clock, clock(seconds));
      this.#clock.classList.toggle("urgent", seconds <= urgentSeconds);
    }

    art.hud.forEach(({ name, ofMatch }, index) => {
      const shown = this.#values[index];
      const current = (ofMatch ? values : body?.values)?.[name];
      if (!shown) return;
      setShown(shown.chip, current !== undefined);
      if (current !== undefined) setText(shown.text, value(current));
    });
  }
}

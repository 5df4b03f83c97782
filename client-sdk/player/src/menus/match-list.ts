// The start menu's list of open matches, which follows the server while the menu is shown.
import { find, make, makeName, setShown, setText } from "../dom.js";
import { fetchMatches, type ListedMatch } from "../server-info.js";
import { heading } from "../words.js";

const refreshPeriod = 2000;
const maxRows = 50;
const phases = { waiting: "waiting", countdown: "starting", playing: "playing", result: "between rounds" };

interface Row {
  element: HTMLElement;
  summary: HTMLElement;
  join: HTMLButtonElement;
}

export class MatchList {
  readonly #list = find("matches", HTMLElement);
  /** A row is kept while its match is listed, so that its buttons keep the keyboard's focus. */
  readonly #rows = new Map<string, Row>();
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onPick: (match: string, spectate: boolean) => void) {}

  start(): void {
    this.stop();
    this.#refresh();
    this.#timer = setInterval(() => {
      if (!document.hidden) this.#refresh();
    }, refreshPeriod);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #refresh(): void {
    fetchMatches().then(
      (matches) => {
        this.#show(matches.slice(0, maxRows), "Nobody is playing yet. Press Play to start a match.");
      },
      () => {
        this.#show([], "The server does not answer.");
      },
    );
  }

  #show(matches: ListedMatch[], textForNone: string): void {
    for (const [name, row] of this.#rows) {
      if (matches.some((match) => match.name === name)) continue;
      row.element.remove();
      this.#rows.delete(name);
    }
    for (const match of matches) {
      const row = this.#rows.get(match.name) ?? this.#addRow(match.name);
      setText(row.summary, `${match.players} of ${match.max_players} players, ${phases[match.phase]}`);
      row.join.disabled = match.players >= match.max_players;
    }
    const none = find("no-matches", HTMLElement);
    setText(none, textForNone);
    setShown(none, matches.length === 0);
  }

  #addRow(name: string): Row {
    const title = heading(name.replaceAll("-", " "));
    const makeButton = (label: string, spectate: boolean): HTMLButtonElement => {
      const button = make("button", "small", label);
      button.setAttribute("aria-label", `${label} ${title}`);
      button.addEventListener("click", () => {
        this.onPick(name, spectate);
      });
      return button;
    };
    const summary = make("span", "quiet name");
    const join = makeButton("Join", false);
    const element = make(
      "li",
      "",
      make("div", "", makeName(title), summary),
      join,
      makeButton("Watch", true),
    );
    const row = { element, summary, join };
    this.#list.append(element);
    this.#rows.set(name, row);
    return row;
  }
}

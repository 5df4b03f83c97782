// The first screen: the game's title, the player's name and choices, and the ways into a match.
import { type Choices, choicesInAddress } from "../address.js";
import { find, make, makeName, setShown, setText } from "../dom.js";
import { codeLength, isCode, newCode, readCode } from "../match-code.js";
import { remember, remembered } from "../preferences.js";
import type { GameInfo } from "../server-info.js";
import { paintForTeam, teamMark } from "../team-marks.js";
import { heading } from "../words.js";
import { MatchList } from "./match-list.js";

export interface StartMenuListener {
  /** `isListed` is true for a match that was picked from the list of open ones. */
  onJoin(choices: Choices, isListed: boolean): void;
  onRecording(file: File): void;
}

function makeOption(group: string, value: string, ...content: Node[]): HTMLElement {
  const radio = Object.assign(make("input"), { type: "radio", name: group, value });
  return make("label", "", radio, ...content);
}

/** Puts the options into their fieldset, which is shown only if there is a choice. */
function offer(fieldset: HTMLElement, options: HTMLElement[], wanted: string | undefined): void {
  for (const old of fieldset.querySelectorAll("label")) old.remove();
  fieldset.append(...options);
  setShown(fieldset, options.length > 1);
  const radios = [...fieldset.querySelectorAll("input")];
  const chosen = radios.find((radio) => radio.value === wanted) ?? radios[0];
  if (chosen) chosen.checked = true;
}

function teamOptions({ teams, team_numbers: numbers }: GameInfo): HTMLElement[] {
  if (teams.length < 2) return [];
  const named = teams.map((name, index) => {
    const team = numbers[index] ?? 0;
    const option = makeOption("team", name, ...teamMark(team), makeName(heading(name)));
    paintForTeam(option, team, name);
    return option;
  });
  return [makeOption("team", "", makeName("Any")), ...named];
}

export class StartMenu {
  readonly #screen = find("start-menu", HTMLElement);
  readonly #form = find("join-form", HTMLFormElement);
  readonly #name = find("name", HTMLInputElement);
  readonly #matches = new MatchList((match, spectate) => {
    this.#join({ match, spectate }, true);
  });

  constructor(private readonly listener: StartMenuListener) {
    this.#name.value = choicesInAddress().name ?? remembered("name") ?? "";
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join({ match: choicesInAddress().match });
    });
    find("watch", HTMLElement).addEventListener("click", () => {
      this.#join({ match: choicesInAddress().match, spectate: true });
    });
    find("play-with-friends", HTMLElement).addEventListener("click", () => {
      this.#join({ match: newCode() });
    });
    find("code-form", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#joinByCode();
    });

    const picker = find("recording-file", HTMLInputElement);
    find("open-recording", HTMLElement).addEventListener("click", () => {
      picker.click();
    });
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      picker.value = "";
      if (file) listener.onRecording(file);
    });
  }

  show(game: GameInfo): void {
    const earlier = this.#choices();
    const { match, team = earlier.team, kind = earlier.kind } = choicesInAddress();
    setText(find("title", HTMLElement), game.title);
    setText(find("subtitle", HTMLElement), this.#subtitle(game, match));
    offer(find("team-choice", HTMLElement), teamOptions(game), team);
    const kinds = game.kinds.map((name) => makeOption("kind", name, makeName(heading(name))));
    offer(find("kind-choice", HTMLElement), kinds, kind);

    // An invitation or a token already says where to play, and other matches would only confuse.
    const offersOthers = match === undefined && !game.needs_token;
    setShown(find("other-matches", HTMLElement), offersOthers);
    setShown(find("play-with-friends", HTMLElement), offersOthers);
    find("watch", HTMLElement).classList.toggle("narrow", offersOthers);
    if (offersOthers) this.#matches.start();

    setShown(this.#screen, true);
    (this.#name.value ? find("play", HTMLElement) : this.#name).focus();
  }

  hide(): void {
    this.#matches.stop();
    setShown(this.#screen, false);
  }

  #subtitle(game: GameInfo, match: string | undefined): string {
    if (match !== undefined) return `You are invited to ${isCode(match) ? "match" : "the match"} ${match}`;
    return game.max_players === 1 ? "A game for one player" : `Up to ${game.max_players} players in a match`;
  }

  #choices(): Choices {
    const chosen = (group: string): string | undefined =>
      this.#form.querySelector<HTMLInputElement>(`[name=${group}]:checked`)?.value;
    return { name: this.#name.value.trim(), team: chosen("team"), kind: chosen("kind") };
  }

  #join(where: Choices, isListed = false): void {
    const choices = this.#choices();
    remember("name", choices.name ?? "");
    this.listener.onJoin({ ...choices, ...where }, isListed);
  }

  #joinByCode(): void {
    const input = find("code", HTMLInputElement);
    const match = readCode(input.value);
    const problem = `A code has ${codeLength} letters and digits, with no 0, O, 1, I or L.`;
    setText(find("code-problem", HTMLElement), match ? "" : problem);
    input.setAttribute("aria-invalid", String(!match));
    if (match) this.#join({ match });
    else input.focus();
  }
}

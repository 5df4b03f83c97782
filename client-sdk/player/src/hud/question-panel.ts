// The mode's question, with a button for each choice. Number keys and a gamepad press them too.
import type { Client, Question } from "@tilewire/client";

import { pressedPadButtons } from "../controls/gamepad.js";
import { isForTheMatch } from "../controls/keyboard.js";
import { find, isDialogOpen, make, setShown, setText } from "../dom.js";

/** As many as a server offers. */
const maxChoices = 8;
const padSteps = { Left: -1, Up: -1, Right: 1, Down: 1 };

export class QuestionPanel {
  readonly #panel = find("question", HTMLElement);
  #shown: Question | null = null;
  #buttons: HTMLElement[] = [];
  /** The gamepad's choice. There is none at first, so that a player who is jumping does not answer by mistake. */
  #selected: number | undefined;
  #padHeld = new Set<string>();
  #takesA = false;

  /** Make it before the game's controls, so that it gets the number keys first. */
  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    window.addEventListener("keydown", this.#onKey, { signal, capture: true });
    signal.addEventListener("abort", () => {
      this.#show(null);
    });
  }

  /** The buttons of the gamepad that the game must not get now. */
  get takenPadButtons(): string[] {
    return [...(this.#shown ? Object.keys(padSteps) : []), ...(this.#takesA ? ["A"] : [])];
  }

  update(): void {
    if (this.client.question !== this.#shown) this.#show(this.client.question);
    if (this.#shown ?? this.#takesA) this.#readGamepad();
  }

  #show(question: Question | null): void {
    this.#shown = question;
    this.#selected = undefined;
    this.#padHeld = pressedPadButtons();
    if (this.#panel.contains(document.activeElement)) find("match", HTMLElement).focus();
    this.#buttons = (question?.choices ?? []).slice(0, maxChoices).map((choice, index) => {
      const key = Object.assign(make("kbd", "", String(index + 1)), { ariaHidden: "true" });
      const button = make("button", "", key, make("bdi", "", choice));
      button.addEventListener("click", () => {
        this.#answer(index);
      });
      return button;
    });
    setShown(this.#panel, question !== null);
    setText(find("question-text", HTMLElement), question?.text ?? "");
    find("question-choices", HTMLElement).replaceChildren(...this.#buttons);
  }

  #answer(choice: number): void {
    // The next question may have arrived since this one was drawn.
    if (this.client.question === this.#shown) this.client.answer(choice);
  }

  #readGamepad(): void {
    const before = this.#padHeld;
    const held = (this.#padHeld = pressedPadButtons());
    const wasPressed = (name: string): boolean => held.has(name) && !before.has(name) && !isDialogOpen();
    const count = this.#buttons.length;
    for (const [name, step] of Object.entries(padSteps)) {
      if (count === 0 || !wasPressed(name)) continue;
      this.#selected = this.#selected === undefined ? 0 : (this.#selected + step + count) % count;
      this.#buttons.forEach((button, index) => button.classList.toggle("selected", index === this.#selected));
      this.#buttons[this.#selected]?.scrollIntoView({ block: "nearest" });
    }
    this.#takesA = this.#selected !== undefined || (this.#takesA && held.has("A"));
    if (this.#selected !== undefined && wasPressed("A")) this.#answer(this.#selected);
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const choice = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]) - 1;
    if (!this.#buttons[choice] || event.ctrlKey || event.altKey || !isForTheMatch(event)) return;
    event.preventDefault();
    if (!event.repeat) this.#answer(choice);
  };
}

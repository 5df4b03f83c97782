// A recording, with its timeline.
import type { Replay } from "@tilewire/client";

import { usualDevice } from "../controls/controls.js";
import type { HelpLine } from "../controls/help.js";
import { find, setPressed, setShown, setText } from "../dom.js";
import type { Scene, Step } from "../scene/scene.js";
import { clock } from "../words.js";
import type { Source } from "./source.js";

/** In milliseconds. A frame plays no more than `maxStep`, so a recording waits while its tab is hidden. */
const seekStep = 5000;
const maxStep = 250;
const maxSpeed = 8;

export class RecordingSource implements Source {
  readonly ownPlayerId = 0;
  readonly openMatch = undefined;
  readonly active = true;
  readonly #pause = find("pause", HTMLButtonElement);
  readonly #slider = find("position", HTMLInputElement);
  readonly #positionText = find("position-text", HTMLElement);
  readonly #speedButton = find("speed", HTMLButtonElement);
  #paused = false;
  #dragging = false;
  #speed = 1;
  /** Seeking is slow, so only the last seek that is asked for in a frame is made. */
  #target: number | undefined;

  constructor(
    readonly view: Replay,
    signal: AbortSignal,
  ) {
    const timeline = find("timeline", HTMLElement);
    const on = (target: EventTarget, type: string, listener: () => unknown): void => {
      target.addEventListener(type, listener, { signal });
    };
    this.#slider.max = String(view.duration);
    on(this.#slider, "input", () => (this.#target = this.#slider.valueAsNumber));
    on(this.#slider, "pointerdown", () => (this.#dragging = true));
    for (const type of ["pointerup", "pointercancel"]) on(window, type, () => (this.#dragging = false));
    on(
      this.#speedButton,
      "click",
      () => (this.#speed = this.#speed < maxSpeed ? this.#speed * 2 : 1 / maxSpeed),
    );
    on(this.#pause, "click", () => {
      this.#togglePause();
    });
    setShown(timeline, true);
    signal.addEventListener("abort", () => {
      setShown(timeline, false);
    });
  }

  help(): HelpLine[] {
    if (usualDevice() === "touch") return [];
    return [
      ["Pause", ["Space"]],
      ["Seek", ["←", "→", "Home", "End"]],
      ["Step", [",", "."]],
      ["Speed", ["↑", "↓"]],
    ];
  }

  press({ code, repeat }: KeyboardEvent): boolean {
    const position = this.#target ?? this.view.position;
    const tick = 1000 / this.view.level.tickRate;
    const targets: Record<string, number | undefined> = {
      ArrowLeft: position - seekStep,
      ArrowRight: position + seekStep,
      Home: 0,
      End: this.view.duration,
      Comma: position - tick,
      Period: position + tick,
    };
    if (code in targets) {
      this.#target = targets[code];
      if (code === "Comma" || code === "Period") this.#paused = true;
    } else if (code === "ArrowUp" || code === "ArrowDown") {
      this.#speed = Math.min(Math.max(this.#speed * (code === "ArrowUp" ? 2 : 0.5), 1 / maxSpeed), maxSpeed);
    } else if (code === "Space") {
      if (!repeat) this.#togglePause();
    } else {
      return false;
    }
    return true;
  }

  update(elapsed: number, scene: Scene): Step {
    const replay = this.view;
    const target = this.#target;
    this.#target = undefined;
    if (target !== undefined) {
      replay.seek(Math.min(Math.max(target, 0), replay.duration));
      scene.refresh();
    }
    const played = this.#paused || this.#dragging ? 0 : Math.min(elapsed, maxStep) * this.#speed;
    replay.update(played);
    this.#showTimeline();
    return { elapsed, played, jumped: target !== undefined, sought: target !== undefined };
  }

  get #atEnd(): boolean {
    return this.view.position >= this.view.duration;
  }

  /** At the end, it plays from the start again. */
  #togglePause(): void {
    if (this.#atEnd) this.#target = 0;
    this.#paused = !this.#paused && !this.#atEnd;
  }

  #showTimeline(): void {
    const { position, duration, complete } = this.view;
    const text = `${clock(Math.floor(position / 1000))} / ${clock(Math.floor(duration / 1000))}`;
    if (!this.#dragging) this.#slider.valueAsNumber = position;
    this.#slider.setAttribute("aria-valuetext", text);
    setText(this.#positionText, complete ? text : `${text}, cut off`);
    setText(this.#speedButton, this.#speed < 1 ? `1/${1 / this.#speed}×` : `${this.#speed}×`);
    setPressed(this.#pause, this.#paused || this.#atEnd);
  }
}

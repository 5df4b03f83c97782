// The controls on a touch screen. A finger on the left half moves, and one on the right half aims. A finger on one
// of the game's buttons holds it, and aims if it is dragged.
import type { Vec2 } from "@tilewire/client";

import { find, make, makeName, setShown } from "../dom.js";
import { heading } from "../words.js";
import { type Reading, tilt } from "./device.js";

/** How far a finger moves for a stick's full tilt, in CSS pixels. */
const stickReach = 56;

/** A stick that appears where a finger lands. */
class Stick {
  tilt: Vec2 | undefined;
  #finger: number | undefined;
  #centre: Vec2 = { x: 0, y: 0 };
  readonly #knob: HTMLElement;

  constructor(private readonly element: HTMLElement) {
    this.#knob = element.firstElementChild as HTMLElement;
  }

  /** A new finger takes the stick over, unless another is tilting it. */
  grab({ pointerId, clientX, clientY }: PointerEvent): void {
    if (this.tilt) return;
    this.release();
    this.#finger = pointerId;
    this.#centre = { x: clientX, y: clientY };
  }

  drag({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== this.#finger) return;
    const [x, y] = [clientX - this.#centre.x, clientY - this.#centre.y];
    this.tilt = tilt(x / stickReach, y / stickReach);
    if (!this.tilt && !this.element.classList.contains("held")) return;
    const share = Math.min(1, stickReach / Math.hypot(x, y));
    this.element.classList.add("held");
    Object.assign(this.element.style, { left: `${this.#centre.x}px`, top: `${this.#centre.y}px` });
    this.#knob.style.translate = `${x * share}px ${y * share}px`;
  }

  /** Lets go if this finger holds the stick, or with no finger given, in any case. */
  release(finger = this.#finger): void {
    if (finger !== this.#finger) return;
    this.#finger = this.tilt = undefined;
    this.element.classList.remove("held");
    Object.assign(this.element.style, { left: "", top: "" });
    this.#knob.style.translate = "";
  }
}

export class Touch {
  readonly #surface = find("touch", HTMLElement);
  readonly #move = new Stick(find("move-stick", HTMLElement));
  readonly #aim = new Stick(find("aim-stick", HTMLElement));
  readonly #buttons: Map<HTMLElement, string>;
  /** The button under each finger that is on one. */
  readonly #held = new Map<number, string>();
  readonly #tapped = new Set<string>();

  /** `match` is the whole screen, so that the first touch counts, which comes before these controls are shown. */
  constructor(buttons: readonly string[], match: HTMLElement, signal: AbortSignal) {
    const jumpFirst = buttons.toSorted((a, b) => Number(b === "jump") - Number(a === "jump"));
    this.#buttons = new Map(jumpFirst.map((name) => [make("div", "", makeName(heading(name))), name]));
    find("touch-buttons", HTMLElement).replaceChildren(...this.#buttons.keys());
    match.addEventListener("pointerdown", this.#onDown, { signal });
    window.addEventListener("pointermove", this.#onMove, { signal });
    for (const type of ["pointerup", "pointercancel"] as const)
      window.addEventListener(type, this.#onUp, { signal });
    // A long press would open a menu.
    this.#surface.addEventListener("contextmenu", this.#ignore, { signal });
    signal.addEventListener("abort", () => {
      this.release();
      this.setShown(false);
    });
  }

  setShown(shown: boolean): void {
    setShown(this.#surface, shown);
  }

  read(): Reading {
    const buttons = [...this.#tapped, ...this.#held.values()];
    this.#tapped.clear();
    return { move: this.#move.tilt, aim: this.#aim.tilt, buttons };
  }

  release(): void {
    this.#move.release();
    this.#aim.release();
    this.#held.clear();
    this.#tapped.clear();
    this.#showHeldButtons();
  }

  #showHeldButtons(): void {
    const held = [...this.#held.values()];
    for (const [element, name] of this.#buttons) element.classList.toggle("held", held.includes(name));
  }

  readonly #onDown = (event: PointerEvent): void => {
    const target = event.target as Element;
    if (event.pointerType === "mouse" || !target.closest("#touch, #world")) return;
    const button = [...this.#buttons].find(([element]) => element.contains(target))?.[1];
    if (button !== undefined) {
      this.#held.set(event.pointerId, button);
      this.#tapped.add(button);
      this.#showHeldButtons();
    }
    (button === undefined && event.clientX < innerWidth / 2 ? this.#move : this.#aim).grab(event);
  };

  readonly #onMove = (event: PointerEvent): void => {
    this.#move.drag(event);
    this.#aim.drag(event);
  };

  readonly #onUp = ({ pointerId }: PointerEvent): void => {
    this.#move.release(pointerId);
    this.#aim.release(pointerId);
    this.#held.delete(pointerId);
    this.#showHeldButtons();
  };

  readonly #ignore = (event: Event): void => {
    event.preventDefault();
  };
}

// Reads the keyboard and the mouse. Keys are bound by their position, whatever the keyboard's layout.
import type { Vec2 } from "@tilewire/client";

import { isDialogOpen, isTyping } from "../dom.js";
import { type Binding, moveKeys } from "./bindings.js";
import { direction, type Reading } from "./device.js";

/** In the order of the bits of `MouseEvent.buttons`. */
const mouseButtons = ["MouseLeft", "MouseRight", "MouseMiddle"];

/** False for a key that has been used, or is meant for a dialog, the chat, the browser or a focused button. */
export function isForTheMatch(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || isDialogOpen() || isTyping() || event.metaKey) return false;
  return !(event.target instanceof HTMLButtonElement && ["Space", "Enter"].includes(event.code));
}

export class Keyboard {
  /** Where the mouse points, in CSS pixels, while it is the device that aims. */
  pointer: Vec2 | undefined;
  readonly #held = new Set<string>();
  /** What has been pressed since the last reading, so that a tap between two frames counts. */
  readonly #tapped = new Set<string>();
  readonly #gameKeys: Set<string>;

  constructor(
    private readonly bindings: Binding[],
    surface: HTMLElement,
    signal: AbortSignal,
  ) {
    this.#gameKeys = new Set([...Object.values(moveKeys), ...bindings.map(({ keys }) => keys)].flat());
    // It listens while the event is captured, so that the game's keys come before the page's shortcuts.
    window.addEventListener("keydown", this.#onKeyDown, { signal, capture: true });
    window.addEventListener("keyup", this.#onKeyUp, { signal });
    surface.addEventListener("pointerdown", this.#onPointer, { signal });
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
      window.addEventListener(type, this.#onPointer, { signal });
    // The middle button would start to scroll, and the right one would open a menu.
    for (const type of ["mousedown", "contextmenu"])
      surface.addEventListener(type, this.#onMouseDown, { signal });
  }

  /** `own` is where the player's body is on the screen. */
  read(own: Vec2 | undefined): Reading {
    const anyDown = (keys: string[]): boolean =>
      keys.some((key) => this.#held.has(key) || this.#tapped.has(key));
    const reading = {
      move: direction((side) => anyDown(moveKeys[side])),
      aim: this.pointer && own && { x: this.pointer.x - own.x, y: this.pointer.y - own.y },
      buttons: this.bindings.filter(({ keys }) => anyDown(keys)).map(({ button }) => button),
    };
    this.#tapped.clear();
    return reading;
  }

  release(): void {
    this.#held.clear();
    this.#tapped.clear();
  }

  #press(key: string): void {
    this.#held.add(key);
    this.#tapped.add(key);
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    // macOS reports no release of a key while Command is down.
    if (event.metaKey) this.release();
    if (!this.#gameKeys.has(event.code) || !isForTheMatch(event)) return;
    // Shift and Tab are the keyboard's way to the page's buttons.
    if (event.code === "Tab" && event.shiftKey) return;
    // Ctrl and Alt make the browser's shortcuts, unless the game uses them.
    const usesModifier = [...this.#held, event.code].some((key) => /^(Control|Alt)/.test(key));
    if ((event.ctrlKey || event.altKey) && !usesModifier) return;
    event.preventDefault();
    this.#press(event.code);
  };

  readonly #onKeyUp = (event: KeyboardEvent): void => {
    this.#held.delete(event.code);
  };

  /** A second button gives no event of its own, so every event is compared with the buttons that are held. */
  readonly #onPointer = (event: PointerEvent): void => {
    if (event.pointerType !== "mouse") return;
    this.pointer = { x: event.clientX, y: event.clientY };
    const isPlaying = event.type === "pointerdown" || mouseButtons.some((button) => this.#held.has(button));
    mouseButtons.forEach((button, bit) => {
      if ((event.buttons & (1 << bit)) === 0) this.#held.delete(button);
      else if (isPlaying) this.#press(button);
    });
  };

  readonly #onMouseDown = (event: Event): void => {
    event.preventDefault();
    (event.currentTarget as HTMLElement).closest("main")?.focus();
  };
}

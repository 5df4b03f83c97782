// Combines the keyboard and mouse, the gamepad and the touch screen into one input.
import type { Input, Vec2 } from "@tilewire/client";

import { find, isDialogOpen, isTyping } from "../dom.js";
import type { Binding } from "./bindings.js";
import type { DeviceName } from "./device.js";
import { readGamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Touch } from "./touch.js";

const coarsePointer = matchMedia("(pointer: coarse)");

export function usualDevice(): DeviceName {
  return coarsePointer.matches ? "touch" : "keyboard";
}

export class Controls {
  /** The device that was used last. The hint is about it, and the touch controls show only for it. */
  device = usualDevice();
  readonly #keyboard: Keyboard;
  readonly #touch: Touch;

  constructor(
    readonly bindings: Binding[],
    signal: AbortSignal,
  ) {
    const match = find("match", HTMLElement);
    this.#keyboard = new Keyboard(this.bindings, find("world", HTMLElement), signal);
    this.#touch = new Touch(
      bindings.map(({ button }) => button),
      match,
      signal,
    );
    match.addEventListener("pointerdown", this.#onPointerDown, { signal });
    window.addEventListener("blur", this.#release, { signal });
    document.addEventListener("visibilitychange", this.#release, { signal });
  }

  /** `own` is where the player's body is on the screen, in CSS pixels. The page itself uses `takenPadButtons`. */
  read(own: Vec2 | undefined, takenPadButtons: string[]): Input {
    if (isDialogOpen() || isTyping()) {
      this.#release();
      return {};
    }
    const gamepad = readGamepads(this.bindings, takenPadButtons);
    const touch = this.#touch.read();
    // A mouse that lies still must not aim for someone who plays with another device.
    if (gamepad.aim ?? touch.aim ?? gamepad.move ?? touch.move) this.#keyboard.pointer = undefined;
    const keyboard = this.#keyboard.read(own);

    if (keyboard.move ?? keyboard.buttons.length > 0) this.device = "keyboard";
    if (gamepad.move ?? gamepad.buttons.length > 0) this.device = "gamepad";
    this.#touch.setShown(this.device === "touch");
    return {
      move: keyboard.move ?? gamepad.move ?? touch.move,
      aim: gamepad.aim ?? touch.aim ?? keyboard.aim,
      buttons: [...keyboard.buttons, ...gamepad.buttons, ...touch.buttons],
    };
  }

  readonly #onPointerDown = ({ pointerType }: PointerEvent): void => {
    this.device = pointerType === "mouse" ? "keyboard" : "touch";
  };

  readonly #release = (): void => {
    this.#keyboard.release();
    this.#touch.release();
  };
}

// Says which keys and gamepad buttons press each of the game's buttons. docs/player.md has the table.
import type { Art } from "@tilewire/client";

/** The buttons of a gamepad with the standard mapping, in the order of their indexes. */
export const padButtons = [
  ...["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS"],
  ...["Up", "Down", "Left", "Right"],
];

export interface Binding {
  button: string;
  /** Names of `KeyboardEvent.code`, and of the mouse's buttons. */
  keys: string[];
  /** Names from `padButtons`. */
  pad: string[];
}

export const moveKeys = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};

/** For the game's buttons in order, leaving out `jump`. */
const inOrder = [
  { keys: ["MouseLeft", "KeyJ"], pad: ["X", "RT"] },
  { keys: ["MouseRight", "KeyK"], pad: ["B", "LT"] },
  { keys: ["MouseMiddle", "KeyL"], pad: ["Y"] },
  { keys: [], pad: ["RB"] },
  { keys: [], pad: ["LB"] },
];
const digitKeys = 9;

/** A key that the game names for a button is that button's only, and replaces its default keys. */
export function bindButtons(buttons: readonly string[], { controls, hasLadders }: Art): Binding[] {
  // A key that did both would jump off the ladder that it climbs.
  const jumpKeys = hasLadders ? [] : moveKeys.up;
  const mainButton = buttons.includes("jump") ? "jump" : buttons[0];
  const others = buttons.filter((button) => button !== "jump");
  const taken = controls.flatMap((control) => control.keys);
  return buttons.map((button, index) => {
    const usual = button === "jump" ? { keys: jumpKeys, pad: [] } : inOrder[others.indexOf(button)];
    const keys = [
      ...(button === mainButton ? ["Space"] : []),
      ...(usual?.keys ?? []),
      ...(index < digitKeys ? [`Digit${index + 1}`] : []),
    ];
    return {
      button,
      keys:
        controls.find((each) => each.button === button)?.keys ?? keys.filter((key) => !taken.includes(key)),
      pad: [...(button === mainButton ? ["A"] : []), ...(usual?.pad ?? [])],
    };
  });
}

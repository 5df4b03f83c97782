// Reads the first gamepad that is in use.
import { type Binding, padButtons } from "./bindings.js";
import { direction, type Reading, tilt } from "./device.js";

const dPad = { left: "Left", right: "Right", up: "Up", down: "Down" };

function read({ axes, buttons }: Gamepad, bindings: Binding[], taken: string[]): Reading {
  const isDown = (name: string): boolean =>
    !taken.includes(name) && (buttons[padButtons.indexOf(name)]?.pressed ?? false);
  const [moveX = 0, moveY = 0, aimX = 0, aimY = 0] = axes;
  return {
    move: direction((side) => isDown(dPad[side])) ?? tilt(moveX, moveY),
    aim: tilt(aimX, aimY),
    buttons: bindings.filter(({ pad }) => pad.some(isDown)).map(({ button }) => button),
  };
}

function standardPads(): Gamepad[] {
  // Some browsers give gamepads only to secure pages. Without the standard mapping, an axis may be a trigger.
  const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
  return pads.flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
}

/** The names of the buttons that are down on any gamepad. */
export function pressedPadButtons(): Set<string> {
  return new Set(standardPads().flatMap(({ buttons }) => padButtons.filter((_, i) => buttons[i]?.pressed)));
}

/** The buttons in `taken` count as not pressed. */
export function readGamepads(bindings: Binding[], taken: string[]): Reading {
  const readings = standardPads().map((pad) => read(pad, bindings, taken));
  return readings.find(({ move, aim, buttons }) => move ?? aim ?? buttons.length > 0) ?? { buttons: [] };
}

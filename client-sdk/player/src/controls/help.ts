// Describes the controls, for the hint and for the menu.
import type { Art, Body } from "@tilewire/client";

import { make, makeName } from "../dom.js";
import { heading } from "../words.js";
import type { Binding } from "./bindings.js";
import type { DeviceName } from "./device.js";

/** An action, and the names of the keys for it, with the best first. */
export type HelpLine = [action: string, keys: string[]];

const keyNames: Record<string, string | undefined> = {
  MouseLeft: "Click",
  MouseRight: "Right click",
  MouseMiddle: "Middle click",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** "KeyJ" is "J", and "ShiftLeft" is "Left Shift". */
function keyName(code: string): string {
  return (
    keyNames[code] ?? code.replace(/^(Key|Digit)/, "").replace(/^(Shift|Control|Alt)(Left|Right)$/, "$2 $1")
  );
}

/** What a player's body can do, besides moving and the game's buttons. */
export interface Abilities {
  aims?: boolean;
  climbs?: boolean;
  dropsThrough?: boolean;
}

export function abilitiesOf(body: Body, art: Art): Abilities {
  return {
    aims: art.aims(body),
    climbs: art.hasLadders && art.sideOn(body),
    dropsThrough: art.dropsThrough(body),
  };
}

const stickNames = {
  keyboard: { move: ["WASD", "Arrows"], aim: ["Mouse"], climb: ["W S", "↑ ↓"], down: "S" },
  gamepad: { move: ["Left stick", "D-pad"], aim: ["Right stick"], climb: ["Up, down"], down: "Down" },
  touch: {
    move: ["Drag on the left"],
    aim: ["Drag on the right"],
    climb: ["Drag up or down"],
    down: "Drag down",
  },
};

export function playingHelp(bindings: Binding[], device: DeviceName, abilities: Abilities): HelpLine[] {
  const { move, aim, climb, down } = stickNames[device];
  // On a touch screen, each button has its name on it.
  const keysOf = ({ keys, pad }: Binding): string[] =>
    ({ keyboard: keys.map(keyName), gamepad: pad, touch: [] })[device];
  const jump = bindings.find(({ button }) => button === "jump");
  const lines: HelpLine[] = [
    ["Move", move],
    ["Aim", abilities.aims ? aim : []],
    ["Climb", abilities.climbs ? climb : []],
    ...bindings.map((binding): HelpLine => [heading(binding.button), keysOf(binding)]),
    ["Drop down", abilities.dropsThrough && jump ? [`${down} + ${keysOf(jump)[0] ?? "Jump"}`] : []],
  ];
  return lines.filter(([, keys]) => keys.length > 0);
}

export function makeHelpItems(lines: HelpLine[], mostKeys = Infinity): HTMLElement[] {
  return lines.map(([action, keys]) => {
    const caps = keys.slice(0, mostKeys).map((key) => make("kbd", "", key));
    return make("li", "", makeName(action), make("span", "keys", ...caps));
  });
}

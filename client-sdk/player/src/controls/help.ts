// Describes the controls, for the hint and for the menu.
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

export function playingHelp(bindings: Binding[], device: DeviceName, aims: boolean): HelpLine[] {
  const [move, aim] = {
    keyboard: [["WASD", "Arrows"], ["Mouse"]],
    gamepad: [["Left stick", "D-pad"], ["Right stick"]],
    touch: [["Drag on the left"], ["Drag on the right"]],
  }[device];
  const lines: HelpLine[] = [
    ["Move", move ?? []],
    ["Aim", aims ? (aim ?? []) : []],
    // On a touch screen, each button has its name on it.
    ...bindings.map(({ button, keys, pad }): HelpLine => {
      return [heading(button), { keyboard: keys.map(keyName), gamepad: pad, touch: [] }[device]];
    }),
  ];
  return lines.filter(([, keys]) => keys.length > 0);
}

export function makeHelpItems(lines: HelpLine[], mostKeys = Infinity): HTMLElement[] {
  return lines.map(([action, keys]) => {
    const caps = keys.slice(0, mostKeys).map((key) => make("kbd", "", key));
    return make("li", "", makeName(action), make("span", "keys", ...caps));
  });
}

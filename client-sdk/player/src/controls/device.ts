// What a keyboard, a gamepad and a touch screen have in common.
import type { Vec2 } from "@tilewire/client";

export type DeviceName = "keyboard" | "gamepad" | "touch";

/** The state of one device's controls. A stick that is at rest is left out. */
export interface Reading {
  move?: Vec2;
  aim?: Vec2;
  buttons: string[];
}

const deadZone = 0.25;

/** Takes the dead zone out of a stick's tilt, and limits its length to 1. */
export function tilt(x: number, y: number): Vec2 | undefined {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return undefined;
  const scale = Math.min(1, (length - deadZone) / (1 - deadZone)) / length;
  return { x: x * scale, y: y * scale };
}

/** The direction that four keys give, if any. */
export function direction(isDown: (side: "left" | "right" | "up" | "down") => boolean): Vec2 | undefined {
  const x = Number(isDown("right")) - Number(isDown("left"));
  const y = Number(isDown("down")) - Number(isDown("up"));
  return x === 0 && y === 0 ? undefined : { x, y };
}

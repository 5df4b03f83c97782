// Marks a team by a colour and a shape, so that nobody has to tell teams apart by colour alone.
import { cssColour, teamColour } from "./colours.js";
import { make } from "./dom.js";

/** The shapes, as values of CSS's `clip-path`: a triangle, a circle, a square, a diamond, and so on. */
const shapes = [
  "polygon(50% 0, 100% 95%, 0 95%)",
  "circle(50%)",
  "inset(6%)",
  "polygon(50% 0, 100% 50%, 50% 100%, 0 50%)",
  "polygon(0 5%, 100% 5%, 50% 100%)",
  "polygon(33% 0, 67% 0, 67% 33%, 100% 33%, 100% 67%, 67% 67%, 67% 100%, 33% 100%, 33% 67%, 0 67%, 0 33%, 33% 33%)",
  "polygon(0 0, 100% 0, 60% 50%, 100% 100%, 0 100%, 40% 50%)",
];

/** Gives an element and its children the team's colour and shape, as CSS variables. Team 0 takes them away. */
export function paintForTeam(element: HTMLElement, team: number, name: string): void {
  element.style.setProperty("--team", team === 0 ? null : cssColour(teamColour(team, name)));
  element.style.setProperty("--team-shape", shapes[(team - 1) % shapes.length] ?? null);
}

/** The team's shape, to put inside an element that has been painted for it. Team 0 has none. */
export function teamMark(team: number): HTMLElement[] {
  return team === 0 ? [] : [make("span", "team-mark")];
}

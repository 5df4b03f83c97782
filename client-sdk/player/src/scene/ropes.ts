// Draws what hangs between bodies: each kind's `line`, and the joints that are ropes or springs.
import type { Joint, MatchView } from "@tilewire/client";
import { Container, Graphics } from "pixi.js";

import { type Figure, jointFigure, traceFigure } from "./figures.js";

/** Widths are in tiles. */
const rope = { color: 0xd9b779, width: 0.1 };
const spring = { color: 0xc4ccd8, width: 0.06 };
/** A dark edge keeps them visible on a light map. */
const edge = { color: 0x141925, width: 0.05 };

export class Ropes {
  /** As a render group of its own, it spares PixiJS from going through the map again when a rope moves. */
  readonly container = new Container({ isRenderGroup: true });
  readonly #graphics = this.container.addChild(new Graphics());
  #isEmpty = true;

  constructor(private readonly view: MatchView) {}

  update(): void {
    const { bodies, joints } = this.view;
    const figureOf = (type: Joint["type"]): Figure =>
      joints.filter((joint) => joint.type === type).flatMap(jointFigure);
    const ropes = figureOf("rope");
    for (const { position, line } of bodies) if (line) ropes.push([position, line]);
    const springs = figureOf("spring");

    if (!this.#isEmpty) this.#graphics.clear();
    this.#isEmpty = ropes.length + springs.length === 0;
    this.#draw(ropes, rope);
    this.#draw(springs, spring);
  }

  destroy(): void {
    this.container.destroy({ children: true });
  }

  #draw(figure: Figure, { color, width }: typeof rope): void {
    if (figure.length === 0) return;
    traceFigure(this.#graphics, figure).stroke({ ...edge, width: width + edge.width, join: "bevel" });
    traceFigure(this.#graphics, figure).stroke({ color, width, join: "bevel" });
  }
}

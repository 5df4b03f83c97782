// The makers' overlay: the collision shapes of tiles and bodies, their surfaces, the joints and the contacts.
import type { MatchView, Outline, Party, Rect, Surface, Vec2 } from "@tilewire/client";
import { Container, Graphics } from "pixi.js";

import { cssColour } from "../colours.js";
import { find, make } from "../dom.js";
import type { Camera } from "./camera.js";
import { type Figure, jointFigure, surfaceMarks, traceFigure } from "./figures.js";

export const overlayColours = {
  tile: 0x5ee0dc,
  body: 0x6fd672,
  part: 0xffa24a,
  server: 0xff8fcb,
  joint: 0xc08bff,
  solid: 0xff6b5e,
  passing: 0xffd84d,
};

/** The tiles' shapes are drawn for whole blocks of this many tiles, so a camera that moves seldom needs new ones. */
const blockSize = 8;
const maxContactLabels = 64;
/** In tiles. */
const normalLength = 0.6;
const contactRadius = 0.1;
const figureWidth = 0.07;

function trace(graphics: Graphics, shape: Outline[], shift: Vec2 = { x: 0, y: 0 }): void {
  for (const { points, radius } of shape) {
    const moved = points.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
    // PixiJS picks a circle's number of sides for a radius in pixels, which would be far too few.
    if (radius > 0 && moved[0]) graphics.regularPoly(moved[0].x, moved[0].y, radius, 32);
    else graphics.poly(moved);
  }
}

function nameOf({ kind, part }: Party): string {
  return part === "" ? kind : `${kind}.${part}`;
}

function markSurface(graphics: Graphics, surface: Surface, area: Rect): void {
  for (const { figure, colour } of surfaceMarks(surface, area)) strokeFigure(graphics, figure, colour);
}

function strokeFigure(graphics: Graphics, figure: Figure, color: number): void {
  traceFigure(graphics, figure).stroke({ color, width: figureWidth });
}

export class ShapeOverlay {
  readonly container = new Container({ visible: false });
  readonly #tiles = this.container.addChild(new Graphics());
  readonly #bodies = this.container.addChild(new Graphics());
  readonly #labels = find("contact-labels", HTMLElement);
  /** The area whose tiles have been drawn, as text. */
  #drawnArea = "";

  constructor(private readonly view: MatchView) {}

  update(shown: boolean, camera: Camera, tilesChanged: boolean): void {
    if (!shown && !this.container.visible) return;
    if (tilesChanged || !this.container.visible) this.#drawnArea = "";
    this.container.visible = shown;
    this.#labels.replaceChildren();
    if (!shown) return;
    this.#drawTiles(camera);
    this.#drawBodies();
    for (const joint of this.view.joints)
      strokeFigure(this.#bodies, jointFigure(joint), overlayColours.joint);
    this.#drawContacts(camera);
  }

  destroy(): void {
    this.container.destroy({ children: true });
    this.#labels.replaceChildren();
  }

  #drawTiles({ visible }: Camera): void {
    const { art, level } = this.view;
    const down = (length: number): number => Math.floor(length / blockSize) * blockSize;
    const area = {
      x: down(visible.x),
      y: down(visible.y),
      width: down(visible.width) + 2 * blockSize,
      height: down(visible.height) + 2 * blockSize,
    };
    if (this.#drawnArea === JSON.stringify(area)) return;
    this.#drawnArea = JSON.stringify(area);
    this.#tiles.clear().rect(area.x, area.y, area.width, area.height).fill({ color: 0x0d1018, alpha: 0.45 });
    const marked: [Surface, Rect][] = [];
    art.layers.forEach(({ offset }, layer) => {
      for (const { cell, tileClass } of art.tiles(layer, art.cellsIn(layer, area))) {
        if (tileClass === "") continue;
        trace(this.#tiles, art.tileShape(layer, cell));
        const place = level.areaOf(cell);
        marked.push([art.tileSurface(tileClass), { ...place, x: place.x + offset.x, y: place.y + offset.y }]);
      }
    });
    this.#tiles.stroke({ color: overlayColours.tile, alpha: 0.7, pixelLine: true });
    for (const [surface, place] of marked) markSurface(this.#tiles, surface, place);
  }

  #drawBodies(): void {
    const graphics = this.#bodies.clear();
    const { art, bodies } = this.view;
    const shapes = bodies.map((body) => ({ ...body, shape: art.shape(body) }));
    for (const { shape, position, serverPosition } of shapes)
      trace(graphics, shape, { x: serverPosition.x - position.x, y: serverPosition.y - position.y });
    graphics.stroke({ color: overlayColours.server, pixelLine: true });
    for (const { shape } of shapes) trace(graphics, shape);
    graphics.stroke({ color: overlayColours.body, pixelLine: true });
    for (const body of bodies) {
      for (const { shape } of art.parts(body)) {
        trace(graphics, shape);
        graphics.stroke({ color: overlayColours.part, pixelLine: true });
      }
      markSurface(graphics, art.surface(body), body.bounds);
    }
  }

  #drawContacts(camera: Camera): void {
    this.view.contacts.forEach(({ a, b, point, normal, solid }, index) => {
      const color = solid ? overlayColours.solid : overlayColours.passing;
      this.#bodies.regularPoly(point.x, point.y, contactRadius, 8).fill(color);
      this.#bodies
        .moveTo(point.x, point.y)
        .lineTo(point.x + normal.x * normalLength, point.y + normal.y * normalLength)
        .stroke({ color, pixelLine: true });
      if (index >= maxContactLabels) return;
      const label = make("span", "", `${nameOf(a)}-${nameOf(b)}`);
      const { x, y } = camera.toPage(point);
      Object.assign(label.style, { color: cssColour(color), translate: `${x}px ${y}px` });
      this.#labels.append(label);
    });
  }
}

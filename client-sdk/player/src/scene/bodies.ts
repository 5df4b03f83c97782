// Draws the bodies: each with its sprite, or else as its collision shape and its parts.
import type { Body, MatchView, Outline, Part, Vec2 } from "@tilewire/client";
import { Container, DEG_TO_RAD, Sprite } from "pixi.js";

import { colourOfName, teamColour } from "../colours.js";
import type { Textures } from "../map/textures.js";
import { paintArrowhead, paintParts, paintShape, type ShapePicture } from "./shape-pictures.js";

/** For fixed bodies without a sprite, which often only mark an area of a map that has its own art. */
const faintOpacity = 0.4;
const hurtTint = 0xff6a5a;
const hurtTime = 140;

/** A shape's picture, and the angle at which the shape was when it was painted. */
interface PaintedShape extends ShapePicture {
  turn: number;
  /** The picture of the body's parts when it faces right, if it has any. */
  parts: ShapePicture | undefined;
}

interface Drawn {
  sprite: Sprite;
  parts?: Sprite;
  arrowhead?: Sprite;
  /** The body as it was in the last frame. */
  body: Body;
  /** What the sprite shows, if it is a shape. */
  shape?: PaintedShape;
  hurtUntil: number;
  lastFrame: number;
}

export interface BodyListener {
  onAppear(body: Body): void;
  onHurt(body: Body): void;
}

/** How a shape is turned, in radians. A body's `angle` cannot say, since a body may face one way and not turn. */
function turnOf(shape: Outline[], centre: Vec2): number {
  const point = shape
    .flatMap(({ points }) => points)
    .find(({ x, y }) => Math.hypot(x - centre.x, y - centre.y) > 0.01);
  return point ? Math.atan2(point.y - centre.y, point.x - centre.x) : 0;
}

/** A body that is seen from the side has its parts mirrored when it faces left. Any other turns them with it. */
function poseOfParts({ angle }: Body, sideOn: boolean): { turn: number; mirror: number } {
  return { turn: sideOn ? 0 : angle * DEG_TO_RAD, mirror: sideOn && Math.abs(angle) > 90 ? -1 : 1 };
}

/** The body's parts as they are when it faces right, measured from its centre. */
function partsAtRest({ art }: MatchView, body: Body): Part[] {
  const { turn, mirror } = poseOfParts(body, art.sideOn(body));
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const atRest = (point: Vec2): Vec2 => {
    const [x, y] = [point.x - body.position.x, point.y - body.position.y];
    return { x: (x * cos + y * sin) * mirror, y: y * cos - x * sin };
  };
  return art.parts(body).map((part) => ({
    ...part,
    shape: part.shape.map(({ points, radius }) => ({ points: points.map(atRest), radius })),
  }));
}

function show(sprite: Sprite, { texture, area }: ShapePicture): void {
  sprite.texture = texture;
  sprite.anchor.set(-area.x / area.width, -area.y / area.height);
  sprite.scale.set(area.width / texture.width, area.height / texture.height);
}

function hasLostHealth(before: Body, now: Body): boolean {
  const [old, current] = [before.values.health, now.values.health];
  return typeof old === "number" && typeof current === "number" && current < old;
}

export class Bodies {
  /** As a render group of its own, it spares PixiJS from going through the map again when a body comes or goes. */
  readonly container = new Container({ sortableChildren: true, isRenderGroup: true });
  readonly #drawn = new Map<number, Drawn>();
  readonly #shapes = new Map<string, PaintedShape>();
  readonly #arrowhead = paintArrowhead();
  #frame = 0;
  #time = 0;

  constructor(
    private readonly view: MatchView,
    private readonly textures: Textures,
    private readonly listener: BodyListener,
  ) {}

  /** The listener hears nothing of the first frame, or of one that does not follow the last. */
  update(elapsed: number, followsLastFrame: boolean): void {
    const tellsListener = followsLastFrame && this.#frame > 0;
    this.#frame++;
    this.#time += elapsed;
    for (const body of this.view.bodies) {
      let drawn = this.#drawn.get(body.key);
      if (!drawn) {
        drawn = { sprite: this.container.addChild(new Sprite()), body, hurtUntil: 0, lastFrame: 0 };
        this.#drawn.set(body.key, drawn);
        if (tellsListener) this.listener.onAppear(body);
      } else if (tellsListener && hasLostHealth(drawn.body, body)) {
        drawn.hurtUntil = this.#time + hurtTime;
        this.listener.onHurt(body);
      }
      this.#draw(drawn, body);
      drawn.body = body;
      drawn.lastFrame = this.#frame;
    }
    for (const [key, { sprite, parts, arrowhead, lastFrame }] of this.#drawn) {
      if (lastFrame === this.#frame) continue;
      sprite.destroy();
      parts?.destroy();
      arrowhead?.destroy();
      this.#drawn.delete(key);
    }
  }

  destroy(): void {
    this.container.destroy({ children: true });
    this.#arrowhead.texture.destroy(true);
    for (const { texture, parts } of this.#shapes.values()) {
      texture.destroy(true);
      parts?.texture.destroy(true);
    }
  }

  #draw(drawn: Drawn, body: Body): void {
    const { sprite } = drawn;
    if (body.sprite && this.textures.has(body.sprite)) {
      drawn.shape = undefined;
      this.textures.apply(sprite, body.sprite);
    } else {
      this.#drawShape(drawn, body);
    }
    // Among bodies of one `z`, players are over the others, and carried bodies are over players.
    sprite.zIndex = this.view.art.z(body) + (body.carrier !== 0 ? 0.2 : body.player !== 0 ? 0.1 : 0);
    sprite.alpha = drawn.shape && body.type === "fixed" ? faintOpacity : 1;
    sprite.tint = this.#time < drawn.hurtUntil ? hurtTint : 0xffffff;
    this.#drawParts(drawn, body);
    this.#drawArrowhead(drawn, body);
  }

  #drawShape(drawn: Drawn, body: Body): void {
    const { sprite, body: before } = drawn;
    sprite.position.copyFrom(body.position);
    const looksTheSame = body.look === before.look && body.team === before.team;
    if (drawn.shape && looksTheSame && body.angle === before.angle) return;
    const shape = this.view.art.shape(body);
    const turn = turnOf(shape, body.position);
    if (!drawn.shape || !looksTheSame) {
      drawn.shape = this.#paintedShape(body, shape, turn);
      show(sprite, drawn.shape);
    }
    sprite.rotation = turn - drawn.shape.turn;
  }

  #paintedShape(body: Body, shape: Outline[], turn: number): PaintedShape {
    const colour = bodyColour(this.view, body);
    const key = `${body.look} ${colour}`;
    let painted = this.#shapes.get(key);
    if (!painted) {
      const parts = partsAtRest(this.view, body);
      painted = {
        ...paintShape(shape, body.position, body.bounds, colour),
        turn,
        parts: parts.some((part) => part.shape.length > 0) ? paintParts(parts, colour) : undefined,
      };
      this.#shapes.set(key, painted);
    }
    return painted;
  }

  #drawParts(drawn: Drawn, body: Body): void {
    const picture = drawn.shape?.parts;
    if (!picture) {
      drawn.parts?.destroy();
      drawn.parts = undefined;
      return;
    }
    const parts = (drawn.parts ??= this.container.addChild(new Sprite()));
    const { turn, mirror } = poseOfParts(body, this.view.art.sideOn(body));
    show(parts, picture);
    parts.scale.x *= mirror;
    parts.rotation = turn;
    parts.position.copyFrom(body.position);
    parts.zIndex = drawn.sprite.zIndex;
    parts.alpha = drawn.sprite.alpha;
    parts.tint = drawn.sprite.tint;
  }

  #drawArrowhead(drawn: Drawn, body: Body): void {
    if (!drawn.shape || body.player === 0) {
      drawn.arrowhead?.destroy();
      drawn.arrowhead = undefined;
      return;
    }
    const { texture } = this.#arrowhead;
    const arrowhead = (drawn.arrowhead ??= this.container.addChild(new Sprite({ texture, anchor: 0.5 })));
    arrowhead.setSize(Math.min(body.bounds.width, body.bounds.height));
    arrowhead.position.copyFrom(body.position);
    arrowhead.rotation = body.angle * DEG_TO_RAD;
    arrowhead.zIndex = drawn.sprite.zIndex;
  }
}

/** Without teams, each player has a colour, and the tag tells apart other bodies of one kind. */
function bodyColour({ level }: MatchView, { team, player, kind, tag }: Body): number {
  if (team !== 0) return teamColour(team, level.name(team));
  return player !== 0 ? teamColour(player) : colourOfName(`${kind}${tag ?? ""}`);
}

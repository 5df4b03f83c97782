// Short-lived effects for shots, rays, swings, hits and removals. They are only for the eye, and differ between players.
import type { Body, EventContents, MatchEvent, MatchView, Swing, Vec2 } from "@tilewire/client";
import { Container, DEG_TO_RAD, Sprite, Texture } from "pixi.js";

import { colourOfName, teamColour } from "../colours.js";
import type { BodyListener } from "./bodies.js";
import { paintPicture, paintSwing } from "./shape-pictures.js";

/** Past this, new effects are left out. */
const maxParticles = 600;
const fire = 0xffb347;
const flash = 0xfff3c4;
const smoke = 0x2a2d36;
/** A new shot that is farther than this from its shooter has only come into view, in tiles. */
const muzzleReach = 3;
/** Particles slow to about a third of their speed in this many milliseconds. */
const dragTime = 220;

/** Sizes are in tiles, speeds in tiles a second, and times in milliseconds. */
interface Particle {
  texture: Texture;
  tint: number;
  position: Vec2;
  rotation: number;
  age: number;
  life: number;
  velocity: Vec2;
  /** Its width and height at the start, and the factor by which its height has grown at the end. */
  size: Vec2;
  growth: number;
}

function show(
  sprite: Sprite,
  { texture, tint, position, rotation, age, life, size, growth }: Particle,
): void {
  const spent = age / life;
  const grown = 1 + (growth - 1) * Math.sqrt(spent);
  sprite.visible = true;
  sprite.texture = texture;
  sprite.tint = tint;
  sprite.alpha = 1 - spent * spent;
  sprite.rotation = rotation;
  sprite.position.copyFrom(position);
  sprite.scale.set(
    (size.x === size.y ? size.x * grown : size.x) / texture.width,
    (size.y * grown) / texture.height,
  );
}

export class Effects implements BodyListener {
  /** Its sprites are reused in each frame, one for each particle, because making a sprite is slow. */
  readonly container = new Container<Sprite>({ isRenderGroup: true });
  #particles: Particle[] = [];
  readonly #glow = paintPicture({ x: -0.5, y: -0.5, width: 1, height: 1 }, (pen) => {
    const gradient = pen.createRadialGradient(0, 0, 0.16, 0, 0, 0.5);
    gradient.addColorStop(0, "#ffffffff");
    gradient.addColorStop(1, "#ffffff00");
    pen.fillStyle = gradient;
    pen.fillRect(-0.5, -0.5, 1, 1);
  }).texture;
  /** By their arcs. */
  readonly #swingTextures = new Map<number, Texture>();
  /** The tick, shooter and weapon of the last swing, which is reported once for each body that it hits. */
  #lastSwing = "";

  constructor(private readonly view: MatchView) {}

  handle(event: MatchEvent): void {
    if (event.type === "rayShot") {
      this.#rayShot(event, event.tick);
    } else if (event.type === "weaponFired") {
      this.#weaponFired(event);
    } else if (event.type === "tileChanged" && event.oldClass !== "" && event.newClass === "") {
      const { x, y, width, height } = this.view.level.areaOf(event.cell);
      this.#sparks({ x: x + width / 2, y: y + height / 2 }, colourOfName(event.oldClass), 7, 5, 0.22);
    } else if (event.type === "bodyRemoved" && event.why !== "outOfView") {
      if (event.body.player !== 0) this.#explosion(event.position, event.body.team);
      else if (event.why === "touched") this.#impact(event.position);
      else this.#puff(event.position, 0xffffff, 0.4, 200);
    }
  }

  /** The player's own shots come sooner, as `weaponFired`. */
  onAppear({ owner, position, velocity }: Body): void {
    const shooter = owner === 0 ? undefined : this.view.bodies.find(({ player }) => player === owner);
    if (!shooter || shooter.own) return;
    if (Math.hypot(position.x - shooter.position.x, position.y - shooter.position.y) < muzzleReach)
      this.#muzzleFlash(shooter, velocity);
  }

  onHurt({ position }: Body): void {
    this.#sparks(position, 0xffffff, 8, 8, 0.15);
  }

  update(elapsed: number): void {
    const seconds = elapsed / 1000;
    const drag = Math.exp(-elapsed / dragTime);
    const sprites = this.container.children;
    this.#particles = this.#particles.filter(({ age, life }) => age < life);
    this.#particles.forEach((particle, index) => {
      const { position, velocity } = particle;
      particle.position = { x: position.x + velocity.x * seconds, y: position.y + velocity.y * seconds };
      particle.velocity = { x: velocity.x * drag, y: velocity.y * drag };
      show(sprites[index] ?? this.container.addChild(new Sprite({ anchor: 0.5 })), particle);
      particle.age += elapsed;
    });
    for (const unused of sprites.slice(this.#particles.length)) unused.visible = false;
  }

  clear(): void {
    this.#particles = [];
    this.#lastSwing = "";
  }

  destroy(): void {
    this.container.destroy({ children: true });
    for (const texture of [this.#glow, ...this.#swingTextures.values()]) texture.destroy(true);
  }

  #rayShot({ shooter, weapon, from, to, hit }: EventContents["rayShot"], tick: number): void {
    const body = this.view.body(shooter.id);
    const swing = body && this.view.art.swing(body, weapon);
    const name = `${tick} ${shooter.id} ${weapon}`;
    if (!swing) {
      this.#beam(from, to);
    } else if (!body.own && name !== this.#lastSwing) {
      // A miss goes through the middle of the arc, but a hit goes to what was hit.
      this.#swing(body, swing, hit ? body.angle * DEG_TO_RAD : Math.atan2(to.y - from.y, to.x - from.x));
      this.#lastSwing = name;
    }
    if (hit) this.#impact(to);
  }

  #weaponFired({ weapon, heading }: EventContents["weaponFired"]): void {
    const body = this.view.ownBody;
    const swing = body && this.view.art.swing(body, weapon);
    if (swing) this.#swing(body, swing, Math.atan2(heading.y, heading.x));
    else this.#muzzleFlash(body, heading);
  }

  #add(particle: Omit<Particle, "age">): void {
    if (this.#particles.length < maxParticles) this.#particles.push({ ...particle, age: 0 });
  }

  #puff(position: Vec2, tint: number, size: number, life: number, velocity: Vec2 = { x: 0, y: 0 }): void {
    this.#add({
      texture: this.#glow,
      tint,
      position,
      rotation: 0,
      life,
      velocity,
      size: { x: size, y: size },
      growth: 2,
    });
  }

  #sparks(position: Vec2, tint: number, count: number, speed: number, size: number): void {
    for (let i = 0; i < count; i++) {
      this.#add({
        texture: Texture.WHITE,
        tint,
        position,
        rotation: 0,
        life: 250 + 300 * Math.random(),
        velocity: scatter(speed),
        size: { x: size, y: size },
        growth: 0.4,
      });
    }
  }

  #beam(from: Vec2, to: Vec2): void {
    const position = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const rotation = Math.atan2(to.y - from.y, to.x - from.x);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (const [tint, thickness] of [
      [fire, 0.18],
      [0xffffff, 0.07],
    ] as const) {
      this.#add({
        texture: Texture.WHITE,
        tint,
        position,
        rotation,
        life: 220,
        velocity: { x: 0, y: 0 },
        size: { x: length, y: thickness },
        growth: 0.3,
      });
    }
  }

  #swing({ position, velocity }: Body, { arc, reach }: Swing, rotation: number): void {
    const texture = this.#swingTextures.get(arc) ?? paintSwing(arc).texture;
    this.#swingTextures.set(arc, texture);
    const size = { x: 2 * reach, y: 2 * reach };
    this.#add({ texture, tint: flash, position, rotation, life: 220, velocity, size, growth: 1 });
  }

  #muzzleFlash(shooter: Body | null, heading: Vec2): void {
    const length = Math.hypot(heading.x, heading.y);
    if (!shooter || length === 0) return;
    const { position, bounds } = shooter;
    const size = Math.min(bounds.width, bounds.height);
    const reach = (0.65 * size) / length;
    const muzzle = { x: position.x + heading.x * reach, y: position.y + heading.y * reach };
    this.#puff(muzzle, flash, 0.35 * size, 110, shooter.velocity);
  }

  #impact(position: Vec2): void {
    this.#puff(position, fire, 0.6, 220);
    this.#puff(position, flash, 0.35, 150);
    this.#sparks(position, flash, 5, 7, 0.12);
  }

  #explosion(position: Vec2, team: number): void {
    for (let i = 0; i < 5; i++) this.#puff(position, smoke, 0.9, 750, scatter(4));
    for (let i = 0; i < 5; i++) this.#puff(position, fire, 0.9, 400, scatter(4));
    this.#puff(position, flash, 1.3, 240);
    this.#sparks(position, teamColour(team, this.view.level.name(team)), 16, 12, 0.24);
  }
}

/** A velocity in a random direction, of up to this speed. */
function scatter(speed: number): Vec2 {
  const angle = 2 * Math.PI * Math.random();
  const length = speed * (0.35 + 0.65 * Math.random());
  return { x: Math.cos(angle) * length, y: Math.sin(angle) * length };
}

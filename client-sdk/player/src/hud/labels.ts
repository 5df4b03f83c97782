// The names and health bars over the bodies.
import type { Body, MatchView, Player } from "@tilewire/client";

import { botMark, find, make, makeName } from "../dom.js";
import type { Camera } from "../scene/camera.js";
import { paintForTeam, teamMark } from "../team-marks.js";

/** A crowd of hurt monsters would otherwise slow the page down. Players are labelled first. */
const maxLabels = 256;
/** In CSS pixels. */
const labelHeight = 30;

interface Label {
  element: HTMLElement;
  /** What it was made for. It is made again when this changes. */
  content: string;
  bar: HTMLElement | undefined;
  health: number | undefined;
  transform: string;
  lastFrame: number;
}

export class Labels {
  readonly #layer = find("labels", HTMLElement);
  readonly #labels = new Map<number, Label>();
  #frame = 0;

  constructor(private readonly view: MatchView) {
    this.#layer.replaceChildren();
  }

  update(camera: Camera): void {
    const { x, y, width, height } = camera.visible;
    const players = new Map(this.view.players.map((player) => [player.id, player]));
    this.#frame++;
    for (const body of this.view.bodies) {
      const { bounds } = body;
      if (bounds.x > x + width || bounds.y > y + height) continue;
      if (bounds.x + bounds.width < x || bounds.y + bounds.height < y) continue;
      const player = players.get(body.player);
      const health = this.#healthOf(body);
      if (player !== undefined || health !== undefined) this.#show(body, player, health, camera);
    }
    for (const [key, { element, lastFrame }] of this.#labels) {
      if (lastFrame === this.#frame) continue;
      element.remove();
      this.#labels.delete(key);
    }
  }

  /** The share of its health that a body has left. One that is not a player shows it only once it is hurt. */
  #healthOf(body: Body): number | undefined {
    const { health } = body.values;
    if (typeof health !== "number") return undefined;
    const first = this.view.art.firstValues(body).health;
    const full = Math.max(health, typeof first === "number" ? first : 0);
    return full > 0 && (body.player !== 0 || health < full) ? Math.max(0, health / full) : undefined;
  }

  #show(body: Body, player: Player | undefined, health: number | undefined, camera: Camera): void {
    const content = `${body.team} ${body.own} ${health === undefined} ${player?.bot} ${player?.name}`;
    let label = this.#labels.get(body.key);
    if (label?.content !== content) {
      if (!player && !label && this.#labels.size >= maxLabels) return;
      label?.element.remove();
      label = this.#add(body, player, health !== undefined, content);
    }
    label.lastFrame = this.#frame;

    if (label.bar && health !== undefined && health !== label.health) {
      label.health = health;
      label.bar.style.scale = `${health} 1`;
      label.bar.parentElement?.classList.toggle("low", health <= 0.5);
    }
    const top = camera.toPage({ x: body.position.x, y: body.bounds.y });
    // With no room above the body, the label goes below.
    if (top.y < camera.covered + labelHeight)
      top.y = camera.toPage({ x: 0, y: body.bounds.y + body.bounds.height }).y + labelHeight + 2;
    const transform = `translate(${top.x}px,${top.y}px)`;
    if (transform !== label.transform) label.element.style.transform = label.transform = transform;
  }

  #add(body: Body, player: Player | undefined, hasHealth: boolean, content: string): Label {
    const bar = hasHealth ? make("div") : undefined;
    const parts = make("div");
    if (player)
      parts.append(make("p", "", ...teamMark(body.team), makeName(player.name), ...botMark(player.bot)));
    if (bar) parts.append(make("div", "health", bar));
    const element = make("div", body.own ? "label own" : "label", parts);
    paintForTeam(element, body.team, this.view.level.name(body.team));
    const label = { element, content, bar, health: undefined, transform: "", lastFrame: 0 };
    this.#layer.append(element);
    this.#labels.set(body.key, label);
    return label;
  }
}

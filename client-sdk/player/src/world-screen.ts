// The parts of the match's screen that show one world. They are made anew when the match moves to another.
import { Follow } from "./hud/follow.js";
import { Labels } from "./hud/labels.js";
import { MapName } from "./hud/map-name.js";
import { Roster } from "./hud/roster.js";
import { Scoreboard } from "./hud/scoreboard.js";
import type { Scene, Step } from "./scene/scene.js";
import { Sounds } from "./sounds.js";
import type { Source } from "./sources/source.js";

export class WorldScreen {
  readonly follow: Follow | undefined;
  readonly #lifetime = new AbortController();
  readonly #labels: Labels;
  readonly #mapName: MapName;
  readonly #scoreboard: Scoreboard;
  readonly #roster: Roster;
  readonly #sounds: Sounds;

  /** It takes over the scene. `previous` has shown the world before this one. */
  constructor(
    private readonly source: Source,
    readonly scene: Scene,
    previous?: WorldScreen,
  ) {
    const { view } = source;
    this.#labels = new Labels(view);
    this.#mapName = new MapName(view);
    this.#scoreboard = new Scoreboard(view);
    this.#roster = new Roster(view);
    this.#sounds = new Sounds(view, previous ? previous.#sounds : undefined);
    this.follow =
      source.ownPlayerId === 0
        ? new Follow(view, scene.camera, previous?.follow?.player ?? 0, this.#lifetime.signal)
        : undefined;
  }

  draw(step: Step, { muted, showsPlayers }: { muted: boolean; showsPlayers: boolean }): void {
    const { source, scene } = this;
    const { view, ownPlayerId } = source;
    this.follow?.update();
    const player = this.follow?.player ?? ownPlayerId;
    const body = view.ownBody ?? view.bodies.find((each) => player !== 0 && each.player === player);

    scene.draw(step, body);
    if (!muted && !step.jumped) this.#sounds.play(scene.camera.visible);
    this.#labels.update(scene.camera);
    this.#mapName.update(step.elapsed);
    this.#scoreboard.update(player, body);
    this.#roster.update(source.active && (showsPlayers || view.status.phase === "result"), ownPlayerId);
  }

  destroy(): void {
    this.#lifetime.abort();
    this.#sounds.stop();
    this.scene.destroy();
  }
}

// The screen of one match or recording. It draws each frame, and handles the page's own keys.
import { usualDevice } from "./controls/controls.js";
import { type HelpLine, makeHelpItems } from "./controls/help.js";
import { isForTheMatch } from "./controls/keyboard.js";
import { find, setPressed, setShown } from "./dom.js";
import { Announcements } from "./hud/announcements.js";
import { Banner } from "./hud/banner.js";
import { Follow } from "./hud/follow.js";
import { Hint } from "./hud/hint.js";
import { Labels } from "./hud/labels.js";
import { Roster } from "./hud/roster.js";
import { Scoreboard } from "./hud/scoreboard.js";
import type { Tools } from "./hud/tools.js";
import { MatchMenu } from "./menus/match-menu.js";
import type { Scene } from "./scene/scene.js";
import { Sounds } from "./sounds.js";
import type { Source } from "./sources/source.js";

export interface MatchScreenListener {
  onLeave: () => void;
  onFailure: (failure: unknown) => void;
}

interface Shortcut {
  code: string;
  help: HelpLine;
  run: () => void;
}

export class MatchScreen {
  readonly #playersButton = find("show-players", HTMLButtonElement);
  readonly #hint = new Hint();
  readonly #labels: Labels;
  readonly #scoreboard: Scoreboard;
  readonly #banner: Banner;
  readonly #roster: Roster;
  readonly #announcements: Announcements;
  readonly #sounds: Sounds;
  readonly #menu: MatchMenu;
  readonly #follow: Follow | undefined;
  #showsPlayers = false;
  #lastFrame = performance.now();
  #nextFrame: number;

  /** It shows the match until `signal` is aborted, and then frees the scene. */
  constructor(
    private readonly source: Source,
    private readonly scene: Scene,
    private readonly tools: Tools,
    private readonly listener: MatchScreenListener,
    signal: AbortSignal,
  ) {
    const { view } = source;
    this.#labels = new Labels(view);
    this.#scoreboard = new Scoreboard(view);
    this.#banner = new Banner(view);
    this.#roster = new Roster(view);
    this.#announcements = new Announcements(view);
    this.#sounds = new Sounds(view);
    this.#menu = new MatchMenu(source.openMatch, listener.onLeave, signal);
    this.#follow = source.ownPlayerId === 0 ? new Follow(view, scene.camera, signal) : undefined;

    window.addEventListener("keydown", this.#onKey, { signal });
    this.#playersButton.addEventListener("click", this.#togglePlayers, { signal });
    for (const id of ["show-menu", "invite-chip-open"])
      find(id, HTMLElement).addEventListener("click", this.#openMenu, { signal });

    const screen = find("match", HTMLElement);
    setShown(screen, true);
    screen.focus();
    this.#nextFrame = requestAnimationFrame(this.#onFrame);
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#nextFrame);
      setShown(screen, false);
      scene.destroy();
    });
  }

  readonly #onFrame = (now: number): void => {
    this.#nextFrame = requestAnimationFrame(this.#onFrame);
    try {
      this.#drawFrame(Math.max(0, now - this.#lastFrame));
      this.#lastFrame = now;
    } catch (failure) {
      this.listener.onFailure(failure);
    }
  };

  #drawFrame(elapsed: number): void {
    const { source, scene } = this;
    const { view, ownPlayerId } = source;
    const step = source.update(elapsed, scene);
    this.#follow?.update();
    const player = this.#follow?.player ?? ownPlayerId;
    const body = view.ownBody ?? view.bodies.find((each) => player !== 0 && each.player === player);

    scene.draw(step, body);
    if (!this.tools.muted && !step.jumped) this.#sounds.play(scene.camera.visible);
    this.#labels.update(scene.camera);
    this.#scoreboard.update(player, body);
    this.#banner.update(ownPlayerId, source.active);
    this.#roster.update(source.active && (this.#showsPlayers || view.status.phase === "result"), ownPlayerId);
    setPressed(this.#playersButton, this.#showsPlayers);
    this.#announcements.update(step.played, step.jumped);
    const menuKey: HelpLine[] = usualDevice() === "touch" ? [] : [["Menu", ["Esc"]]];
    this.#hint.update([...source.help(), ...menuKey], elapsed);
  }

  /** The page's own keys. A game that names one of them for a button takes it over. */
  #shortcuts(): Shortcut[] {
    const toggleOverlay = (): void => {
      this.scene.showsOverlay = !this.scene.showsOverlay;
    };
    const taken =
      this.source.ownPlayerId === 0 ? [] : this.source.view.art.controls.flatMap(({ keys }) => keys);
    const all: Shortcut[] = [
      { code: "Tab", help: ["Players", ["Tab"]], run: this.#togglePlayers },
      ...(this.#follow
        ? [{ code: "KeyF", help: ["Follow", ["F"]] as HelpLine, run: this.#follow.next }]
        : []),
      { code: "KeyM", help: ["Mute", ["M"]], run: this.tools.toggleMute },
      { code: "F1", help: ["Makers' overlay", ["F1"]], run: toggleOverlay },
      { code: "Escape", help: ["Menu", ["Esc"]], run: this.#openMenu },
    ];
    return all.filter(({ code }) => !taken.includes(code));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || !isForTheMatch(event)) return;
    // Shift and Tab lead to the page's buttons, and from there Tab moves on as usual.
    if (event.code === "Tab" && (event.shiftKey || document.activeElement?.matches("button, input"))) return;
    const shortcut = this.#shortcuts().find(({ code }) => code === event.code);
    if (shortcut !== undefined || this.source.press(event)) event.preventDefault();
    if (!event.repeat) shortcut?.run();
  };

  readonly #togglePlayers = (): void => {
    this.#showsPlayers = !this.#showsPlayers;
  };

  readonly #openMenu = (): void => {
    const keys = usualDevice() === "touch" ? [] : this.#shortcuts().map(({ help }) => help);
    this.#menu.open(makeHelpItems([...this.source.help(), ...keys]));
  };
}

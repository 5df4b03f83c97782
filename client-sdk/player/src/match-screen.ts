// The screen of one match or recording. It draws each frame, and handles the page's own keys.
import { usualDevice } from "./controls/controls.js";
import { type HelpLine, makeHelpItems } from "./controls/help.js";
import { isForTheMatch } from "./controls/keyboard.js";
import { find, setPressed, setShown } from "./dom.js";
import { Announcements } from "./hud/announcements.js";
import { Banner } from "./hud/banner.js";
import { ChatLog } from "./hud/chat-log.js";
import { Hint } from "./hud/hint.js";
import type { Tools } from "./hud/tools.js";
import { MatchMenu } from "./menus/match-menu.js";
import { Scene } from "./scene/scene.js";
import type { Source } from "./sources/source.js";
import { WorldScreen } from "./world-screen.js";

export interface MatchScreenListener {
  onLeave: () => void;
  onFailure: (failure: unknown) => void;
}

interface Shortcut {
  code: string;
  /** It needs Shift too. */
  shifted?: boolean;
  help: HelpLine;
  /** It is in the hint as well as in the menu. */
  isHinted?: boolean;
  run: () => void;
}

export class MatchScreen {
  readonly #playersButton = find("show-players", HTMLButtonElement);
  readonly #hint = new Hint();
  readonly #banner: Banner;
  readonly #announcements: Announcements;
  readonly #chatLog: ChatLog;
  readonly #menu: MatchMenu;
  #world: WorldScreen;
  #isLoadingWorld = false;
  #showsPlayers = false;
  #lastFrame = performance.now();
  #nextFrame: number;

  /** It shows the match until `signal` is aborted, and then frees the scene. */
  constructor(
    private readonly source: Source,
    scene: Scene,
    private readonly tools: Tools,
    private readonly listener: MatchScreenListener,
    private readonly signal: AbortSignal,
  ) {
    const { view } = source;
    this.#world = new WorldScreen(source, scene);
    this.#banner = new Banner(view);
    this.#announcements = new Announcements(view);
    this.#chatLog = new ChatLog(view);
    this.#menu = new MatchMenu(source.openMatch, listener.onLeave, signal);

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
      this.#world.destroy();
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
    const { source } = this;
    const step = source.update(elapsed, this.#world.scene);
    if (this.#world.scene.isCurrent) {
      this.#world.draw(step, { muted: this.tools.muted, showsPlayers: this.#showsPlayers });
    } else if (!this.#isLoadingWorld) {
      this.#loadWorld().catch((failure: unknown) => {
        if (!this.signal.aborted) this.listener.onFailure(failure);
      });
    }
    this.#banner.update(source.ownPlayerId, source.active);
    setPressed(this.#playersButton, this.#showsPlayers);
    this.#announcements.update(step.played, step.jumped);
    this.#chatLog.update(step);
    const hinted = usualDevice() === "touch" ? [] : this.#shortcuts().filter(({ isHinted }) => isHinted);
    this.#hint.update([...source.help(), ...hinted.map(({ help }) => help)], elapsed);
  }

  /** The old world's last picture stays on the screen until the new one can be drawn. */
  async #loadWorld(): Promise<void> {
    const old = this.#world;
    this.#isLoadingWorld = true;
    const scene = await Scene.load(old.scene.stage, this.source.view, this.signal);
    scene.showsOverlay = old.scene.showsOverlay;
    old.destroy();
    this.#world = new WorldScreen(this.source, scene, old);
    this.#isLoadingWorld = false;
  }

  /** The page's own keys. A game that names one of them for a button takes it over. */
  #shortcuts(): Shortcut[] {
    const { scene, follow } = this.#world;
    const toggleOverlay = (): void => {
      scene.showsOverlay = !scene.showsOverlay;
    };
    const taken =
      this.source.ownPlayerId === 0 ? [] : this.source.view.art.controls.flatMap(({ keys }) => keys);
    const all: Shortcut[] = [
      ...this.#chatShortcuts(),
      { code: "Tab", help: ["Players", ["Tab"]], run: this.#togglePlayers },
      ...(follow ? [{ code: "KeyF", help: ["Follow", ["F"]] as HelpLine, run: follow.next }] : []),
      { code: "KeyM", help: ["Mute", ["M"]], run: this.tools.toggleMute },
      { code: "F1", help: ["Makers' overlay", ["F1"]], run: toggleOverlay },
      { code: "Escape", help: ["Menu", ["Esc"]], isHinted: true, run: this.#openMenu },
    ];
    return all.filter(({ code }) => !taken.includes(code));
  }

  #chatShortcuts(): Shortcut[] {
    const { chat } = this.source;
    if (!chat?.isAvailable) return [];
    const toAll: Shortcut = {
      code: "Enter",
      help: ["Chat", ["Enter"]],
      isHinted: true,
      run: chat.open.bind(chat, false),
    };
    const toTeam: Shortcut = {
      code: "Enter",
      shifted: true,
      help: ["Team chat", ["Shift + Enter"]],
      run: chat.open.bind(chat, true),
    };
    return chat.offersTeam ? [toAll, toTeam] : [toAll];
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.altKey || !isForTheMatch(event)) return;
    // Shift and Tab lead to the page's buttons, and from there Tab moves on as usual.
    if (event.code === "Tab" && (event.shiftKey || document.activeElement?.matches("button, input"))) return;
    const shortcut = this.#shortcuts().findLast(
      ({ code, shifted }) => code === event.code && (!shifted || event.shiftKey),
    );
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

// A match on a server: it sends the player's input, and shows the state of the connection.
import type { Client, Ending, Level } from "@tilewire/client";

import { bindButtons } from "../controls/bindings.js";
import { Controls } from "../controls/controls.js";
import { type Abilities, abilitiesOf, type HelpLine, playingHelp } from "../controls/help.js";
import { find, setShown, setText } from "../dom.js";
import { ChatForm } from "../hud/chat-form.js";
import { GameError } from "../hud/game-error.js";
import { LinkGraphs } from "../hud/link-graphs.js";
import { QuestionPanel } from "../hud/question-panel.js";
import { isCode } from "../match-code.js";
import type { Scene, Step } from "../scene/scene.js";
import type { Source } from "./source.js";

/** A gap between two frames that is longer than this means that the tab was hidden, in milliseconds. */
const longGap = 1000;

export class LiveSource implements Source {
  readonly ownPlayerId: number;
  readonly openMatch: string;
  readonly chat: ChatForm;
  readonly #question: QuestionPanel;
  readonly #gameError: GameError;
  readonly #graphs: LinkGraphs;
  readonly #reconnecting = find("reconnecting", HTMLElement);
  readonly #invitation = find("invite-chip", HTMLElement);
  #controls: Controls | undefined;
  #controlsLifetime = new AbortController();
  /** The world that the controls were last fitted to. */
  #level: Level | undefined;
  #abilities: Abilities = {};
  /** It is called in each frame after the session's end, until it returns true. */
  #onEnded: ((ending: Ending) => boolean) | undefined;

  constructor(
    readonly view: Client,
    onEnded: (ending: Ending) => boolean,
    signal: AbortSignal,
  ) {
    this.ownPlayerId = view.ownPlayerId;
    this.openMatch = view.match;
    this.#onEnded = onEnded;
    this.#gameError = new GameError(view, signal);
    this.chat = new ChatForm(view, signal);
    this.#question = new QuestionPanel(view, signal);
    this.#fitControlsToWorld();
    this.#graphs = new LinkGraphs(view, signal);
    setText(find("invite-chip-code", HTMLElement), view.match);
    signal.addEventListener("abort", () => {
      this.#controlsLifetime.abort();
      setText(this.#reconnecting, "");
      setShown(this.#invitation, false);
    });
  }

  get active(): boolean {
    return this.view.active;
  }

  help(): HelpLine[] {
    return this.#controls ? playingHelp(this.#controls.bindings, this.#controls.device, this.#abilities) : [];
  }

  press(): boolean {
    return false;
  }

  update(elapsed: number, scene: Scene): Step {
    const client = this.view;
    this.#fitControlsToWorld();
    const own = client.ownBody ?? undefined;
    if (own) this.#abilities = abilitiesOf(own, client.art);
    this.#question.update();
    const place = own && scene.camera.toPage(own.position);
    if (this.#controls) client.setInput(this.#controls.read(place, this.#question.takenPadButtons));
    client.update();

    this.chat.update();
    this.#gameError.update();
    this.#graphs.update(scene.showsOverlay, elapsed);
    setText(this.#reconnecting, client.state === "reconnecting" ? "Reconnecting…" : "");
    setShown(this.#invitation, client.active && isCode(this.openMatch) && client.players.length < 2);
    if (client.ending && this.#onEnded?.(client.ending)) this.#onEnded = undefined;
    return { elapsed, played: elapsed, jumped: elapsed > longGap, sought: false };
  }

  /** Each world has its own buttons. If they are the same, the keys and sticks stay held. */
  #fitControlsToWorld(): void {
    const { level, art } = this.view;
    if (this.ownPlayerId === 0 || this.#level === level) return;
    this.#level = level;
    const bindings = bindButtons(level.buttons, art);
    if (JSON.stringify(bindings) === JSON.stringify(this.#controls?.bindings)) return;
    this.#controlsLifetime.abort();
    this.#controlsLifetime = new AbortController();
    this.#controls = new Controls(bindings, this.#controlsLifetime.signal);
  }
}

// Leads from screen to screen: the start menu, joining, a match or a recording, and what follows its end.
import {
  type Client,
  connect,
  type Ending,
  JoinError,
  type MatchView,
  openReplay,
  type Replay,
} from "@tilewire/client";

import { type Choices, choicesInAddress, connectionInAddress, showMatchInAddress } from "./address.js";
import { Tools } from "./hud/tools.js";
import { MatchScreen } from "./match-screen.js";
import { explain, isTemporary } from "./menus/endings.js";
import { listenForDroppedFile } from "./menus/file-drop.js";
import { type Action, closeNotice, showNotice, showProgress } from "./menus/notice.js";
import { StartMenu } from "./menus/start-menu.js";
import { playerKey } from "./player-key.js";
import { Scene } from "./scene/scene.js";
import type { Stage } from "./scene/stage.js";
import { fetchGame, type GameInfo } from "./server-info.js";
import { LiveSource } from "./sources/live.js";
import { RecordingSource } from "./sources/recording.js";
import type { Source } from "./sources/source.js";
import { messageOf, sentence } from "./words.js";

/** The wait between two tries to rejoin is from one to two times this, so that not all players come at once. */
const rejoinPause = 750;
const maxRecordingMebibytes = 256;

/** The match that the player has asked for. */
interface Destination {
  choices: Choices;
  /** A listed match is gone after a restart. Joining by its name would then start one that nobody else finds. */
  isListed: boolean;
}

function withoutListedMatch({ choices, isListed }: Destination): Destination {
  return { choices: isListed ? { ...choices, match: undefined } : choices, isListed: false };
}

function showTitle({ title }: GameInfo): void {
  document.title = title;
  const hash = [...new TextEncoder().encode(title)].reduce((sum, byte) => (sum * 31 + byte) % 7919, 0);
  // From green to purple. The other hues turn muddy when they are dark.
  document.documentElement.style.setProperty("--hue", String(140 + (hash % 140)));
}

export class App {
  /** What is on the screen, for the browser's console. */
  readonly shown: { client?: Client; replay?: Replay } = {};
  readonly #tools = new Tools();
  readonly #menu = new StartMenu({
    onJoin: (choices, isListed): void => {
      showMatchInAddress(isListed ? undefined : choices.match);
      this.#join({ choices, isListed });
    },
    onRecording: (file): void => {
      this.#openRecording(file);
    },
  });
  /** Aborting it gives up what is being loaded. */
  #task = new AbortController();
  /** Aborting it takes the match off the screen. */
  #screen = new AbortController();
  /** The task that opens a recording. It lasts until the player goes on to something else. */
  #openingRecording: AbortSignal | undefined;

  constructor(private readonly stage: Promise<Stage>) {
    listenForDroppedFile((file) => {
      this.#openRecording(file);
    });
    // Otherwise the server would keep the seat and the body for its grace period.
    window.addEventListener("pagehide", () => this.shown.client?.leave());
  }

  /** Joins at once if the address says who joins, and otherwise shows the menu. */
  start(): void {
    const choices = choicesInAddress();
    if (choices.name === undefined && !choices.spectate) this.#showMenu();
    else this.#join({ choices, isListed: false });
  }

  /** Starts a task in place of the last one. If it fails, a notice has this heading and offers to try again. */
  #run(heading: string, task: (signal: AbortSignal) => Promise<void>, back: Action | undefined): void {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    task(signal).catch((failure: unknown) => {
      if (signal.aborted) return;
      const run = (): void => {
        this.#run(heading, task, back);
      };
      showNotice({
        heading,
        text: sentence(messageOf(failure)),
        actions: [{ label: "Try again", run }],
        back,
      });
    });
  }

  #backToMenu(label = "Menu"): Action {
    const run = (): void => {
      showMatchInAddress(undefined);
      this.#showMenu();
    };
    return { label, run };
  }

  #showMenu(): void {
    this.#screen.abort();
    closeNotice();
    const task = async (signal: AbortSignal): Promise<void> => {
      const game = await fetchGame().catch(() => {
        throw new Error("it may be switched off, or your connection may be down");
      });
      signal.throwIfAborted();
      closeNotice();
      showTitle(game);
      this.#menu.show(game);
    };
    this.#run("The server does not answer", task, undefined);
  }

  /** `lost` is why the last session ended, if this is a try to get back. The old match stays on the screen. */
  #join(destination: Destination, lost?: Ending): void {
    const back = this.#backToMenu("Cancel");
    const task = async (signal: AbortSignal): Promise<void> => {
      this.#menu.hide();
      const progress = "unknown";
      if (lost)
        showNotice({
          ...explain(lost),
          detail: "You will rejoin as soon as the server answers.",
          progress,
          back,
        });
      else showNotice({ heading: "Joining", text: "Connecting…", progress, back });
      const onProgress = (share: number): void => {
        showProgress("Loading the world…", share);
      };
      const options = {
        ...connectionInAddress(),
        ...destination.choices,
        playerKey: playerKey(),
        onProgress,
        signal,
      };
      for (;;) {
        try {
          const client = await connect(options);
          // The title is not worth waiting for, or failing for.
          fetchGame().then(showTitle, () => undefined);
          await this.#showMatch(client, destination, signal);
          return;
        } catch (failure) {
          if (!(failure instanceof JoinError)) throw failure;
          if (!lost || !isTemporary(failure)) {
            this.#showEnding(failure, destination);
            return;
          }
        }
        await new Promise((resolve) => setTimeout(resolve, rejoinPause * (1 + Math.random())));
      }
    };
    this.#run("The game could not start", task, this.#backToMenu());
  }

  async #showMatch(client: Client, destination: Destination, task: AbortSignal): Promise<void> {
    const onEnded = (ending: Ending): boolean => {
      // Rejoining would give up the recording, so the ending waits until the player comes back from it.
      if (this.#openingRecording?.aborted === false) return false;
      // The page itself leaves only when the browser goes elsewhere, so this player has come back to it.
      if (ending.reason === "left") this.#join(withoutListedMatch(destination));
      else if (isTemporary(ending)) this.#join(withoutListedMatch(destination), ending);
      else this.#showEnding(ending, withoutListedMatch(destination));
      return true;
    };
    await this.#show(client, (screen) => new LiveSource(client, onEnded, screen), task);
    this.shown.client = client;
  }

  #showEnding(ending: Ending, destination: Destination): void {
    const joinAs = (label: string, changes: Choices): Action => ({
      label,
      run: (): void => {
        this.#join({ ...destination, choices: { ...destination.choices, ...changes } });
      },
    });
    const actions = [joinAs(ending.reason === "match_ended" ? "Play again" : "Try again", {})];
    if (["match_full", "refused"].includes(ending.reason) && !destination.choices.spectate)
      actions.push(joinAs("Watch", { spectate: true }));
    if (ending.reason === "bad_request") {
      // The menu keeps the invitation, so that only the name or the choice needs to change.
      showMatchInAddress(withoutListedMatch(destination).choices.match);
      showNotice({ ...explain(ending), back: { label: "Back", run: this.#showMenu.bind(this) } });
    } else {
      showNotice({ ...explain(ending), actions, back: this.#backToMenu() });
    }
  }

  /** A match that is being played goes on, unless the file opens. */
  #openRecording(file: File): void {
    const isPlaying = this.shown.replay !== undefined || this.shown.client?.active === true;
    const stay = (): void => {
      this.#task.abort();
      closeNotice();
    };
    const back = isPlaying ? { label: "Back", run: stay } : this.#backToMenu("Back");
    const task = async (signal: AbortSignal): Promise<void> => {
      this.#openingRecording = signal;
      showNotice({ heading: "Opening the recording", text: file.name, progress: "unknown", back });
      if (file.size > maxRecordingMebibytes * 2 ** 20)
        throw new Error(
          `this page plays recordings of up to ${maxRecordingMebibytes} MiB, and tilewire-view larger ones`,
        );
      const replay = await openReplay(await file.arrayBuffer());
      await this.#show(replay, (screen) => new RecordingSource(replay, screen), signal);
      this.shown.replay = replay;
      document.title = replay.art.title || file.name;
    };
    this.#run("This recording cannot be played", task, back);
  }

  /** Loads the art, and puts the match on the screen in place of the last one. It takes over `view`. */
  async #show(
    view: MatchView,
    makeSource: (screen: AbortSignal) => Source,
    task: AbortSignal,
  ): Promise<void> {
    let scene: Scene;
    try {
      scene = await Scene.load(await this.stage, view, task, (share) => {
        if (!task.aborted) showProgress("Loading the pictures…", share);
      });
    } catch (failure) {
      view.close();
      throw failure;
    }

    this.#screen.abort();
    const { signal } = (this.#screen = new AbortController());
    this.#menu.hide();
    closeNotice();
    const listener = { onLeave: this.#backToMenu().run, onFailure: this.#showFailure };
    new MatchScreen(makeSource(signal), scene, this.#tools, listener, signal);
    signal.addEventListener("abort", () => {
      view.close();
      this.shown.client = this.shown.replay = undefined;
    });
  }

  readonly #showFailure = (failure: unknown): void => {
    this.#screen.abort();
    reportError(failure);
    const text = "The match cannot be shown any longer.";
    showNotice({
      heading: "Something went wrong",
      text,
      detail: sentence(messageOf(failure)),
      back: this.#backToMenu(),
    });
  };
}

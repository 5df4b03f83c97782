// Where the match on the screen comes from: a server, or a recording.
import type { MatchView } from "@tilewire/client";

import type { HelpLine } from "../controls/help.js";
import type { ChatForm } from "../hud/chat-form.js";
import type { Scene, Step } from "../scene/scene.js";

export interface Source {
  readonly view: MatchView;
  /** 0 for someone who watches. */
  readonly ownPlayerId: number;
  /** The match that friends can join, if there is one. */
  readonly openMatch: string | undefined;
  /** False once a session has ended. */
  readonly active: boolean;
  /** Where the player writes for the chat. A recording has none. */
  readonly chat?: ChatForm;
  /** Its own controls, for the device that is in use. */
  help(): HelpLine[];
  /** Returns true if the key is one of its own. */
  press(key: KeyboardEvent): boolean;
  /** Advances the match by one frame, and updates its own parts of the page. */
  update(elapsed: number, scene: Scene): Step;
}

// The field in which the player writes a line for the chat.
import type { Client } from "@tilewire/client";

import { find, isTyping, setShown, setText } from "../dom.js";

const maxLineBytes = 256;

/** Makes text into a line that the server accepts. */
function fitted(text: string): string {
  const line = text
    .replace(/[\p{Cc}\u2028\u2029]/gu, " ")
    .replace(/[\p{Bidi_Control}\u206a-\u206f\ufff9-\ufffb]/gu, "");
  return line.slice(0, new TextEncoder().encodeInto(line, new Uint8Array(maxLineBytes)).read);
}

export class ChatForm {
  readonly #form = find("chat-form", HTMLFormElement);
  readonly #field = find("chat-text", HTMLInputElement);
  readonly #audience = find("chat-audience", HTMLButtonElement);
  readonly #opener = find("show-chat", HTMLButtonElement);
  #toTeam = false;

  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    this.#field.value = "";
    this.#field.addEventListener("input", this.#onInput, { signal });
    this.#form.addEventListener("submit", this.#onSubmit, { signal });
    this.#form.addEventListener("keydown", this.#onKey, { signal });
    this.#form.addEventListener("focusout", this.#onFocusOut, { signal });
    this.#opener.addEventListener("click", this.#toggle, { signal });
    this.#audience.addEventListener("click", this.#switchAudience, { signal });
    for (const button of [this.#opener, ...this.#form.querySelectorAll("button")])
      button.addEventListener("mousedown", this.#keepFocus, { signal });
    signal.addEventListener("abort", () => {
      this.#close();
      setShown(this.#opener, false);
    });
  }

  /** False for a spectator, and in a game without chat. */
  get isAvailable(): boolean {
    return this.client.active && this.client.ownPlayerId !== 0 && this.client.level.hasChat;
  }

  /** Whether a line to the team would reach fewer people than one to everybody can. */
  get offersTeam(): boolean {
    const { level, ownPlayer, players } = this.client;
    if (!ownPlayer?.team) return false;
    return level.playerTeams.length > 1 || players.some(({ team }) => team !== ownPlayer.team);
  }

  open(toTeam: boolean): void {
    this.#chooseAudience(toTeam && this.offersTeam);
    setShown(this.#audience, this.offersTeam);
    setShown(this.#form, true);
    this.#field.focus();
    const log = find("chat-log", HTMLElement);
    log.scrollTop = log.scrollHeight;
  }

  update(): void {
    setShown(this.#opener, this.isAvailable);
    if (!this.isAvailable) this.#close();
  }

  #close(): void {
    if (isTyping()) find("match", HTMLElement).focus();
    setShown(this.#form, false);
  }

  #chooseAudience(toTeam: boolean): void {
    this.#toTeam = toTeam;
    setText(this.#audience, toTeam ? "To team" : "To all");
  }

  readonly #switchAudience = (): void => {
    this.#chooseAudience(!this.#toTeam);
    this.#field.focus();
  };

  readonly #toggle = (): void => {
    if (this.#form.hidden) this.open(this.#toTeam);
    else this.#close();
  };

  /** If the field lost the focus to a button, a phone would hide its keyboard. */
  readonly #keepFocus = (event: Event): void => {
    event.preventDefault();
  };

  readonly #onInput = (): void => {
    const line = fitted(this.#field.value);
    if (line !== this.#field.value) this.#field.value = line;
  };

  readonly #onSubmit = (event: Event): void => {
    event.preventDefault();
    const line = fitted(this.#field.value).trim();
    if (line !== "" && !this.client.chat(line, this.#toTeam)) return;
    this.#field.value = "";
    this.#close();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    // The key that has opened the field may still be down.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    this.#field.value = "";
    this.#close();
  };

  /** A click on the world closes the field, and keeps its text. A change of window leaves it open. */
  readonly #onFocusOut = ({ relatedTarget }: FocusEvent): void => {
    if (!isTyping() && !this.#form.contains(relatedTarget as Node | null)) setShown(this.#form, false);
  };
}

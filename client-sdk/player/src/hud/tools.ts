// The buttons for sound and full screen, whose state outlasts a match.
import { find, isTyping, setPressed, setShown } from "../dom.js";
import { remember, remembered } from "../preferences.js";

export class Tools {
  #muted = remembered("muted") === "true";
  readonly #mute = find("mute", HTMLButtonElement);

  constructor() {
    setPressed(this.#mute, this.#muted);
    this.#mute.addEventListener("click", this.toggleMute);

    const fullScreen = find("full-screen", HTMLButtonElement);
    // An iPhone has no full screen for pages.
    setShown(fullScreen, document.fullscreenEnabled);
    setPressed(fullScreen, false);
    fullScreen.addEventListener("click", () => {
      void (document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen());
    });
    document.addEventListener("fullscreenchange", () => {
      setPressed(fullScreen, document.fullscreenElement !== null);
    });

    // A button that kept the focus after a click would take Space away from the game.
    const match = find("match", HTMLElement);
    match.addEventListener("click", ({ detail }) => {
      if (detail > 0 && !isTyping()) match.focus();
    });
  }

  get muted(): boolean {
    return this.#muted;
  }

  readonly toggleMute = (): void => {
    this.#muted = !this.#muted;
    setPressed(this.#mute, this.#muted);
    remember("muted", String(this.#muted));
  };
}

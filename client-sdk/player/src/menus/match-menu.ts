// The menu during a match: the link for friends, the controls, and the way out.
import { isOnThisComputer, linkToMatch } from "../address.js";
import { find, setShown, setText } from "../dom.js";
import { isCode } from "../match-code.js";

export class MatchMenu {
  readonly #dialog = find("match-menu", HTMLDialogElement);
  readonly #link = find("invite-link", HTMLInputElement);
  readonly #copy = find("copy-link", HTMLButtonElement);

  /** `match` is the match that friends can join, which a recording does not have. */
  constructor(match: string | undefined, onLeave: () => void, signal: AbortSignal) {
    setShown(find("invite", HTMLElement), match !== undefined);
    setText(find("invite-code", HTMLElement), match !== undefined && isCode(match) ? match : "");
    setShown(find("invite-note", HTMLElement), isOnThisComputer());
    this.#link.value = linkToMatch(match ?? "");
    this.#copy.addEventListener("click", this.#copyLink, { signal });
    find("leave", HTMLElement).addEventListener("click", onLeave, { signal });
    signal.addEventListener("abort", () => {
      this.#dialog.close();
    });
  }

  open(controls: HTMLElement[]): void {
    setText(find("match-menu-title", HTMLElement), document.title);
    setText(this.#copy, "Copy link");
    find("controls", HTMLElement).replaceChildren(...controls);
    // The dialog gives the focus back when it closes. On a button, Space and Enter would then press that.
    find("match", HTMLElement).focus();
    this.#dialog.showModal();
  }

  readonly #copyLink = (): void => {
    this.#link.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- A page on plain HTTP has no navigator.clipboard.
    if (document.execCommand("copy")) setText(this.#copy, "Copied");
  };
}

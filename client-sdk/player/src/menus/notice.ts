// The dialog that shows progress, or says why there is no match to play and what to do about it.
import { find, make, setShown, setText } from "../dom.js";

export interface Action {
  label: string;
  run: () => void;
}

export interface Notice {
  heading: string;
  text: string;
  /** The server's or the browser's own words. */
  detail?: string;
  /** The share that is done, for work that is under way. */
  progress?: number | "unknown";
  /** The first is the one that most people want. */
  actions?: Action[];
  /** The way out, which Esc takes too. */
  back?: Action;
}

const dialog = find("notice", HTMLDialogElement);
const progress = find("notice-progress", HTMLProgressElement);
const buttons = find("notice-actions", HTMLElement);
let shown: Notice | undefined;

// Only Esc closes the dialog while a notice is set. With no way out, the notice comes back.
dialog.addEventListener("close", () => {
  if (dialog.open || !shown) return;
  if (shown.back) shown.back.run();
  else dialog.showModal();
});

function makeButton({ label, run }: Action, className = ""): HTMLButtonElement {
  const button = make("button", className, label);
  button.addEventListener("click", run);
  return button;
}

export function showNotice(notice: Notice): void {
  const { actions = [], back } = notice;
  shown = notice;
  setText(find("notice-heading", HTMLElement), notice.heading);
  setText(find("notice-detail", HTMLElement), notice.detail ?? "");
  showProgress(notice.text, notice.progress);
  buttons.replaceChildren(
    ...actions.map((action, index) => makeButton(action, index === 0 ? "primary" : "")),
    ...(back ? [makeButton(back)] : []),
  );
  if (!dialog.open) dialog.showModal();
  // The dialog takes the focus, and not a button, since the player may be pressing Space to jump or fire.
  dialog.focus();
}

/** Changes the text and the progress of the notice that is shown. */
export function showProgress(text: string, share: Notice["progress"]): void {
  setText(find("notice-text", HTMLElement), text);
  setShown(progress, share !== undefined);
  if (typeof share === "number") progress.value = share;
  else progress.removeAttribute("value");
}

export function closeNotice(): void {
  shown = undefined;
  dialog.close();
}

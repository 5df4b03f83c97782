// Takes a file that is dropped anywhere on the page.
import { find, setShown } from "../dom.js";

export function listenForDroppedFile(onFile: (file: File) => void): void {
  const target = find("drop-target", HTMLElement);
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setShown(target, true);
  });
  window.addEventListener("dragleave", (event) => {
    if (event.relatedTarget === null) setShown(target, false);
  });
  window.addEventListener("drop", (event) => {
    setShown(target, false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  });
}

// Finds and makes the page's elements. Text goes in only as text nodes, so nothing from outside can become markup.

/** The element of index.html that has this id. */
export function find<Type extends Element>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} with the id "${id}"`);
  return found;
}

const dialogs = [...document.querySelectorAll("dialog")];

export function isDialogOpen(): boolean {
  return dialogs.some(({ open }) => open);
}

/** Whether the player is writing a line for the chat. */
export function isTyping(): boolean {
  return document.activeElement?.matches("#chat-form *") ?? false;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Shows a name from a player or a game in its own direction of writing, and cuts it short if it is long. */
export function makeName(name: string): HTMLElement {
  return make("bdi", "name", name);
}

/** The mark after a bot's name. A person has none. */
export function botMark(isBot: boolean): HTMLElement[] {
  return isBot ? [make("span", "bot-mark", "bot")] : [];
}

// The next three leave an element alone if it has not changed, so they can be called in every frame.

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setShown(element: HTMLElement, shown: boolean): void {
  element.toggleAttribute("hidden", !shown);
}

export function setPressed(button: HTMLButtonElement, pressed: boolean): void {
  if (button.getAttribute("aria-pressed") !== String(pressed))
    button.setAttribute("aria-pressed", String(pressed));
}

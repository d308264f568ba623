/** Strings among the children become text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} #${id}`);
  return found;
}

export const box = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

/** The compiler's messages put code between backticks. */
export function withCode(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? element("code", {}, piece) : piece));
}

export type Pane = "code" | "bytecode" | "output";

/** A narrow screen shows one pane at a time. */
export function showPane(pane: Pane): void {
  document.body.dataset.pane = pane;
  for (const chooser of box("panes").querySelectorAll("button")) chooser.ariaPressed = String(chooser.value === pane);
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function notify(message: string): void {
  box("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => box("notice").replaceChildren(), 2000 + 60 * message.length);
}

// The log of a run.

import type { Line, Place } from "../protocol";
import { MOST_LINES } from "../worker/throttle";
import { box, element } from "./dom";
import { shortPath } from "./problems";

export class Output {
  readonly #box = box("log");
  #waiting: Line[] = [];
  #dropped = 0;

  constructor(private readonly goTo: (place: Place) => void) {}

  clear(): void {
    this.#waiting = [];
    this.#dropped = 0;
    this.#box.replaceChildren();
    box("dropped").replaceChildren();
  }

  /** `dropped` lines came before these, and are lost. */
  add(lines: Line[], dropped = 0): void {
    if (this.#waiting.length === 0) requestAnimationFrame(() => this.#draw());
    this.#waiting.push(...lines);
    this.#dropped += dropped + this.#waiting.splice(0, this.#waiting.length - MOST_LINES).length;
  }

  #draw(): void {
    const log = this.#box;
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
    const lines = this.#waiting.splice(0);
    for (let excess = log.childElementCount + lines.length - MOST_LINES; excess > 0; excess--) {
      log.firstElementChild?.remove();
      this.#dropped++;
    }
    log.append(...lines.map((line) => this.#row(line)));
    if (this.#dropped > 0)
      box("dropped").textContent = `${this.#dropped.toLocaleString("en")} earlier lines are not shown.`;
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  #row({ kind, text, place }: Line): HTMLElement {
    const row = element("div", { className: `entry-${kind}` });
    if (kind !== "log" && kind !== "note") row.append(element("b", { className: kind }, kind), " ");
    if (place) {
      const onclick = (): void => this.goTo(place);
      row.append(element("button", { className: "place", onclick }, `${shortPath(place.path)}:${place.line}`), " ");
    }
    row.append(text);
    return row;
  }
}

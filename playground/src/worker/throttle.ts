// Keeps a script that logs in an endless loop from flooding the page, which must stay free to stop it.

import type { Line } from "../protocol";

/** As many as the page keeps. */
export const MOST_LINES = 2000;
const LONGEST_LINE = 5000;

/** So many lines go at once in each period, since the script may never log again or return. The rest wait. */
const PROMPT_LINES = 100;
const PERIOD_MS = 200;

export class Throttle {
  readonly #send: (lines: Line[], dropped: number) => void;
  #waiting: Line[] = [];
  #dropped = 0;
  #sent = 0;
  #periodEnd = 0;

  constructor(send: (lines: Line[], dropped: number) => void) {
    this.#send = send;
  }

  add(line: Line): void {
    const isLong = line.text.length > LONGEST_LINE;
    this.#waiting.push(isLong ? { ...line, text: line.text.slice(0, LONGEST_LINE) + "…" } : line);
    const now = performance.now();
    if (now >= this.#periodEnd) {
      this.#periodEnd = now + PERIOD_MS;
      this.#sent = 0;
    }
    if (this.#sent++ < PROMPT_LINES) this.flush();
    else if (this.#waiting.length === 2 * MOST_LINES) this.#dropped += this.#waiting.splice(0, MOST_LINES).length;
  }

  flush(): void {
    if (this.#waiting.length > 0) this.#send(this.#waiting, this.#dropped);
    this.#waiting = [];
    this.#dropped = 0;
  }
}

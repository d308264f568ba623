// The bytecode beside the source. It follows the cursor, and marks the bytes of literals.

import type { Instruction, Listing, Place } from "../protocol";
import { box, element } from "./dom";

/** It is drawn again after each edit. */
const MOST_PARTS = 3000;
const MOST_BYTES = 64;

const hex = (number: number, digits: number): string => number.toString(16).toUpperCase().padStart(digits, "0");

export class Bytecode {
  readonly #box = box("listing");
  #rows: [Place, HTMLElement][] = [];

  constructor(private readonly goTo: (place: Place) => void) {}

  /** After an error there is none, and the last one stays, faded. */
  show(listing: Listing | null): void {
    this.#box.classList.toggle("stale", listing === null);
    if (listing === null) return;
    this.#rows = [];
    const parts = listing.slice(0, MOST_PARTS).map((part) => (typeof part === "string" ? text(part) : this.#row(part)));
    if (listing.length > MOST_PARTS) parts.push(text("\n… `usc dump` lists the rest."));
    this.#box.replaceChildren(...parts);
  }

  /** Lights the instructions of one line, and scrolls to those of the nearest line that has any. */
  follow(isInFile: (path: string) => boolean, line: number): void {
    let nearest: [distance: number, row: HTMLElement] | undefined;
    for (const [place, row] of this.#rows) {
      const distance = isInFile(place.path) ? Math.abs(place.line - line) : Infinity;
      row.classList.toggle("current", distance === 0);
      if (distance < (nearest?.[0] ?? Infinity)) nearest = [distance, row];
    }
    if (!nearest) return;
    const { scrollTop, clientHeight } = this.#box;
    const top = nearest[1].offsetTop;
    if (top < scrollTop || top > scrollTop + 0.7 * clientHeight) this.#box.scrollTop = top - clientHeight / 4;
  }

  #row({ offset, bytes, text, place, isLiteral }: Instruction): HTMLElement {
    const [opcode = "", ...operands] = bytes.slice(0, MOST_BYTES).map((byte) => hex(byte, 2));
    if (bytes.length > MOST_BYTES) operands.push("…");
    const shown = element(isLiteral ? "mark" : "span", {}, element("b", {}, opcode), ...operands.map((it) => ` ${it}`));
    // Unlike spaces, this also indents the rest of a line that wraps.
    const operation = element("span", {}, text.trimStart());
    operation.style.paddingLeft = `min(${text.search(/\S/)}ch, 50%)`;
    const row = element(
      "div",
      { className: "instruction" },
      element("span", { className: "offset" }, hex(offset, 4)),
      element("span", { className: "bytes" }, shown),
      operation,
      element("span", { className: "line" }, String(place?.line ?? "")),
    );
    if (place) {
      this.#rows.push([place, row]);
      row.onclick = () => this.goTo(place);
    }
    return row;
  }
}

/** A click on an instruction leads to its file, so the lines that name one are left out. */
function text(declarations: string): HTMLElement {
  return element("div", { className: "declarations" }, declarations.replace(/^ {4}in .*\n/gm, ""));
}

// A sheet as a table. CSV and TSV can be edited in it. A workbook cannot, since its formulas and formats would be lost.

import { isWorkbook } from "../project";
import type { Problem, Sheet, Span } from "../protocol";
import { box, button, element } from "./dom";

/** The cells beyond these are kept and played, but not shown. */
const MOST_CELLS = 20_000;
const MOST_COLUMNS = 52;

/** Both count from 0, and both have holes. */
type Rows = ((string | undefined)[] | undefined)[];

/** Such as `AB`, counted from 1. */
export function columnName(column: number): string {
  if (column === 0) return "";
  return columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

function rowsOf(sheet: Sheet): Rows {
  const rows: Rows = [];
  for (const [row, column, text] of sheet.cells) (rows[row - 1] ??= [])[column - 1] = text;
  return rows;
}

const widthOf = (rows: Rows): number => rows.reduce((most, row) => Math.max(most, row?.length ?? 0), 1);

function delimited(rows: Rows, delimiter: string): string {
  const length = widthOf(rows);
  const quoted = (text = ""): string => (/[",;|\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const line = (row: Rows[number]): string => Array.from({ length }, (_, at) => quoted(row?.[at])).join(delimiter);
  return Array.from(rows, line).join("\n") + "\n";
}

export class SheetView {
  readonly #box = box("cells");
  #name = "";
  #isEditable = false;
  #sheets: { name: string | null; rows: Rows }[] = [];
  /** The row that last had the focus, from 1. */
  #row = 1;

  constructor(
    private readonly onEdit: (text: string) => void,
    private readonly onRow: (row: number) => void,
  ) {
    button("insert-row").onclick = () => {
      const row = this.#row;
      this.#sheets[0]?.rows.splice(row, 0, []);
      this.#draw();
      this.#save();
      this.#cell(null, row + 1, 1)?.focus();
    };
  }

  show(name: string, sheets: Sheet[]): void {
    this.#name = name;
    this.#sheets = sheets.map((sheet) => ({ name: sheet.name, rows: rowsOf(sheet) }));
    this.#row = 1;
    this.#isEditable = !isWorkbook(name) && sheets[0]?.name === null;
    button("insert-row").hidden = !this.#isEditable;
    box("sheet-hint").textContent = isWorkbook(name)
      ? "Edit this workbook in your spreadsheet program, and drop it here again. The story keeps its place."
      : "Edit any cell, even while the story plays.";
    this.#draw();
  }

  /** Those of the open file. */
  mark(problems: Problem[]): void {
    for (const cell of this.#box.querySelectorAll<HTMLElement>("td[title]")) {
      cell.removeAttribute("title");
      cell.removeAttribute("class");
    }
    for (const { span, severity, message } of problems) {
      const cell = span && this.#cell(span.sheet, ...span.start);
      if (cell) Object.assign(cell, { title: message }).classList.add(`has-${severity}`);
    }
  }

  /** A row's number does not say which of a workbook's sheets it is in. */
  light(rows: number[]): void {
    for (const row of this.#box.querySelectorAll(".played")) row.classList.remove("played");
    const lit = this.#sheets.length === 1 ? rows.flatMap((row) => this.#cell(null, row, 0) ?? []) : [];
    for (const heading of lit) heading.parentElement?.classList.add("played");
    if (!this.#box.contains(document.activeElement)) lit.at(-1)?.scrollIntoView({ block: "nearest" });
  }

  goTo({ sheet, start }: Span): void {
    this.#cell(sheet, ...start)?.focus();
  }

  #cell(sheet: string | null, row: number, column: number): HTMLElement | undefined {
    const index = this.#sheets.findIndex(({ name }) => sheet === null || name === sheet);
    return this.#box.querySelectorAll("table")[index]?.rows[row]?.cells[column];
  }

  #save(): void {
    this.onEdit(delimited(this.#sheets[0]?.rows ?? [], /\.tsv$/i.test(this.#name) ? "\t" : ","));
  }

  #draw(): void {
    this.#box.replaceChildren(...this.#sheets.flatMap(({ name, rows }) => this.#table(name, rows)));
  }

  #table(sheet: string | null, rows: Rows): HTMLElement[] {
    const spare = this.#isEditable ? 1 : 0;
    const width = Math.min(widthOf(rows) + spare, MOST_COLUMNS);
    const height = Math.min(rows.length + spare, Math.ceil(MOST_CELLS / width / this.#sheets.length));
    const letters = Array.from({ length: width + 1 }, (_, column) =>
      element("th", { scope: "col" }, columnName(column)),
    );
    const table = element("table", { ariaLabel: sheet ?? this.#name }, element("tr", {}, ...letters));

    const addRow = (row: number): void => {
      const cells = Array.from({ length: width }, (_, column) => {
        const cell = this.#newCell(sheet, row, column + 1, rows[row - 1]?.[column] ?? "");
        cell.oninput = () => {
          // An empty cell, or an empty last line, has a line break that only holds its place.
          (rows[row - 1] ??= [])[column] = cell.innerText.replace(/\n+$/, "");
          if (row === table.rows.length - 1) addRow(row + 1);
          this.#save();
        };
        return cell;
      });
      table.append(element("tr", {}, element("th", { scope: "row" }, String(row)), ...cells));
    };
    for (let row = 1; row <= height; row++) addRow(row);

    const isCut = height < rows.length || width < widthOf(rows);
    const note = isCut ? [element("p", {}, "The rest of this sheet is played, but not shown.")] : [];
    return [...(sheet === null ? [] : [element("h3", {}, sheet)]), table, ...note];
  }

  #newCell(sheet: string | null, row: number, column: number, text: string): HTMLElement {
    const cell = element("td", { tabIndex: 0, dir: "auto", spellcheck: false }, text);
    if (this.#isEditable) cell.contentEditable = "plaintext-only";
    cell.onfocus = () => {
      this.#row = row;
      this.onRow(row);
    };
    cell.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
      if (event.key === "Escape") box("verdict").focus();
      if (!step || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#cell(sheet, row + step, column)?.focus();
    };
    return cell;
  }
}

// The editor for scripts and settings. Each file keeps its own cursor and undo history.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { isScript } from "../project";
import type { Position, Problem } from "../protocol";
import { type Assistant, assistance, diagnosticOf, offsetOf } from "./assistance";
import { highlighting, languageOf } from "./language";

export interface EditorHost extends Assistant {
  onEdit(text: string): void;
  onLine(line: number): void;
}

const BASICS: Extension = [
  lineNumbers(),
  lintGutter(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  bracketMatching(),
  closeBrackets(),
  highlighting,
  indentUnit.of("\t"),
  EditorView.lineWrapping,
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
];

export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  readonly #states = new Map<string, EditorState>();
  #name: string | undefined;
  #literals: string[] = [];

  constructor(
    parent: HTMLElement,
    private readonly host: EditorHost,
  ) {
    this.#view = new EditorView({ parent });
  }

  get line(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** If it had another text for this file, the change can be undone. */
  show(name: string, text: string): void {
    if (this.#name) this.#states.set(this.#name, this.#view.state);
    this.#name = name;
    let state = this.#states.get(name) ?? this.#newState(name, text);
    if (state.doc.toString() !== text) {
      const selection = { anchor: Math.min(state.selection.main.head, text.length) };
      state = state.update({ changes: { from: 0, to: state.doc.length, insert: text }, selection }).state;
    }
    this.#view.setState(state);
    this.#setLanguage();
  }

  forgetFiles(): void {
    this.#states.clear();
    this.#name = undefined;
  }

  setLiterals(keywords: string[]): void {
    if (keywords.join() === this.#literals.join()) return;
    this.#literals = keywords;
    this.#setLanguage();
  }

  /** Those of the open file. */
  mark(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.flatMap((problem) =>
      problem.span ? diagnosticOf(state.doc, problem, problem.span) : [],
    );
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(position: Position): void {
    const anchor = offsetOf(this.#view.state.doc, position);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  #setLanguage(): void {
    if (this.#name)
      this.#view.dispatch({ effects: this.#language.reconfigure(languageOf(this.#name, this.#literals)) });
  }

  #newState(name: string, doc: string): EditorState {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.host.onEdit(update.state.doc.toString());
      if (update.selectionSet) this.host.onLine(this.line);
    });
    const label = EditorView.contentAttributes.of({ "aria-label": `${name}. Escape and then Tab leaves the editor.` });
    const help = isScript(name) ? assistance(this.host) : [];
    return EditorState.create({ doc, extensions: [BASICS, this.#language.of([]), help, listener, label] });
  }
}

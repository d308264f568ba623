// The open project: its files in the editor, and what the compiler says of them after each edit.

import { Editor } from "./editor/editor";
import { type Project, type ProjectFile, fileAt, isSameName, isSheet, pathOf, sourcesOf, textOf } from "./project";
import type { Checked, Cursor, Place, Problem, Sources, Span } from "./protocol";
import { Bytecode } from "./views/bytecode";
import { box, showPane } from "./views/dom";
import { showProblems } from "./views/problems";
import { SheetView } from "./views/sheet";
import { showTabs } from "./views/tabs";
import { type Client, lineOf } from "./worker/client";

/** The pause in typing after which the project is compiled. */
const PAUSE_MS = 250;

export interface WorkspaceHost {
  onEdit(): void;
  onChecked(checked: Checked): void;
}

export class Workspace {
  #project: Project = { title: "", files: [] };
  #name = "";
  #problems: Problem[] = [];
  #played: Place[] = [];
  #line = 1;
  /** Counts the changes, so that an answer about older files is dropped. */
  #version = 0;
  #isChecking = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly #bytecode = new Bytecode((place) => this.goToLine(place));
  readonly #sheet = new SheetView(
    (text) => this.#edit(text),
    (row) => this.#follow(row),
  );
  readonly #editor = new Editor(box("editor"), {
    onEdit: (text) => this.#edit(text),
    onLine: (line) => this.#follow(line),
    // A project that cannot be opened has its error in the list already.
    hover: (offset) => this.compiler.ask("hover", this.#cursor(offset)).catch(() => null),
    complete: (offset) => this.compiler.ask("complete", this.#cursor(offset)).catch(() => []),
  });

  constructor(
    private readonly compiler: Client,
    private readonly host: WorkspaceHost,
  ) {}

  get project(): Project {
    return this.#project;
  }

  get sources(): Sources {
    return sourcesOf(this.#project);
  }

  get file(): ProjectFile | undefined {
    return this.#project.files.find((file) => file.name === this.#name);
  }

  open(project: Project): void {
    this.#project = project;
    this.#problems = [];
    this.#editor.forgetFiles();
    this.#bytecode.show([]);
    box("problems").replaceChildren();
    void this.show(project.files[0]?.name ?? "");
    this.#checkSoon(0);
  }

  /** Adds files, or replaces those of their names, and then shows the file of this name. */
  put(files: ProjectFile[], shown = this.#name): void {
    for (const file of files) this.#store(file);
    void this.show(shown);
    this.#changed();
  }

  remove(name: string): void {
    this.#project.files = this.#project.files.filter((file) => file.name !== name);
    this.put([], this.#project.files[0]?.name);
  }

  async show(name: string): Promise<void> {
    this.#name = name;
    const { file } = this;
    if (!file) return;
    box("editor").hidden = isSheet(name);
    box("sheet").hidden = !isSheet(name);
    if (isSheet(name)) {
      this.#sheet.show(name, []);
      // If it cannot be read, checking says why.
      const sheets = await this.compiler.ask("cells", { ...file, path: name }).catch(() => []);
      if (file !== this.file) return;
      this.#sheet.show(name, sheets);
      this.markPlayed(this.#played);
    } else {
      this.#editor.show(name, textOf(file));
    }
    this.#mark();
    this.#follow(isSheet(name) ? 1 : this.#editor.line);
  }

  /** Lights the rows at which a story waits. */
  markPlayed(rows: Place[]): void {
    this.#played = rows;
    const own = rows.filter(({ path }) => fileAt(this.#project, path)?.name === this.#name);
    this.#sheet.light(own.map(({ line }) => line));
  }

  goToLine({ path, line }: Place): void {
    void this.#goTo({ path, sheet: null, start: [line, 1], end: [line, 1] });
  }

  async #goTo(span: Span): Promise<void> {
    const file = fileAt(this.#project, span.path);
    if (!file) return;
    showPane("code");
    if (file.name !== this.#name) await this.show(file.name);
    if (isSheet(file.name)) this.#sheet.goTo(span);
    else this.#editor.goTo(span.start);
  }

  #cursor(offset: number): Cursor {
    return { project: this.sources, path: pathOf(this.#name), offset };
  }

  #store(file: ProjectFile): void {
    const { files } = this.#project;
    const index = files.findIndex(({ name }) => isSameName(name, file.name));
    files[index < 0 ? files.length : index] = file;
  }

  #edit(text: string): void {
    this.#store({ name: this.#name, text });
    this.#changed();
  }

  #changed(): void {
    this.host.onEdit();
    this.#checkSoon(PAUSE_MS);
  }

  #follow(line: number): void {
    this.#line = line;
    this.#bytecode.follow((path) => fileAt(this.#project, path)?.name === this.#name, line);
  }

  #checkSoon(delay: number): void {
    this.#version++;
    box("verdict").ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#check(), delay);
  }

  async #check(): Promise<void> {
    if (this.#isChecking) return;
    const version = this.#version;
    this.#isChecking = true;
    const checked = await this.compiler.ask("check", this.sources).catch(crashed);
    this.#isChecking = false;
    if (version !== this.#version) {
      this.#checkSoon(0);
      return;
    }
    this.#problems = checked.problems;
    showProblems(checked.problems, (span) => void this.#goTo(span));
    this.#editor.setLiterals(checked.keywords);
    this.#bytecode.show(checked.listing);
    this.#mark();
    this.#follow(this.#line);
    this.host.onChecked(checked);
    box("verdict").ariaBusy = "false";
  }

  #problemsIn(name: string): Problem[] {
    return this.#problems.filter(({ span }) => span && fileAt(this.#project, span.path)?.name === name);
  }

  #mark(): void {
    (isSheet(this.#name) ? this.#sheet : this.#editor).mark(this.#problemsIn(this.#name));
    const hasErrors = (name: string): boolean => this.#problemsIn(name).some(({ severity }) => severity === "error");
    const tabs = this.#project.files.map(({ name }) => ({ name, hasErrors: hasErrors(name) }));
    showTabs(tabs, this.#name, (name) => void this.show(name));
  }
}

function crashed(error: unknown): Checked {
  const message = lineOf(error).text;
  const problem: Problem = { severity: "error", code: null, message, help: null, span: null, correction: null };
  return { problems: [problem], keywords: [], listing: null, hasMain: false, hasTests: false };
}

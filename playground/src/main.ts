// The page: which project is open, and the commands on its files.

import { fragmentOf, holdsProject, projectIn } from "./link";
import { type Example, type ProjectFile, MANIFEST } from "./project";
import { fileAt, isClass, isSameName, isSheet, isWorkbook, newFile, refusalOf, stemOf } from "./project";
import { Running } from "./running";
import { Shelf } from "./shelf";
import { download, onDrop, readFile } from "./transfer";
import { type Pane, box, button, byId, element, notify, showPane, withCode } from "./views/dom";
import { Output } from "./views/output";
import { Client, lineOf, loadModule } from "./worker/client";
import { Workspace } from "./workspace";

/** The build puts them here. */
declare const EXAMPLES: Example[];

class Page {
  readonly #shelf = new Shelf(EXAMPLES);
  readonly #chooser = byId("projects", HTMLSelectElement);
  readonly #compiler: Client;
  readonly #workspace: Workspace;
  readonly #running: Running;
  #id = "";

  constructor(module: WebAssembly.Module) {
    const output = new Output((place) => this.#workspace.goToLine(place));
    this.#compiler = new Client(module, (lines) => output.add(lines));
    this.#workspace = new Workspace(this.#compiler, {
      onEdit: () => this.#keep(),
      onChecked: (checked) => this.#running.update(checked),
    });
    this.#running = new Running(module, this.#workspace, output);
    this.#listen();
    this.#open(this.#shelf.last);
    command(() => this.#followLink());
  }

  #listen(): void {
    const picker = byId("picker", HTMLInputElement);
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      // The same file can then be picked again.
      picker.value = "";
      command(() => this.#take(files));
    };
    onDrop((files) => command(() => this.#take(files)));
    onhashchange = () => command(() => this.#followLink());
    this.#chooser.onchange = () => this.#open(this.#chooser.value);
    for (const chooser of box("panes").querySelectorAll("button"))
      chooser.onclick = () => showPane(chooser.value as Pane);
    const commands: Record<string, () => Promise<void> | void> = {
      open: () => picker.click(),
      share: () => this.#share(),
      format: () => this.#format(),
      build: () => this.#build(),
      discard: () => this.#discard(),
      "add-file": () => this.#addFile(),
      "remove-file": () => this.#removeFile(),
      "download-file": () => this.#workspace.file && download(this.#workspace.file),
    };
    for (const [id, work] of Object.entries(commands)) button(id).onclick = () => command(work);
  }

  /** If there is no such project, it opens the first example. */
  #open(id: string): void {
    const project = this.#shelf.get(id);
    if (!project) {
      if (EXAMPLES[0]) this.#open(EXAMPLES[0].id);
      return;
    }
    this.#id = this.#shelf.last = id;
    const group = (label: string, options: HTMLOptionElement[]): HTMLElement[] =>
      options.length > 0 ? [element("optgroup", { label }, ...options)] : [];
    const examples = EXAMPLES.map((example) => new Option(example.title, example.id));
    const own = this.#shelf.own().map(([ownId, { title }]) => new Option(title, ownId));
    this.#chooser.replaceChildren(...group("Examples", examples), ...group("Yours", own));
    this.#chooser.value = id;

    const example = this.#shelf.example(id);
    box("about").replaceChildren(...withCode(example?.about ?? ""));
    button("discard").textContent = example ? "Reset" : "Delete";
    showPane("code");
    this.#workspace.open(project);
    this.#running.reset();
    box("unsaved").hidden = this.#shelf.isStored(id);
  }

  #keep(): void {
    this.#shelf.put(this.#id, this.#workspace.project);
    box("unsaved").hidden = this.#shelf.isStored(this.#id);
  }

  /** The address then loses the link, so that a reload brings the visitor's edits. */
  async #followLink(): Promise<void> {
    const fragment = location.hash;
    if (!holdsProject(fragment)) return;
    history.replaceState(null, "", location.pathname + location.search);
    const project = await projectIn(fragment).catch(() => {
      throw new Error("This link is damaged or too large. Was it cut short when it was copied?");
    });
    this.#open(this.#shelf.idFor(project));
  }

  /** New versions of open files replace them. Otherwise sheets, or a folder's worth of scripts, are a new project. */
  async #take(picked: File[]): Promise<void> {
    const files = await Promise.all(picked.map((file) => readFile(file, this.#compiler)));
    const first = files.find(({ name }) => isSheet(name) || isClass(name)) ?? files[0];
    if (!first) return;
    const isOpen = ({ name }: ProjectFile): boolean =>
      this.#workspace.project.files.some((it) => isSameName(it.name, name));
    const isExample = Boolean(this.#shelf.example(this.#id));
    const isProgram = isSheet(first.name) || isClass(first.name);
    const isOtherStory = isSheet(first.name) && !files.some(isOpen);
    if (!isOtherStory && !(isExample && isProgram)) {
      this.#workspace.put(files, first.name);
      return;
    }
    const needsManifest = files.some(({ name }) => isClass(name)) && !files.some(({ name }) => name === MANIFEST);
    const all = needsManifest ? [...files, newFile(MANIFEST)] : files;
    this.#open(this.#shelf.idFor({ title: stemOf(first.name), files: all }));
    if (files.some(({ name }) => isSheet(name))) this.#running.run();
  }

  async #share(): Promise<void> {
    const link = byId("link", HTMLInputElement);
    link.value = new URL(await fragmentOf(this.#workspace.project), location.href).href;
    byId("sharing", HTMLDialogElement).showModal();
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      box("copied").textContent = "It is on your clipboard.";
    } catch {
      box("copied").textContent = "Copy it from here.";
    }
  }

  async #format(): Promise<void> {
    const { project, sources } = this.#workspace;
    const paths = sources.paths.filter((path) => !isSheet(path));
    const texts = Object.entries(await this.#compiler.ask("format", { ...sources, paths }));
    // What was typed meanwhile must not be replaced.
    if (JSON.stringify(sources) !== JSON.stringify(this.#workspace.sources)) return;
    this.#workspace.put(texts.map(([path, text]) => ({ name: fileAt(project, path)?.name ?? path, text })));
    if (texts.length === 0) notify("There is nothing to format.");
  }

  async #build(): Promise<void> {
    download({ name: "Game.usp", bytes: await this.#compiler.ask("build", this.#workspace.sources) });
  }

  #discard(): void {
    const { title } = this.#workspace.project;
    if (!confirm(this.#shelf.example(this.#id) ? `Undo all your changes to “${title}”?` : `Delete “${title}”?`)) return;
    this.#shelf.remove(this.#id);
    this.#open(this.#id);
  }

  #addFile(): void {
    const typed = prompt("The new file's name, such as Door.uc or Chapter2.csv")?.trim();
    if (!typed) return;
    const name = typed.includes(".") ? typed : `${typed}.uc`;
    const refusal = isWorkbook(name) ? "A new sheet must be a .csv or a .tsv." : refusalOf(name);
    if (refusal) throw new Error(refusal);
    const known = this.#workspace.project.files.find((file) => isSameName(file.name, name));
    this.#workspace.put(known ? [] : [newFile(name)], known?.name ?? name);
  }

  #removeFile(): void {
    const { file, project } = this.#workspace;
    if (project.files.length === 1) throw new Error("A project needs at least one file.");
    if (file && confirm(`Remove ${file.name}?`)) this.#workspace.remove(file.name);
  }
}

/** Tells the visitor if it fails. */
function command(work: () => Promise<void> | void): void {
  (async () => work())().catch((error: unknown) => notify(lineOf(error).text));
}

loadModule().then(
  (module) => {
    box("loading").hidden = true;
    return new Page(module);
  },
  (error: unknown) => {
    const hint = location.protocol === "file:" ? " The page must come from a web server." : "";
    box("loading").textContent = `The compiler could not be loaded: ${lineOf(error).text}.${hint}`;
  },
);

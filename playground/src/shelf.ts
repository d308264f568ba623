// The examples and the visitor's own projects. Each has a key of its own in the browser's storage, so that opening a
// link or another example never replaces any work.

import { type Example, type Project, jsonOf, parseProject } from "./project";

const PROJECT = "usc.project.";
const LAST = "usc.last";

export class Shelf {
  /** Those that the storage has refused. */
  readonly #unsaved = new Map<string, Project>();

  constructor(readonly examples: Example[]) {}

  example(id: string): Example | undefined {
    return this.examples.find((example) => example.id === id);
  }

  /** The visitor's version, if there is one. */
  get(id: string): Project | undefined {
    const stored = (): Project => parseProject(localStorage.getItem(PROJECT + id) ?? "");
    return this.#unsaved.get(id) ?? attempt(stored) ?? structuredClone(this.example(id));
  }

  put(id: string, project: Project): void {
    try {
      localStorage.setItem(PROJECT + id, jsonOf(project));
      this.#unsaved.delete(id);
    } catch {
      this.#unsaved.set(id, project);
    }
  }

  /** Whether it will survive a reload. */
  isStored(id: string): boolean {
    return !this.#unsaved.has(id);
  }

  remove(id: string): void {
    this.#unsaved.delete(id);
    attempt(() => localStorage.removeItem(PROJECT + id));
  }

  /** The oldest first. */
  own(): [id: string, project: Project][] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(PROJECT)).map((key) => key.slice(PROJECT.length));
    const ids = [...new Set([...stored, ...this.#unsaved.keys()])].filter((id) => !this.example(id)).sort();
    return ids.flatMap((id) => {
      const project = this.get(id);
      return project ? [[id, project]] : [];
    });
  }

  /** The id of a project with just these files. If there is none, the project is new, and gets a title that is free. */
  idFor(project: Project): string {
    const own = this.own();
    const twin = own.find(([, known]) => JSON.stringify(known.files) === JSON.stringify(project.files));
    if (twin) return twin[0];
    const taken = new Set([...this.examples, ...own.map(([, known]) => known)].map((known) => known.title));
    let title = project.title;
    for (let number = 2; taken.has(title); number++) title = `${project.title} (${number})`;
    const id = `own-${Date.now()}`;
    this.put(id, { title, files: project.files });
    return id;
  }

  get last(): string {
    return attempt(() => localStorage.getItem(LAST)) ?? "";
  }

  set last(id: string) {
    attempt(() => localStorage.setItem(LAST, id));
  }
}

/** Storage can be turned off, full or damaged. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

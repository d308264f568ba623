// The controls for running the open project.

import { isSheet } from "./project";
import type { Base64, Checked, Start } from "./protocol";
import { type RunState, Runner } from "./runner";
import { box, button, byId, notify, showPane } from "./views/dom";
import type { Output } from "./views/output";
import { Story } from "./views/story";
import type { Workspace } from "./workspace";

export class Running {
  readonly #runner: Runner;
  readonly #story = new Story(
    (answer) => this.#runner.answer(answer),
    () => this.run(),
  );
  #checked = { hasMain: true, hasTests: false };
  #saved: Base64 | undefined;
  /** Whether a story of this project has been played, whose `persistent` variables then carry over. */
  #remembers = false;
  /** The sources of the running world, as JSON. */
  #running = "";

  constructor(
    module: WebAssembly.Module,
    private readonly workspace: Workspace,
    private readonly output: Output,
  ) {
    this.#runner = new Runner(module, output, (state) => this.#show(state));
    button("run").onclick = () => this.run();
    button("test").onclick = () => this.#test();
    button("stop").onclick = () => this.#runner.stop();
    button("save").onclick = () => void this.#save();
    button("load").onclick = () => this.#launch(this.#start(), this.#saved);
    const fast = byId("fast", HTMLInputElement);
    fast.onchange = () => (this.#runner.isFast = fast.checked);
    box("console").onsubmit = (event) => {
      event.preventDefault();
      this.#launch({ exec: byId("command", HTMLInputElement).value });
    };
    const onKey = (event: KeyboardEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      const control = { Enter: button("run"), ".": button("stop") }[event.key];
      if (!control) return;
      event.preventDefault();
      event.stopPropagation();
      control.click();
    };
    addEventListener("keydown", onKey, { capture: true });
  }

  /** Forgets all that belongs to another project. */
  reset(): void {
    this.#runner.stop("");
    this.output.clear();
    this.#checked = { hasMain: true, hasTests: false };
    this.#saved = undefined;
    this.#remembers = false;
    button("load").disabled = true;
    this.#label();
  }

  /** A running world goes on in the new code. */
  update(checked: Checked): void {
    if (checked.listing === null) return;
    this.#checked = checked;
    this.#label();
    const { sources } = this.workspace;
    if (this.#running !== JSON.stringify(sources)) this.#runner.reload(sources);
    this.#running = JSON.stringify(sources);
  }

  run(): void {
    const { hasMain, hasTests } = this.#checked;
    if (hasTests && !hasMain && !this.#isStory()) this.#test();
    else this.#launch(this.#start());
  }

  #isStory(): boolean {
    return this.workspace.project.files.some(({ name }) => isSheet(name));
  }

  #start(): Start {
    return this.#isStory() ? { story: { language: this.#story.language, remembers: this.#remembers } } : "main";
  }

  #launch(start: Start, save?: Base64): void {
    const { sources } = this.workspace;
    this.#running = JSON.stringify(sources);
    this.#remembers = true;
    showPane("output");
    if (this.#isStory()) this.#story.takeFocus();
    this.#runner.launch(sources, start, save);
  }

  #test(): void {
    showPane("output");
    void this.#runner.test(this.workspace.sources);
  }

  async #save(): Promise<void> {
    const saved = await this.#runner.save();
    if (saved === undefined) return;
    this.#saved = saved;
    button("load").disabled = false;
    notify(`Saved in ${atob(saved).length.toLocaleString("en")} bytes. Load goes on from here, even after an edit.`);
  }

  #label(): void {
    button("run").textContent = this.#isStory() ? "Play" : "Run";
    button("test").hidden = !this.#checked.hasTests;
  }

  #show({ isRunning, hasGame, status, progress }: RunState): void {
    button("stop").disabled = !isRunning && !hasGame;
    button("save").disabled = !hasGame;
    box("status").textContent = status;
    // A screen reader would otherwise speak the time at each tick.
    box("status").ariaBusy = String(isRunning);
    this.workspace.markPlayed(progress?.scene?.rows ?? []);
    this.#story.show(progress?.scene ?? null, progress?.isOver ?? false);
  }
}

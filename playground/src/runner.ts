// Runs a program, its tests or a story in a worker of its own, and decides when its time passes.

import type { Answer, Base64, Progress, Sources, Start } from "./protocol";
import type { Output } from "./views/output";
import { Client, Stopped, lineOf } from "./worker/client";

const TICK_MS = 1000 / 60;
/** After a pause, as in a hidden tab, the world does not race to catch up. */
const MOST_LATE_TICKS = 10;
const TICKS_WHEN_FAST = 3600;

export interface RunState {
  /** Whether a script is working, or the world is ticking. */
  isRunning: boolean;
  /** A world that can be saved, and that edits go into. */
  hasGame: boolean;
  status: string;
  progress?: Progress;
}

export class Runner {
  /** Whether time passes as fast as it can. */
  isFast = false;
  readonly #client: Client;
  #state: RunState = { isRunning: false, hasGame: false, status: "" };
  /** Each command takes over from the one before, which gives up when it sees another number here. */
  #turn = 0;

  constructor(
    module: WebAssembly.Module,
    private readonly output: Output,
    private readonly onState: (state: RunState) => void,
  ) {
    this.#client = new Client(module, (lines, dropped) => output.add(lines, dropped));
  }

  launch(project: Sources, start: Start, save?: Base64): void {
    this.#begin();
    void this.#drive(() => this.#client.ask("launch", { project, start, save }));
  }

  async test(project: Sources): Promise<void> {
    this.#begin();
    try {
      const { passed, failed } = await this.#client.ask("test", project);
      this.#end(`${passed} passed, ${failed} failed`);
    } catch (error) {
      if (this.#report(error)) this.#end("Failed");
    }
  }

  answer(answer: Answer): void {
    // A second click must not answer a prompt that the reader has not seen.
    const isEarly = this.#client.isBusy && !this.#state.isRunning;
    if (this.#state.hasGame && !isEarly) void this.#drive(() => this.#client.ask("answer", answer));
  }

  /** If the world does not fit the new code, the old code goes on. */
  reload(project: Sources): void {
    if (!this.#state.hasGame) return;
    void this.#drive(async () => {
      await this.#client.ask("reload", project).catch((error: unknown) => {
        if (!this.#report(error)) throw error;
      });
      return this.#client.ask("tick", 1);
    });
  }

  async save(): Promise<Base64 | undefined> {
    return this.#client.ask("save", null).catch((error: unknown) => void this.#report(error));
  }

  stop(status = "Stopped"): void {
    this.#turn++;
    if (this.#client.isBusy) this.#client.stop();
    this.#end(status);
  }

  #begin(): void {
    this.stop();
    this.output.clear();
    this.#set({ isRunning: true, hasGame: false, status: "Running…" });
  }

  #end(status: string): void {
    this.#set({ isRunning: false, hasGame: false, status });
  }

  #set(state: RunState): void {
    this.#state = state;
    this.onState(state);
  }

  /** Shows the error, unless it only tells of a stop. */
  #report(error: unknown): boolean {
    if (error instanceof Stopped) return false;
    this.output.add([lineOf(error)]);
    return true;
  }

  /** Makes the request, and then ticks until the world is idle or a story waits for its reader. */
  async #drive(request: () => Promise<Progress>): Promise<void> {
    const turn = ++this.#turn;
    try {
      let progress = await request();
      let due = performance.now();
      while (turn === this.#turn) {
        this.#set(stateOf(progress));
        if (!this.#state.isRunning) return;
        await new Promise((resolve) => setTimeout(resolve, this.isFast ? 0 : due + TICK_MS - performance.now()));
        if (turn !== this.#turn) return;
        due = Math.max(due, performance.now() - MOST_LATE_TICKS * TICK_MS);
        const count = Math.floor((performance.now() - due) / TICK_MS);
        due += count * TICK_MS;
        progress = await this.#client.ask("tick", this.isFast ? TICKS_WHEN_FAST : count);
      }
    } catch (error) {
      if (this.#report(error) && turn === this.#turn) await this.#recover(turn);
    }
  }

  /** A story stays where it failed, so that its writer can go back, or mend the row. */
  async #recover(turn: number): Promise<void> {
    const isStory = Boolean(this.#state.progress?.scene);
    const progress = isStory ? await this.#client.ask("tick", 0).catch(() => undefined) : undefined;
    if (turn !== this.#turn) return;
    this.#set({ isRunning: false, hasGame: Boolean(progress), status: "Failed", progress });
  }
}

function stateOf(progress: Progress): RunState {
  const { isOver, scene, seconds, status } = progress;
  const isRunning = !isOver && !scene?.waiting;
  if (scene) return { isRunning, hasGame: true, status: isOver ? "The end" : "Playing", progress };
  const time = `${seconds.toFixed(1)} s`;
  const ending = `Finished${seconds > 0 ? ` after ${time}` : ""}${status === 0 ? "" : ` with status ${status}`}`;
  return { isRunning, hasGame: !isOver, status: isOver ? ending : `Running, ${time}`, progress };
}

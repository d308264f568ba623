// The page's end of a worker.

import type { Argument, Line, Reply, Verb } from "../protocol";
import type { FromWorker, ToWorker } from "./worker";

/** The module has refused a request, or a script has failed. */
export class Failure extends Error {
  constructor(readonly line: Line) {
    super(line.text);
  }
}

/** The worker was stopped before it answered. */
export class Stopped extends Error {}

export function lineOf(error: unknown): Line {
  if (error instanceof Failure) return error.line;
  return { kind: "error", text: error instanceof Error ? error.message : String(error) };
}

export async function loadModule(): Promise<WebAssembly.Module> {
  const response = await fetch("usc.wasm");
  if (!response.ok) throw new Error(`usc.wasm: ${response.status} ${response.statusText}`);
  // Streaming would fail on a server that does not know the type.
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Client {
  #worker: Worker | undefined;
  /** A worker answers in order. */
  #pending: { resolve(reply: unknown): void; reject(error: Error): void }[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onLines: (lines: Line[], dropped: number) => void,
  ) {}

  get isBusy(): boolean {
    return this.#pending.length > 0;
  }

  ask<V extends Verb>(verb: V, argument: Argument<V>): Promise<Reply<V>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage([verb, argument] satisfies ToWorker);
    return new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
  }

  /** Ends the worker, whatever it is doing. The next request starts another. */
  stop(cause: Error = new Stopped()): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const request of this.#pending.splice(0)) request.reject(cause);
  }

  #start(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("lines" in data) this.onLines(data.lines, data.dropped);
      else if ("reply" in data) this.#pending.shift()?.resolve(data.reply);
      else this.#pending.shift()?.reject(new Failure(data.failure));
    };
    worker.onerror = () => this.stop(new Error("the page could not load worker.js"));
    worker.postMessage(this.module satisfies ToWorker);
    return worker;
  }
}

// The module's own thread. Its first message is the compiled module, and each later one is a request.

import type { Argument, Line, Outcome, Verb } from "../protocol";
import { Instance } from "./instance";
import { Throttle } from "./throttle";

export type ToWorker = WebAssembly.Module | [Verb, Argument<Verb>];
export type FromWorker = Outcome | { lines: Line[]; dropped: number };

const post = (message: FromWorker): void => postMessage(message);
const throttle = new Throttle((lines, dropped) => post({ lines, dropped }));
let module: WebAssembly.Module;
let instance: Instance | undefined;

function serve(verb: Verb, argument: Argument<Verb>): Outcome {
  try {
    instance ??= new Instance(module, (line) => throttle.add(line));
    return instance.serve(verb, argument);
  } catch (trap) {
    instance = undefined;
    const isTooDeep = /call stack|recursion/i.test(String(trap));
    const text = isTooDeep ? "this nests too deeply for the browser's stack" : `usc has crashed: ${String(trap)}`;
    return { failure: { kind: "error", text } };
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if (Array.isArray(data)) {
    const outcome = serve(...(data as [Verb, Argument<Verb>]));
    throttle.flush();
    post(outcome);
  } else {
    module = data;
  }
};

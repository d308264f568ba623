// One instance of the module, called directly. It needs nothing of a browser, so Node can use it too.

import type { Argument, Line, Outcome, Verb } from "../protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  serve(): void;
}

/** The crate that unzips workbooks links wasm-bindgen, for random numbers that reading never needs. */
function refusing(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the page does not supply ${name}`);
    };
  }
  return imports;
}

export class Instance {
  readonly #exports: Exports;
  #outcome: unknown;

  constructor(module: WebAssembly.Module, onLine: (line: Line) => void) {
    const decoder = new TextDecoder();
    const receive = (start: number, length: number): void => {
      const message = JSON.parse(decoder.decode(this.#bytes(start, length))) as Outcome | { line: Line };
      if ("line" in message) onLine(message.line);
      else this.#outcome = message;
    };
    const imports = { ...refusing(module), page: { receive } };
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
  }

  /** If it throws, the module has trapped, and this instance is of no more use. */
  serve<V extends Verb>(verb: V, argument: Argument<V>): Outcome<V> {
    // JSON keeps half a surrogate pair, which Rust refuses.
    const mend = (_: string, value: unknown): unknown => (typeof value === "string" ? value.toWellFormed() : value);
    const request = new TextEncoder().encode(JSON.stringify({ [verb]: argument }, mend));
    this.#bytes(this.#exports.reserve(request.length), request.length).set(request);
    this.#exports.serve();
    return this.#outcome as Outcome<V>;
  }

  #bytes(start: number, length: number): Uint8Array {
    // A pointer above 2 GiB arrives as a negative number.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }
}

// What the compiler knows of the code, in CodeMirror's terms.

import { type CompletionSource, autocompletion } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Completion, Hover, Position, Problem, Span } from "../protocol";
import { element, withCode } from "../views/dom";

/** Offsets count bytes of UTF-8 in the open file. */
export interface Assistant {
  hover(offset: number): Promise<Hover | null>;
  complete(offset: number): Promise<Completion[]>;
}

/** CodeMirror counts units of UTF-16. */
export function offsetOf(text: Text, [line, column]: Position): number {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  const before = Array.from(found.text).slice(0, column - 1);
  return found.from + before.join("").length;
}

const bytesBefore = (text: Text, offset: number): number =>
  new TextEncoder().encode(text.sliceString(0, offset)).length;

export function diagnosticOf(text: Text, problem: Problem, span: Span): Diagnostic {
  const [from, to] = [offsetOf(text, span.start), offsetOf(text, span.end)];
  const message = problem.help ? `${problem.message}\n${problem.help}` : problem.message;
  const renderMessage = (): Node => element("span", {}, ...withCode(message));
  const diagnostic: Diagnostic = { from, to, message, severity: problem.severity, renderMessage };
  if (problem.correction) {
    const [word, insert] = problem.correction;
    const [start, end] = [offsetOf(text, word.start) - from, offsetOf(text, word.end) - from];
    diagnostic.actions = [
      {
        name: `Use ${insert}`,
        apply: (view, moved) => view.dispatch({ changes: { from: moved + start, to: moved + end, insert } }),
      },
    ];
  }
  return diagnostic;
}

export function assistance(assistant: Assistant): Extension {
  const complete: CompletionSource = async (context) => {
    const word = context.matchBefore(/\w*/);
    const isWanted = context.explicit || context.matchBefore(/(\b[a-z_]\w+|[a-z_)\]]\.\w*|`\w*)/i);
    if (!word || !isWanted) return null;
    const options = await assistant.complete(bytesBefore(context.state.doc, context.pos));
    return { from: word.from, options, filter: false };
  };
  const hover = hoverTooltip(async ({ state }, position) => {
    const word = state.wordAt(position);
    const found = word && (await assistant.hover(bytesBefore(state.doc, word.from)));
    if (!found) return null;
    const notes = found.notes.map((note) => element("p", {}, ...withCode(note)));
    const dom = element("div", { className: "hover" }, element("code", {}, found.code), ...notes);
    return { pos: word.from, end: word.to, create: () => ({ dom }) };
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}

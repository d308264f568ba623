// Highlighting. It only looks at words, and leaves all understanding to the compiler.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { MANIFEST, isScript } from "../project";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const KEYWORDS = words(`abstract assert auto break case class client coerce config const continue cross default
  defaultproperties delegate do dot else enum event exec expands extends final for foreach function global goto if
  ignores implements interface iterator latent local localized native new operator optional out postoperator
  preoperator private protected reliable replication return self server simulated singular state static stop struct
  super switch transient unreliable until var while within`);
const TYPES = words("array bool byte double float int int64 map name string");
const VALUES = words("false none true");

interface State {
  isInComment: boolean;
}

function token(stream: StringStream, state: State, literals: Set<string>): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^f?"(\\.|[^"\\])*"?/) || stream.match(/^'[^']*'/)) return "string";
  if (stream.match(/^(`\{?\w+\}?|#\w+)/)) return "meta";
  if (stream.match(/^(0x[\da-f]+|\d+\.?\d*(e[+-]?\d+)?)[fdl]?/i)) return "number";
  if (!stream.match(/^\w+/)) {
    stream.next();
    return null;
  }
  const word = stream.current().toLowerCase();
  const isCalled = Boolean(stream.match(/^\s*\(/, false));
  if (stream.string[stream.start - 1] !== ".") {
    if (KEYWORDS.has(word)) return "keyword";
    if (TYPES.has(word)) return "typeName";
    if (VALUES.has(word)) return "atom";
    if (isCalled && literals.has(word)) return "constantKind";
  }
  return isCalled ? "call" : null;
}

const CONSTANT_KIND = tags.special(tags.literal);
const CALL = tags.function(tags.variableName);

/** `literals` are the keywords of the project's constant kinds. */
export function languageOf(name: string, literals: string[]): Extension {
  if (!isScript(name)) return StreamLanguage.define(name === MANIFEST ? toml : properties);
  const known = new Set(literals.map((keyword) => keyword.toLowerCase()));
  return StreamLanguage.define<State>({
    startState: () => ({ isInComment: false }),
    token: (stream, state) => token(stream, state, known),
    tokenTable: { constantKind: CONSTANT_KIND, call: CALL },
    languageData: {
      commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
    },
  });
}

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
    { tag: [tags.keyword, tags.heading], color: "var(--purple)" },
    { tag: [tags.typeName, tags.meta], color: "var(--teal)" },
    { tag: tags.string, color: "var(--green)" },
    { tag: [tags.number, tags.atom], color: "var(--orange)" },
    { tag: [CALL, tags.propertyName], color: "var(--blue)" },
    { tag: CONSTANT_KIND, class: "literal" },
  ]),
);

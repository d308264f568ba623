// What the page and the WebAssembly module say to each other. `module/src` has the same types in Rust.

export type Base64 = string;

export type Content = { text: string } | { bytes: Base64 };

export interface Sources {
  files: ({ path: string } & Content)[];
  /** As on the command line. */
  paths: string[];
}

export interface Place {
  path: string;
  /** In a sheet, the row. */
  line: number;
}

export interface Line {
  kind: "log" | "note" | "warning" | "error" | "pass" | "fail";
  text: string;
  place?: Place | null;
}

/** Both count from 1. A column counts characters, or in a sheet cells. */
export type Position = [line: number, column: number];

export interface Span {
  path: string;
  sheet: string | null;
  start: Position;
  end: Position;
}

export interface Problem {
  severity: "error" | "warning";
  code: string | null;
  message: string;
  help: string | null;
  span: Span | null;
  correction: [Span, string] | null;
}

export interface Instruction {
  offset: number;
  bytes: number[];
  text: string;
  place: Place | null;
  isLiteral: boolean;
}

export type Listing = (string | Instruction)[];

export interface Checked {
  problems: Problem[];
  keywords: string[];
  listing: Listing | null;
  hasMain: boolean;
  hasTests: boolean;
}

export interface Cursor {
  project: Sources;
  path: string;
  /** In bytes of UTF-8. */
  offset: number;
}

export interface Hover {
  code: string;
  notes: string[];
}

export interface Completion {
  label: string;
  detail: string;
}

export interface Sheet {
  name: string | null;
  cells: [row: number, column: number, text: string][];
}

export type Start = "main" | { exec: string } | { story: { language: string; remembers: boolean } };

export type Answer = "advance" | "undo" | { choose: number } | { type: string } | { language: string };

export type Said = { kind: "line"; speaker: string | null; text: string } | { kind: "answer"; text: string };

export type Waiting =
  | { kind: "line" }
  | { kind: "menu"; choices: { text: string; isDisabled: boolean }[] }
  | { kind: "input"; value: string; isNumber: boolean };

export interface Scene {
  transcript: Said[];
  waiting: Waiting | null;
  rows: Place[];
  canUndo: boolean;
  languages: string[];
  facts: [name: string, value: string][];
}

export interface Progress {
  seconds: number;
  isOver: boolean;
  status: number;
  scene: Scene | null;
}

export interface Requests {
  check: (project: Sources) => Checked;
  hover: (cursor: Cursor) => Hover | null;
  complete: (cursor: Cursor) => Completion[];
  format: (project: Sources) => Record<string, string>;
  decode: (bytes: Base64) => string;
  cells: (file: Sources["files"][number]) => Sheet[];
  build: (project: Sources) => Base64;
  test: (project: Sources) => { passed: number; failed: number };
  launch: (launch: { project: Sources; start: Start; save?: Base64 }) => Progress;
  reload: (project: Sources) => Progress;
  tick: (count: number) => Progress;
  answer: (answer: Answer) => Progress;
  save: (nothing: null) => Base64;
}

export type Verb = keyof Requests;
export type Argument<V extends Verb> = Parameters<Requests[V]>[0];
export type Reply<V extends Verb> = ReturnType<Requests[V]>;

export type Outcome<V extends Verb = Verb> = { reply: Reply<V> } | { failure: Line };

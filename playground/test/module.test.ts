// WebAssembly gives the output that the scripts in `tests/scripts` expect, with its 32-bit pointers and small stack.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { test } from "node:test";
import { readExamples } from "../scripts/examples";
import { isSheet, sourcesOf } from "../src/project";
import type { Argument, Line, Reply, Sources, Verb } from "../src/protocol";
import { Instance } from "../src/worker/instance";

const ROOT = resolve(import.meta.dirname, "../..");
const compile = (path: string): WebAssembly.Module => new WebAssembly.Module(readFileSync(join(ROOT, path)));

const lines: Line[] = [];
const instance = new Instance(compile("playground/dist/usc.wasm"), (line) => lines.push(line));

function ask<V extends Verb>(verb: V, argument: Argument<V>): Reply<V> {
  const outcome = instance.serve(verb, argument);
  if ("failure" in outcome) assert.fail([...lines.splice(0), outcome.failure].map((line) => line.text).join("\n"));
  return outcome.reply;
}

function takeLog(): string {
  const log = lines.splice(0).filter((line) => line.kind === "log");
  return log.map((line) => `${line.text}\n`).join("");
}

function filesUnder(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** As `tests/tests/scripts.rs` reads it. The dialect of its first line goes into a manifest. */
function readScript(path: string): { project: Sources; output: string; fails: boolean } {
  const isFile = statSync(path).isFile();
  const folder = isFile ? dirname(path) : path;
  const name = basename(folder);
  const paths = filesUnder(path);
  const code = paths.flatMap((file) => (file.endsWith(".uc") ? readFileSync(file, "utf8") : [])).join("\n");
  const files: Sources["files"] = paths.map((file) => ({
    path: `${name}/${relative(folder, file)}`,
    bytes: readFileSync(file).toString("base64"),
  }));
  const dialect = /^\/\/ usc run --dialect (\w+)/m.exec(code)?.[1];
  if (dialect) {
    const own = paths.includes(join(folder, "usc.toml")) ? readFileSync(join(folder, "usc.toml"), "utf8") : "";
    files.push({ path: `${name}/usc.toml`, text: `dialect = "${dialect}"\n${own}` });
  }
  const listed = paths.includes(join(folder, "expected.txt")) ? readFileSync(join(folder, "expected.txt"), "utf8") : "";
  const output = listed + [...code.matchAll(/\/\/ expect: (.*)/g)].map(([, text = ""]) => `${text}\n`).join("");
  return { project: { files, paths: [name] }, output: output.replaceAll("\r", ""), fails: code.includes("// error: ") };
}

const scripts = join(ROOT, "tests/scripts");
for (const group of readdirSync(scripts)) {
  for (const name of readdirSync(join(scripts, group))) {
    const path = join(scripts, group, name);
    if (existsSync(join(path, "errors.txt"))) continue;
    test(`${group}/${name}`, () => {
      const { project, output, fails } = readScript(path);
      let outcome = instance.serve("launch", { project, start: "main" });
      if ("reply" in outcome && !outcome.reply.isOver) outcome = instance.serve("tick", 7);
      if ("reply" in outcome && !outcome.reply.isOver) {
        ask("launch", { project, start: "main", save: ask("save", null) });
        outcome = instance.serve("tick", 1_000_000);
      }
      const log = takeLog();
      assert.equal("failure" in outcome, fails, JSON.stringify(outcome));
      assert.equal(log, output);
    });
  }
}

for (const example of readExamples()) {
  test(`the example "${example.title}" is formatted, and works`, () => {
    const project = sourcesOf(example);
    const { problems, hasTests } = ask("check", project);
    if (example.id === "traps") assert.ok(problems.some(({ code }) => code === "engine_trap"));
    else assert.deepEqual(problems, []);
    if (example.files.some(({ name }) => isSheet(name))) {
      ask("launch", { project, start: { story: { language: "", remembers: false } } });
      assert.equal(ask("tick", 600).scene?.waiting?.kind, "line");
    } else if (hasTests) {
      assert.deepEqual(ask("test", project), { passed: 2, failed: 0 });
    } else {
      assert.deepEqual(ask("format", project), {});
      ask("launch", { project, start: "main" });
      assert.ok(ask("tick", 3600).isOver);
      assert.notEqual(takeLog(), "");
    }
    takeLog();
  });
}

interface RuntimeOnly {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  start(): number;
  tick(milliseconds: number): number;
  save(): number;
  load(): number;
}

test("the runtime alone runs a package, collects in steps with no clock, and loads a save", () => {
  const demo = `class Demo extends Commandlet;
    event int Main(string Params) { Spawn(class'Litter'); return 0; }`;
  const litter = `class Litter extends Actor;
    var array<Demo> Kept;
    var int Ticks;
    event Tick(float Seconds) {
      local int I;
      Kept.Length = 0;
      for (I = 0; I < 50000; I++) Kept.AddItem(new class'Demo');
      \`log(++Ticks);
    }`;
  const files = Object.entries({ "Demo.uc": demo, "Litter.uc": litter }).map(([name, text]) => ({ name, text }));
  const built = Buffer.from(ask("build", sourcesOf({ title: "", files })), "base64");

  const log: string[] = [];
  let saved = Buffer.of();
  const bytes = (start: number, length: number): Uint8Array => new Uint8Array(game.memory.buffer, start, length);
  const give = (input: Buffer): void => bytes(game.reserve(input.length), input.length).set(input);
  const page = {
    log: (start: number, length: number) => log.push(Buffer.from(bytes(start, length)).toString()),
    store: (start: number, length: number) => (saved = Buffer.from(bytes(start, length))),
  };
  const module = compile("playground/test/built/runtime_only.wasm");
  const game = new WebAssembly.Instance(module, { page }).exports as unknown as RuntimeOnly;

  give(built);
  game.start();
  game.tick(16);
  game.save();
  for (let tick = 0; tick < 5; tick++) game.tick(16);
  give(saved);
  game.load();
  game.tick(16);
  assert.deepEqual(log, ["1", "2", "3", "4", "5", "6", "2"]);
});

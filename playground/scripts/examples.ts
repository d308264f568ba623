// Reads the examples that `examples/index.json` lists.

import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Example, type ProjectFile, isWorkbook, withPlainLineEnds } from "../src/project";

const FOLDER = resolve(import.meta.dirname, "../examples");

function readFile(path: string): ProjectFile {
  const name = basename(path);
  const content = readFileSync(resolve(FOLDER, path));
  if (isWorkbook(name)) return { name, bytes: content.toString("base64") };
  return { name, text: withPlainLineEnds(content.toString()) };
}

export function readExamples(): Example[] {
  type Listed = Omit<Example, "files"> & { files: string[] };
  const listed = JSON.parse(readFileSync(resolve(FOLDER, "index.json"), "utf8")) as Listed[];
  return listed.map((example) => ({ ...example, files: example.files.map(readFile) }));
}

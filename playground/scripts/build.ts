// Builds the page into `dist`. With `--quick`, its module is not optimised, and has the checks of a debug build.

import { build } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { readExamples } from "./examples";
import { buildModules } from "./modules";

const MOST_PLAYGROUND_BYTES = 3_000_000;
const MOST_RUNTIME_BYTES = 700_000;

function checkSize(what: string, path: string, mostBytes: number): void {
  const module = readFileSync(path);
  const compressed = gzipSync(module).length;
  console.log(`${what}: ${module.length} bytes, and ${compressed} with gzip`);
  if (compressed > mostBytes) throw new Error(`${what} may take ${mostBytes} bytes with gzip`);
}

process.chdir(resolve(import.meta.dirname, ".."));
const isQuick = process.argv.includes("--quick");
const modules = buildModules(isQuick ? "web-quick" : "web");
if (!isQuick) {
  checkSize("The playground's module", modules.playground, MOST_PLAYGROUND_BYTES);
  checkSize("The runtime alone", modules.runtimeOnly, MOST_RUNTIME_BYTES);
}

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/main.ts", "src/worker/worker.ts", "src/style.css", "src/index.html", "src/icon.svg"],
  entryNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy" },
  define: { EXAMPLES: JSON.stringify(readExamples()) },
  target: "es2022",
  bundle: true,
  minify: true,
  outdir: "dist",
});
copyFileSync(modules.playground, "dist/usc.wasm");

// The page has no use for it, but its test has.
mkdirSync("test/built", { recursive: true });
copyFileSync(modules.runtimeOnly, "test/built/runtime_only.wasm");

// Builds the WebAssembly modules.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "../..");
const TARGET = "wasm32-unknown-unknown";

export interface Modules {
  playground: string;
  /** The runtime and the standard library, as a game ships them. */
  runtimeOnly: string;
}

export function buildModules(profile: string): Modules {
  const build = ["build", "--locked", "-p", "usc-playground", "--lib", "--examples"];
  execFileSync("cargo", [...build, "--target", TARGET, "--profile", profile], { cwd: ROOT, stdio: "inherit" });
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: ROOT });
  const { target_directory } = JSON.parse(metadata.toString()) as { target_directory: string };
  const folder = resolve(target_directory, TARGET, profile);
  return {
    playground: resolve(folder, "usc_playground.wasm"),
    runtimeOnly: resolve(folder, "examples/runtime_only.wasm"),
  };
}

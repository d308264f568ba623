// Starts `usc lsp` for UnrealScript files, and starts it again when its settings change.

import * as path from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugging";
import { registerTestCommands } from "./tests";

let client: LanguageClient | undefined;

/** Restarts wait for one another, so that no two servers run. */
let lastRestart: Promise<void> = Promise.resolve();

function server(): Executable {
  const settings = workspace.getConfiguration("usc");
  const program = settings.get<string>("path", "usc");
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const isOnPath = path.basename(program) === program;
  return {
    command: isOnPath ? program : path.resolve(folder ?? "", program),
    args: ["lsp", ...settings.get<string[]>("arguments", [])],
    options: { cwd: folder ?? __dirname },
  };
}

async function start(): Promise<void> {
  const executable = server();
  client = new LanguageClient("usc", "usc", executable, {
    documentSelector: [{ scheme: "file", language: "unrealscript" }],
  });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot start "${executable.command} lsp". Install usc, or set usc.path.`);
  }
}

function restart(): Promise<void> {
  lastRestart = lastRestart.then(deactivate).then(start, start);
  return lastRestart;
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    ...registerDebugger(() => server().command),
    commands.registerCommand("usc.restart", restart),
    ...registerTestCommands(() => server().command),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => (change.affectsConfiguration("usc") ? restart() : undefined)),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

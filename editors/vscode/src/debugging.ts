// Starts `usc dap` for a launch, or connects to the game for an attach.

import { debug, DebugAdapterExecutable, DebugAdapterServer, type DebugConfiguration, type Disposable } from "vscode";

/** For F5 in a folder with no launch.json. */
const wholeFolder: DebugConfiguration = { type: "usc", request: "launch", name: "Run", paths: ["${workspaceFolder}"] };

export function registerDebugger(program: () => string): Disposable[] {
  return [
    debug.registerDebugConfigurationProvider("usc", {
      resolveDebugConfiguration: (folder, given) =>
        given.request ? { cwd: folder?.uri.fsPath, ...given } : { ...given, ...wholeFolder },
    }),
    debug.registerDebugAdapterDescriptorFactory("usc", {
      createDebugAdapterDescriptor: ({ configuration }) =>
        configuration.request === "attach"
          ? new DebugAdapterServer(Number(configuration.port), "127.0.0.1")
          : new DebugAdapterExecutable(program(), ["dap"]),
    }),
  ];
}

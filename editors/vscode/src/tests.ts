// The commands behind "Run" and "Debug", which the language server puts above each test.

import { commands, debug, type Disposable, ProcessExecution, Task, TaskScope, tasks, Uri, workspace } from "vscode";

/** What the server gives each lens. The keys are those of the debugger's `launch`. */
interface TestLaunch {
  paths: string[];
  /** `Class.Function`, or `Class` for all of its tests. */
  test: string;
  dialect?: string;
  define?: string[];
}

function testArguments({ paths, test, dialect, define = [] }: TestLaunch): string[] {
  const flags = [...(dialect ? [`--dialect=${dialect}`] : []), ...define.map((macro) => `--define=${macro}`)];
  return ["test", ...paths, "--exact", `--filter=${test}`, "--show-output", ...flags];
}

/** `program` gives the `usc` to start. */
export function registerTestCommands(program: () => string): Disposable[] {
  const folderOf = ({ paths }: TestLaunch) => workspace.getWorkspaceFolder(Uri.file(paths.at(-1) ?? ""));
  const run = (launch: TestLaunch) => {
    const execution = new ProcessExecution(program(), testArguments(launch));
    const scope = folderOf(launch) ?? TaskScope.Workspace;
    const task = new Task({ type: "process" }, scope, launch.test, "usc", execution);
    task.presentationOptions = { clear: true };
    return tasks.executeTask(task);
  };
  const startDebugger = (launch: TestLaunch) =>
    debug.startDebugging(folderOf(launch), { type: "usc", request: "launch", name: launch.test, ...launch });
  return [commands.registerCommand("usc.runTest", run), commands.registerCommand("usc.debugTest", startDebugger)];
}

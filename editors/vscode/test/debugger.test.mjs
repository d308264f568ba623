// Drives the `usc dap` that is on the PATH with the client that VS Code's own adapters are tested with.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const SCRIPT = `class Sums extends Commandlet;
var int Total;
function Add(int N)
{
    Total += N;
    \`log(Total);
}
event int Main(string Params)
{
    local Sums Nobody;
    Add(1);
    Add(2);
    Nobody.Add(3);
    return Total;
}`;
const threadId = 1;

function session(name, run) {
  test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "usc-"));
    const path = join(folder, "Sums.uc");
    writeFileSync(path, SCRIPT);
    const client = new DebugClient("usc", "dap", "usc");
    client.defaultTimeout = 60_000;
    await client.start();
    try {
      await run(client, path);
    } finally {
      await client.stop();
      rmSync(folder, { recursive: true });
    }
  });
}

/** Gives the frames of the stop that the request leads to. */
async function stopAfter(client, command, reason, line) {
  const [stack] = await Promise.all([client.assertStoppedLocation(reason, { line }), client.send(command, { threadId })]);
  return stack.body.stackFrames;
}

async function watch(client, expression) {
  const frameId = (await client.stackTraceRequest({ threadId })).body.stackFrames[0].id;
  return (await client.evaluateRequest({ expression, frameId, context: "watch" })).body.result;
}

session("a program runs to its end", async (client, path) => {
  const [exited] = await Promise.all([
    client.waitForEvent("exited"),
    client.waitForEvent("terminated"),
    client.assertOutput("stdout", "1\n3\n"),
    client.configurationSequence(),
    client.launch({ paths: [path] }),
  ]);
  assert.equal(exited.body.exitCode, 3);
});

session("a frame's first scope has its parameters and locals", async (client, path) => {
  await client.hitBreakpoint({ paths: [path] }, { path, line: 5 });
  const frames = await stopAfter(client, "next", "step", 6);
  assert.deepEqual(
    frames.map((frame) => frame.name),
    ["Sums.Add", "Sums.Main"],
  );
  const [{ variablesReference }] = (await client.scopesRequest({ frameId: frames[0].id })).body.scopes;
  const [{ name, value }] = (await client.variablesRequest({ variablesReference })).body.variables;
  assert.deepEqual([name, value], ["N", "1"]);
});

session("it goes back from Accessed None, and prints nothing twice", async (client, path) => {
  let printed = "";
  client.on("output", ({ body }) => (printed += body.category === "stdout" ? body.output : ""));
  await client.hitBreakpoint({ paths: [path] }, { path, line: 6 });
  await client.setExceptionBreakpointsRequest({ filters: ["accessedNone"] });
  await stopAfter(client, "continue", "breakpoint", 6);
  await stopAfter(client, "continue", "exception", 13);
  await stopAfter(client, "reverseContinue", "breakpoint", 6);
  assert.equal(await watch(client, "Total"), "3");
  await stopAfter(client, "stepBack", "step", 5);
  assert.equal(await watch(client, "Total"), "1");
  await client.setBreakpointsRequest({ source: { path }, breakpoints: [] });
  await stopAfter(client, "continue", "exception", 13);
  await Promise.all([client.waitForEvent("terminated"), client.continueRequest({ threadId })]);
  assert.equal(printed, "1\n3\n");
});

session("a launch that cannot start says why", async (client, path) => {
  await assert.rejects(client.launch({ paths: [path], test: "Sums.TestNothing" }), /test/);
});

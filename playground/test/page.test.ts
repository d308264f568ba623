// The page, as a visitor uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { PHONE, choose, drop, openSite, press, verdict, waitForText, write } from "./visit";

const site = await openSite();
after(() => site.close());

const program = (body: string): string =>
  `class Demo extends Commandlet;\nevent int Main(string Params)\n{\n${body}\nreturn 0;\n}\n`;
const MARKUP = "<img src=x onerror=alert(1)>";

async function run(page: Page): Promise<string[]> {
  await page.keyboard.press("Control+Enter");
  await waitForText(page, "#status", /Finished|Failed|passed/);
  // The status changes at once, and the log at the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator("#log > div").allTextContents();
}

test("it marks a literal's bytes, and a new constant kind works at once", () =>
  site.visit(async (page) => {
    const marked = await page.locator("#listing mark").allTextContents();
    assert.ok(marked.includes("2B 00 00 80 3F 00 00 00 40") && marked.includes("C0 FF 80 00 FF"), marked.join());
    assert.deepEqual(await run(page), ["(X=4,Y=6)", "(B=0,G=128,R=255,A=255)"]);

    await write(page, program("`log(grey(7).G);"));
    assert.equal(await verdict(page), "1 error");
    await page.getByRole("tab", { name: "usc.toml" }).click();
    const kind = '[[constant]]\nkeyword = "grey"\nopcode = 0xC5\ntype = "Color"\nfields = ["byte G"]';
    await write(page, kind.replace("opcode", "opcod"));
    assert.equal(await verdict(page), "1 error");
    await waitForText(page, "#problems", /usc\.toml:3.*opcod/);
    await write(page, kind);
    assert.equal(await verdict(page), "No problems");
    await waitForText(page, "#listing mark", "C5 07");
    assert.deepEqual(await run(page), ["7"]);
  }));

test("it marks errors as they are typed, completes names, and formats", () =>
  site.visit(async (page) => {
    await write(page, program('`log("😀é" $ Parms);'));
    assert.equal(await verdict(page), "1 error");
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "Parms");
    await page.locator("#problems button").click();
    await page.keyboard.press("Control+Shift+M");
    await page.getByRole("button", { name: /Use Params/ }).click();
    assert.equal(await verdict(page), "No problems");

    await write(page, program('`log("😀é" $ Params $ Cap);'));
    for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "End", "ArrowLeft", "ArrowLeft", "Control+Space"]) {
      await page.keyboard.press(key);
    }
    await waitForText(page, ".cm-completionLabel", "Caps");

    await write(page, program("`log(1+2);"));
    await press(page, "Format");
    await waitForText(page, ".cm-line", /^\treturn 0;$/);
  }));

test("an endless loop can be stopped, even one that floods the log", () =>
  site.visit(async (page) => {
    await write(page, program('`log("before");\nwhile (true) {}'));
    await press(page, "Run");
    await waitForText(page, "#log", "before");
    await press(page, "Stop");
    await waitForText(page, "#status", "Stopped");

    await write(page, program('while (true) `log("again");'));
    await press(page, "Run");
    await waitForText(page, "#dropped", "earlier lines");
    await page.keyboard.press("Control+.");
    await waitForText(page, "#status", "Stopped");

    await write(page, program(`\`log("${MARKUP}");`));
    assert.deepEqual(await run(page), [MARKUP]);
  }));

test("work survives a reload, and a link carries it without replacing any", () =>
  site.visit(async (page) => {
    await write(page, program('`log("shared 金");'));
    await press(page, "Share");
    const link = await page.locator("#link:visible").inputValue();
    await press(page, "Close");
    await write(page, program('`log("mine");'));
    await page.reload();
    await waitForText(page, ".cm-content", "mine");

    await page.goto("about:blank");
    await page.goto(link);
    await waitForText(page, ".cm-content", "shared 金");
    assert.deepEqual(await run(page), ["shared 金"]);
    await choose(page, "literals");
    await waitForText(page, ".cm-content", "mine");

    await page.goto(link.slice(0, -20));
    await waitForText(page, "#notice", "damaged");
    await waitForText(page, ".cm-content", "mine");
  }));

test("a running world takes edits, and can be saved and loaded", () =>
  site.visit(async (page) => {
    await choose(page, "states");
    const guard = (word: string): string =>
      `class Guard extends Actor;\nvar int N;\nfunction Hear(string Noise);\n` +
      `auto state Walking { Begin: while (true) { \`log("${word}" @ ++N); Sleep(0.2); } }`;
    await write(page, guard("old"));
    await press(page, "Run");
    await waitForText(page, "#log", "old 2");
    await write(page, guard("new"));
    await waitForText(page, "#log", "new");
    await press(page, "Save");
    await waitForText(page, "#notice", "Saved");
    await press(page, "Stop");
    await press(page, "Load");
    await waitForText(page, "#log", "new");
    assert.ok(Number((await page.locator("#log > div").first().textContent())?.slice(4)) > 3);
  }));

test("a dropped sheet is played by keyboard, and its cells are only text", () =>
  site.visit(async (page) => {
    // As Excel saves it in France.
    const rows = ["Speaker;Text;Choice;Goto", `Zoé;${MARKUP};;`, ";;Déjà vu;", ";Très bien, à côté.;Non merci;End"];
    await drop(page, "Café.csv", Buffer.from(rows.join("\r\n"), "latin1"));
    await page.locator("#prompt button:focus").waitFor();
    assert.deepEqual(await page.locator("#transcript p").allTextContents(), [`Zoé ${MARKUP}`]);
    await waitForText(page, "#cells td", MARKUP);
    assert.equal(await page.locator("main img").count(), 0);
    await verdict(page);
    await page.keyboard.press("Enter");
    await page.locator(".choice:focus").waitFor();
    assert.deepEqual(await page.locator("#cells .played th").allTextContents(), ["3", "4"]);
    await page.keyboard.press("2");
    await waitForText(page, "#transcript", "Très bien, à côté.");

    await page.locator("#cells td", { hasText: "Très bien" }).fill('Il dit "oui", enfin.');
    await waitForText(page, "#transcript", 'Il dit "oui", enfin.');
    await page.locator("#cells td", { hasText: "End" }).fill("Nowhere");
    assert.match(String(await verdict(page)), /1 error/);
    assert.equal(await page.locator("#cells .has-error").textContent(), "Nowhere");
    await press(page, "Back");
    await waitForText(page, ".choice", "Déjà vu");

    await drop(page, "Notes.pdf", Buffer.of());
    await waitForText(page, "#notice", "expected a sheet");
    await drop(
      page,
      "Stall.xlsx",
      readFileSync(resolve(import.meta.dirname, "../../examples/ferry/Ferry/Story/Stall.xlsx")),
    );
    await waitForText(page, "#cells h3", "Stall");
  }));

test("a story takes a typed answer and another language", () =>
  site.visit(async (page) => {
    await choose(page, "ferry");
    await press(page, "Play");
    await press(page, "Continue");
    await page.getByLabel("Your answer").fill("Odo");
    await page.keyboard.press("Enter");
    await waitForText(page, "#transcript", "Three coins, Odo");
    await page.getByLabel("Language").selectOption("fr");
    await waitForText(page, "#transcript", "Trois pièces, Odo");
  }));

test("on a phone, each pane fits the screen, and tests run", () =>
  site.visit(async (page) => {
    for (const pane of ["Bytecode", "Output", "Code"]) {
      await page.getByRole("navigation").getByRole("button", { name: pane, exact: true }).tap();
      assert.equal(
        (await page.getByRole("region", { name: pane, exact: true }).boundingBox())?.width,
        PHONE.viewport.width,
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    }
    await choose(page, "tests");
    await page.getByRole("button", { name: "Test", exact: true }).tap();
    await waitForText(page, "#status", "2 passed, 0 failed");
  }, PHONE));

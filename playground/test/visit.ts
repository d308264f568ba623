// Serves `dist`, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, delimiter, extname, join, resolve } from "node:path";
import { type BrowserContextOptions, type Page, chromium } from "playwright-core";

const DIST = resolve(import.meta.dirname, "../dist");
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The module may be unoptimised, on a slow machine. */
const PATIENCE_MS = 120_000;

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true };

function findChromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("put `chromium` on PATH, or set CHROMIUM");
}

export interface Site {
  /** Has a new visitor use the page. It fails if the page throws, or asks another server for anything. */
  visit(use: (page: Page) => Promise<void>, options?: BrowserContextOptions): Promise<void>;
  close(): Promise<void>;
}

export async function openSite(): Promise<Site> {
  const server = createServer((request, response) => {
    const file = join(DIST, basename(request.url ?? ""));
    if (!existsSync(file) || !extname(file)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Not at the root, as on many hosts.
  const folder = `http://127.0.0.1:${(server.address() as AddressInfo).port}/usc/`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });

  return {
    async visit(use, options = DESKTOP) {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(PATIENCE_MS);
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => request.url().startsWith(folder) || faults.push(request.url()));
      try {
        const page = await context.newPage();
        await page.goto(`${folder}index.html`);
        await verdict(page);
        await use(page);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** What the compiler says, once it has caught up with the edits. */
export async function verdict(page: Page): Promise<string | null> {
  return page.locator('#verdict[aria-busy="false"]').textContent();
}

export async function waitForText(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function choose(page: Page, example: string): Promise<void> {
  await page.getByLabel("Project", { exact: true }).selectOption(example);
  await verdict(page);
}

/** Replaces the text of the open file. */
export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function drop(page: Page, name: string, content: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...content] },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

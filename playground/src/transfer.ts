// Files on their way from and to the visitor's disk.

import { fromBase64, toBase64 } from "./base64";
import { type ProjectFile, isSheet, refusalOf, withPlainLineEnds } from "./project";
import type { Client } from "./worker/client";
import { element } from "./views/dom";

/** All files are stored and compiled again after each edit. */
const MOST_BYTES = 8 << 20;

export async function readFile(file: File, compiler: Client): Promise<ProjectFile> {
  const { name } = file;
  const refusal =
    file.size > MOST_BYTES ? `${name}: the playground takes ${MOST_BYTES >> 20} MiB at most` : refusalOf(name);
  if (refusal) throw new Error(refusal);
  const bytes = toBase64(new Uint8Array(await file.arrayBuffer()));
  return isSheet(name) ? { name, bytes } : { name, text: withPlainLineEnds(await compiler.ask("decode", bytes)) };
}

export function download(file: ProjectFile): void {
  // Without a byte order mark, Excel reads CSV in the country's code page.
  const content = "bytes" in file ? fromBase64(file.bytes) : (isSheet(file.name) ? "\uFEFF" : "") + file.text;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onDrop(take: (files: File[]) => void): void {
  const listen = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      act(event);
    };
    // Before the editor, which would paste a file's text.
    addEventListener(type, listener, { capture: true });
  };
  const show = (isOver: boolean): void => void document.body.classList.toggle("dropping", isOver);
  listen("dragover", () => show(true));
  listen("dragleave", () => show(false));
  listen("drop", (event) => {
    show(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
}

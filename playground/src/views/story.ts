// A story as its reader sees it: what was said so far, and what waits for an answer.

import type { Answer, Said, Scene, Waiting } from "../protocol";
import { box, button, byId, element } from "./dom";

const SPEAKER_COLOURS = ["blue", "orange", "purple", "green", "teal"];

export class Story {
  readonly #languages = byId("language", HTMLSelectElement);
  /** The scene as JSON. Most ticks change nothing. */
  #shown = "";
  #wantsFocus = false;

  constructor(
    private readonly answer: (answer: Answer) => void,
    private readonly restart: () => void,
  ) {
    button("back").onclick = () => answer("undo");
    this.#languages.onchange = () => answer({ language: this.language });
    box("prompt").onkeydown = ({ key, target }) => {
      if (/^[1-9]$/.test(key) && !(target instanceof HTMLInputElement)) {
        box("prompt").querySelectorAll<HTMLElement>(".choice")[Number(key) - 1]?.click();
      }
    };
  }

  get language(): string {
    return this.#languages.value;
  }

  /** The next prompt gets the focus, so that Enter reads on. */
  takeFocus(): void {
    this.#wantsFocus = true;
  }

  show(scene: Scene | null, isOver: boolean): void {
    const json = JSON.stringify([scene, isOver]);
    if (json === this.#shown) return;
    this.#shown = json;
    document.body.classList.toggle("telling", scene !== null);
    if (scene === null) return;

    const speakers = [...new Set(scene.transcript.flatMap((said) => (said.kind === "line" && said.speaker) || []))];
    showTranscript(scene.transcript.map((said) => paragraph(said, speakers)));
    this.#showPrompt(scene.waiting, isOver);
    this.#showLanguages(scene.languages);
    button("back").disabled = !scene.canUndo;
    box("facts").replaceChildren(
      ...scene.facts.map(([name, value]) => element("li", {}, name, element("b", {}, value))),
    );
    box("page").scrollTop = box("page").scrollHeight;
  }

  #showPrompt(waiting: Waiting | null, isOver: boolean): void {
    const prompt = box("prompt");
    this.#wantsFocus ||= prompt.contains(document.activeElement);
    const again = element("button", { onclick: this.restart }, "Play again");
    const ending = isOver ? [element("p", { className: "end" }, "The end"), again] : [];
    prompt.replaceChildren(...(waiting ? this.#controls(waiting) : ending));
    const first = prompt.querySelector<HTMLElement>("input, button:enabled");
    if (first && this.#wantsFocus) {
      this.#wantsFocus = false;
      first.focus();
    }
  }

  #controls(waiting: Waiting): HTMLElement[] {
    switch (waiting.kind) {
      case "line":
        return [element("button", { onclick: () => this.answer("advance") }, "Continue")];
      case "menu":
        return waiting.choices.map(({ text, isDisabled }, choose) => {
          const onclick = (): void => this.answer({ choose });
          return element("button", { className: "choice", disabled: isDisabled, dir: "auto", onclick }, text);
        });
      case "input": {
        const inputMode = waiting.isNumber ? "decimal" : "text";
        const input = element("input", { placeholder: waiting.value, inputMode, ariaLabel: "Your answer" });
        const onsubmit = (event: Event): void => {
          event.preventDefault();
          this.answer({ type: input.value });
        };
        return [element("form", { onsubmit }, input, element("button", {}, "Answer"))];
      }
    }
  }

  #showLanguages(codes: string[]): void {
    const chosen = this.language;
    const options = ["", ...codes].map((code) => new Option(code || "Original", code, false, code === chosen));
    this.#languages.replaceChildren(...options);
    this.#languages.hidden = codes.length === 0;
  }
}

/** Keeps the paragraphs that are there already, so that a screen reader speaks only the new ones. */
function showTranscript(paragraphs: HTMLElement[]): void {
  const transcript = box("transcript");
  const old = [...transcript.children];
  let same = 0;
  while (old[same]?.isEqualNode(paragraphs[same] ?? null)) same++;
  for (const stale of old.slice(same)) stale.remove();
  transcript.append(...paragraphs.slice(same));
}

function paragraph(said: Said, speakers: string[]): HTMLElement {
  if (said.kind === "answer") return element("p", { className: "answer", dir: "auto" }, said.text);
  if (said.speaker === null) return element("p", { className: "narration", dir: "auto" }, said.text);
  const speaker = element("b", {}, said.speaker);
  speaker.style.color = `var(--${SPEAKER_COLOURS[speakers.indexOf(said.speaker) % SPEAKER_COLOURS.length] ?? ""})`;
  return element("p", { dir: "auto" }, speaker, " ", said.text);
}

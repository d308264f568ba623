// The list of errors and warnings under the editor.

import { isSheet } from "../project";
import type { Problem, Span } from "../protocol";
import { box, element, withCode } from "./dom";
import { columnName } from "./sheet";

const MOST_SHOWN = 100;

export const shortPath = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function placeOf({ path, sheet, start: [line, column] }: Span): string {
  if (!isSheet(path)) return `${shortPath(path)}:${line}`;
  return `${shortPath(path)} ${sheet === null ? "" : `${sheet}!`}${columnName(column)}${line}`;
}

export function showProblems(problems: Problem[], goTo: (span: Span) => void): void {
  const rows = problems.slice(0, MOST_SHOWN).map(({ severity, code, message, help, span }) => {
    const place = span ? [element("span", { className: "place" }, placeOf(span))] : [];
    const text = withCode(help ? `${message}; ${help}` : message);
    const row = element(
      "button",
      { title: code ?? "" },
      element("b", { className: severity }, severity),
      ...place,
      ...text,
    );
    if (span) row.onclick = () => goTo(span);
    return element("li", {}, row);
  });
  box("problems").replaceChildren(...rows);

  const counts = ["error", "warning"].flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return count === 0 ? [] : `${count} ${severity}${count === 1 ? "" : "s"}`;
  });
  const verdict = counts.join(", ") || "No problems";
  // A screen reader speaks each change.
  if (box("verdict").textContent !== verdict) box("verdict").textContent = verdict;
}

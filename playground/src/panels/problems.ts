import type { Answer } from "chamfer";
import type { Place, Problem } from "../compiler/problems";
import type { Editors } from "../editor/editors";
import { button, byId, element, withCode } from "../page/dom";
import { counted } from "../page/text";

const verdict = byId("verdict", HTMLElement);
const list = byId("problems", HTMLElement);

export function clearProblems(): void {
  verdict.textContent = "Checking…";
  verdict.className = "hint";
  list.replaceChildren();
}

export function showProblems(answer: Answer, problems: Problem[], editors: Editors): void {
  const summary = answer.error ?? summaryOf(answer, problems.length);
  // A screen reader speaks each change, so make none that is not news.
  if (verdict.textContent !== summary) verdict.textContent = summary;
  verdict.className = !answer.ok ? "error" : problems.length > 0 ? "warning" : "good";
  list.replaceChildren(...problems.map((problem) => itemFor(problem, editors)));
}

function summaryOf({ diagnostics }: Answer, listed: number): string {
  const counts = ["error", "warning"].flatMap((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    return count > 0 ? [counted(count, kind)] : [];
  });
  if (listed < diagnostics.length) counts.push(`of which ${listed} are listed`);
  return counts.join(", ") || "No problems";
}

function itemFor(problem: Problem, editors: Editors): HTMLElement {
  const link = (place: Place & { line: number; message: string }, className: string) =>
    element(
      "button",
      { type: "button", className, onclick: () => editors.jumpTo(place) },
      ...withCode(place.message),
      " ",
      element("span", { className: "where" }, `${place.stage}:${place.line}`),
    );

  const fix = button("Fix", () => editors.fix(problem), "fix");
  fix.ariaLabel = `Fix: ${problem.message}`;
  return element(
    "li",
    {},
    element("span", { className: `severity ${problem.severity}`, title: problem.code }, problem.severity),
    element(
      "div",
      {},
      link(problem, "jump"),
      ...problem.related.map((place) => link(place, "jump note")),
      ...problem.notes.map((note) => element("p", { className: "note" }, ...withCode(note))),
    ),
    ...(problem.fix.length > 0 ? [fix] : []),
  );
}

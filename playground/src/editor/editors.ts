import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Stage } from "chamfer";
import type { Place, Problem } from "../compiler/problems";
import { byId, element, withCode } from "../page/dom";
import { Tabs } from "../page/tabs";
import { ALL_STAGES, byStage, STAGES } from "../sketch/stages";
import { editing } from "./editing";
import { codeExtensions, mountView } from "./view";

/** Each stage's editor, with the problems marked in it. */
export class Editors {
  readonly #views = byStage(mountView);
  readonly #tabs = new Tabs("stage-tabs");
  readonly #onEdit: (stage: Stage, text: string) => void;
  /** Emptied by each edit, which leaves their places out of date. */
  #problems: Problem[] = [];

  constructor(onEdit: (stage: Stage, text: string) => void) {
    this.#onEdit = onEdit;
  }

  open(texts: Record<Stage, string>): void {
    this.#problems = [];
    for (const stage of ALL_STAGES) {
      const view = this.#views[stage];
      view.setState(this.#stateFor(stage, texts[stage]));
      view.scrollDOM.scrollTop = 0;
    }
    this.#tabs.select(texts.fragment === "" && texts.compute !== "" ? "compute" : "fragment");
  }

  /** Shows the tabs of just these stages. */
  offer(stages: Stage[]): void {
    for (const stage of ALL_STAGES) {
      const tab = byId(`${stage}-tab`, HTMLElement);
      tab.hidden = !stages.includes(stage);
      if (tab.hidden && tab.ariaSelected === "true") this.#tabs.select("fragment");
    }
  }

  mark(problems: Problem[]): void {
    this.#problems = problems;
    for (const stage of ALL_STAGES) {
      const view = this.#views[stage];
      const own = problems.filter((problem) => problem.stage === stage);
      view.dispatch(
        setDiagnostics(
          view.state,
          own.map((problem) => this.#underline(problem)),
        ),
      );
      byId(`${stage}-tab`, HTMLElement).classList.toggle(
        "wrong",
        own.some(({ severity }) => severity === "error"),
      );
    }
  }

  jumpTo({ stage, from }: Place): void {
    const view = this.#views[stage];
    const anchor = Math.min(from, view.state.doc.length);
    this.#tabs.select(stage);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
    view.focus();
  }

  fix(problem: Problem): void {
    if (!this.#problems.includes(problem)) return;
    this.jumpTo(problem);
    for (const stage of ALL_STAGES) {
      const changes = problem.fix.filter((edit) => edit.stage === stage);
      this.#views[stage].dispatch({ changes, annotations: isolateHistory.of("full") });
    }
  }

  #stateFor(stage: Stage, doc: string): EditorState {
    const problemKeys = keymap.of([
      { key: "F8", run: () => this.#step(stage, 1), shift: () => this.#step(stage, -1) },
      { key: "Mod-.", run: () => this.#fixNearCursor(stage) },
      { mac: "Ctrl-.", run: () => this.#fixNearCursor(stage) },
    ]);
    const reportEdits = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      this.#problems = [];
      this.#onEdit(stage, state.doc.toString());
    });
    const { label, whenEmpty } = STAGES[stage];
    return EditorState.create({
      doc,
      extensions: [codeExtensions(`${label} shader`), placeholder(whenEmpty), problemKeys, editing, reportEdits],
    });
  }

  #underline(problem: Problem): Diagnostic {
    const { from, to, severity, message, notes, fix } = problem;
    const actions = fix.length > 0 ? [{ name: "Fix", apply: () => this.fix(problem) }] : [];
    const renderMessage = () => element("span", {}, ...withCode([message, ...notes].join("\n")));
    return { from, to, severity, message, renderMessage, actions };
  }

  #cursor(stage: Stage): Place {
    const { from, to } = this.#views[stage].state.selection.main;
    return { stage, from, to };
  }

  #step(stage: Stage, direction: 1 | -1): boolean {
    const order = (a: Place, b: Place) =>
      direction * (ALL_STAGES.indexOf(a.stage) - ALL_STAGES.indexOf(b.stage) || a.from - b.from);
    const inOrder = this.#problems.toSorted(order);
    const next = inOrder.find((problem) => order(problem, this.#cursor(stage)) > 0) ?? inOrder[0];
    if (next) this.jumpTo(next);
    return true;
  }

  #fixNearCursor(stage: Stage): boolean {
    const { from } = this.#cursor(stage);
    const distance = (problem: Problem) => Math.max(problem.from - from, from - problem.to, 0);
    const [nearest] = this.#problems
      .filter((problem) => problem.stage === stage && problem.fix.length > 0)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) this.fix(nearest);
    return true;
  }
}

import { standardKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Answer, Request, Stage } from "chamfer";
import { Compiler } from "../compiler/compiler";
import { TARGETS, type Output } from "../compiler/targets";
import { codeExtensions, mountView } from "../editor/view";
import { fromBase64 } from "../page/base64";
import { byId, element, menu } from "../page/dom";
import { copy } from "../page/notice";
import type { Sketch } from "../sketch/sketch";
import { ALL_STAGES, STAGES } from "../sketch/stages";

type Settings = Pick<Sketch, "target" | "optimize">;

/** Any target's code. It has its own worker, so that loading or running a translator never delays a check. */
export class OutputPanel {
  readonly #compiler = new Compiler();
  readonly #panel = byId("output", HTMLElement);
  readonly #note = byId("output-note", HTMLElement);
  readonly #stage = byId("output-stage", HTMLSelectElement);
  readonly #optimize = byId("optimize", HTMLInputElement);
  readonly #copy = byId("copy", HTMLButtonElement);
  readonly #download = byId("download", HTMLButtonElement);
  readonly #view = mountView("output-code");
  readonly #target: HTMLSelectElement;
  #shown: { output: Output; code: Answer["code"]; binary: Answer["code"] } | undefined;

  constructor(onChange: (settings: Partial<Settings>) => void) {
    const readOnly = [EditorState.readOnly.of(true), keymap.of([...standardKeymap, ...searchKeymap])];
    this.#view.setState(EditorState.create({ extensions: [codeExtensions("Output code"), readOnly] }));
    this.#target = menu("target", TARGETS, (target) => onChange({ target }));
    this.#optimize.addEventListener("change", () => onChange({ optimize: this.#optimize.checked }));
    this.#stage.addEventListener("change", () => this.#showCode());
    this.#copy.addEventListener("click", () => void copy(this.#view.state.doc.toString(), "Output"));
    this.#download.addEventListener("click", () => this.#save());
  }

  /** Does no work while the panel is hidden. */
  async translate(check: Request, { target, optimize }: Settings): Promise<void> {
    if (this.#panel.hidden) return;
    const output: Output = TARGETS[target];
    this.#target.value = target;
    this.#optimize.disabled = output.refusesOptimize ?? false;
    this.#optimize.checked = optimize && !output.refusesOptimize;
    this.#offerStages("source" in check ? [check.stage] : ALL_STAGES.filter((stage) => stage in check));
    this.#panel.ariaBusy = "true";
    if (output !== this.#shown?.output) this.#clear("Translating…");

    const request = { ...check, ...output.request, optimize: this.#optimize.checked };
    const answer = await this.#compiler.compile(request);
    if (!answer) return;
    const binary = output.binary && (await this.#compiler.compile({ ...request, to: output.binary }));
    if (output.binary && !binary) return;

    this.#panel.ariaBusy = "false";
    this.#shown = { output, code: answer.code, binary: binary?.code };
    this.#note.textContent = answer.ok ? "" : `No ${output.label} output: ${reasonOf(answer)}`;
    this.#showCode();
  }

  #offerStages(stages: Stage[]): void {
    const chosen = this.#stage.value;
    const optionFor = (stage: Stage) => new Option(STAGES[stage].label, stage, false, stage === chosen);
    this.#stage.replaceChildren(...stages.map(optionFor));
    this.#stage.disabled = stages.length < 2;
  }

  #clear(note: string): void {
    this.#shown = undefined;
    this.#note.textContent = note;
    this.#showCode();
  }

  #showCode(): void {
    const insert = this.#shown?.code?.[this.#stage.value as Stage] ?? "";
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
    this.#copy.disabled = this.#download.disabled = insert === "";
    this.#download.textContent = this.#shown?.binary ? "Download binary" : "Download";
  }

  #save(): void {
    if (!this.#shown) return;
    const { output, binary } = this.#shown;
    const stage = this.#stage.value as Stage;
    const base64 = binary?.[stage];
    download(`${stage}.${output.extension}`, base64 ? fromBase64(base64) : this.#view.state.doc.toString());
  }
}

export function reasonOf({ error, diagnostics }: Answer): string {
  const first = diagnostics.find(({ severity }) => severity === "error");
  return first ? `${first.message} (${first.stage}:${first.line})` : (error ?? "");
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

import type { Answer } from "chamfer";
import { Compiler } from "./compiler/compiler";
import { problemsOf } from "./compiler/problems";
import { looksLikeShadertoy, requestFor } from "./compiler/request";
import { Editors } from "./editor/editors";
import { byId, menu } from "./page/dom";
import { copy, notify } from "./page/notice";
import { Tabs } from "./page/tabs";
import { messageOf } from "./page/text";
import { startTheme } from "./page/theme";
import { OutputPanel } from "./panels/output";
import { clearProblems, showProblems } from "./panels/problems";
import { showReflection } from "./panels/reflection";
import { UniformsPanel } from "./panels/uniforms";
import { MESHES } from "./picture/meshes";
import { Picture } from "./picture/picture";
import type { Translation } from "./picture/program";
import { encodeLink } from "./sketch/link";
import { OpenMenu } from "./sketch/open-menu";
import { PRESETS, type Sketch } from "./sketch/sketch";
import { Workspace, type Entry } from "./sketch/workspace";

/** Long enough that a word being typed is not called a mistake. */
const TYPING_PAUSE_MS = 150;

startTheme();

const workspace = new Workspace({ opened, becameDraft: (entry) => openMenu.show(entry) });
const checker = new Compiler();
const source = byId("source", HTMLElement);
const useShadertoy = byId("use-shadertoy", HTMLElement);
const picture = new Picture(() => workspace.sketch);
const editors = new Editors((stage, text) => change({ [stage]: text }, TYPING_PAUSE_MS));
const openMenu = new OpenMenu((entry) => workspace.open(entry));
const presetMenu = menu("preset", PRESETS, (preset) => change({ preset }));
const meshMenu = menu("mesh", MESHES, (mesh) => change({ mesh }));
const uniforms = new UniformsPanel({
  values: () => workspace.sketch.values,
  set: (values) => {
    workspace.change({ values });
    picture.redraw();
  },
});
const output = new OutputPanel((settings) => {
  workspace.change(settings);
  translate();
});
let checkTimer: number | undefined;

new Tabs("detail-tabs", translate);
byId("share", HTMLElement).addEventListener("click", () => void share());
useShadertoy.addEventListener("click", () => {
  change({ preset: "shadertoy" });
  presetMenu.focus();
});
void workspace.openAddress();

function opened(entry: Entry): void {
  openMenu.show(entry);
  editors.open(entry.sketch);
  clearProblems();
  picture.clear();
  uniforms.clear();
  showReflection(undefined);
  refresh(0);
}

function change(changes: Partial<Sketch>, delay = 0): void {
  workspace.change(changes);
  refresh(delay);
}

function refresh(delay: number): void {
  const { fragment, preset, mesh } = workspace.sketch;
  const hasVertexStage = preset !== "shadertoy";
  presetMenu.value = preset;
  meshMenu.value = hasVertexStage ? mesh : "quad";
  meshMenu.disabled = !hasVertexStage;
  editors.offerVertex(hasVertexStage);
  useShadertoy.hidden = preset === "shadertoy" || !looksLikeShadertoy(fragment);

  source.ariaBusy = "true";
  checker.cancel();
  clearTimeout(checkTimer);
  checkTimer = window.setTimeout(() => {
    void check();
    translate();
  }, delay);
}

async function check(): Promise<void> {
  const { sketch } = workspace;
  const answer = await checker.compile({ ...requestFor(sketch, picture.extensions), to: "essl" });
  if (!answer) return;

  const problems = problemsOf(answer, sketch);
  editors.mark(problems);
  showProblems(answer, problems, editors);
  const translation = translationOf(answer);
  picture.show(translation);
  if (translation) {
    uniforms.show(translation.reflection);
    showReflection(translation.reflection);
  }
  source.ariaBusy = "false";
}

function translationOf({ code, reflection, renamed = {} }: Answer): Translation | undefined {
  if (!code?.fragment || !reflection) return undefined;
  return { vertex: code.vertex, fragment: code.fragment, reflection, renamed };
}

function translate(): void {
  void output.translate(requestFor(workspace.sketch, picture.extensions), workspace.sketch);
}

async function share(): Promise<void> {
  try {
    await copy(new URL(await encodeLink(workspace.sketch), location.href).href, "Link");
  } catch (error) {
    notify(`This shader does not fit in a link: ${messageOf(error)}.`);
  }
}

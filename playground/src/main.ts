import type { Answer, Request } from "chamfer";
import { Compiler } from "./compiler/compiler";
import { problemsOf } from "./compiler/problems";
import { requestFor, suggestedPreset } from "./compiler/request";
import { Editors } from "./editor/editors";
import { byId, menu } from "./page/dom";
import { copy, notify } from "./page/notice";
import { Tabs } from "./page/tabs";
import { messageOf } from "./page/text";
import { startTheme } from "./page/theme";
import { OutputPanel, reasonOf } from "./panels/output";
import { clearProblems, showProblems } from "./panels/problems";
import { showReflection } from "./panels/reflection";
import { UniformsPanel } from "./panels/uniforms";
import { MESHES } from "./picture/meshes";
import { Picture } from "./picture/picture";
import type { Translation } from "./picture/program";
import { encodeLink } from "./sketch/link";
import { OpenMenu } from "./sketch/open-menu";
import { isNative, PRESETS, stagesUnder, type Sketch } from "./sketch/sketch";
import { Workspace, type Entry } from "./sketch/workspace";

/** Long enough that a word being typed is not called a mistake. */
const TYPING_PAUSE_MS = 150;

startTheme();

const workspace = new Workspace({ opened, becameDraft: (entry) => openMenu.show(entry) });
const checker = new Compiler();
const source = byId("source", HTMLElement);
const usePreset = byId("use-preset", HTMLElement);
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
usePreset.addEventListener("click", () => {
  change({ preset: suggestedPreset(workspace.sketch) ?? workspace.sketch.preset });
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
  const { preset, mesh } = workspace.sketch;
  const hasVertexStage = preset !== "shadertoy";
  presetMenu.value = preset;
  meshMenu.value = hasVertexStage ? mesh : "quad";
  meshMenu.disabled = !hasVertexStage;
  editors.offer(stagesUnder(preset));
  const suggested = suggestedPreset(workspace.sketch);
  usePreset.hidden = !suggested;
  if (suggested) usePreset.textContent = `Use the ${PRESETS[suggested].label} preset`;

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
  const request = requestFor(sketch, picture.extensions);
  const answer = await checker.compile(isNative(sketch.preset) ? request : { ...request, to: "essl" });
  if (!answer) return;

  const problems = problemsOf(answer, sketch);
  editors.mark(problems);
  showProblems(answer, problems, editors);
  if (answer.reflection) showReflection(answer.reflection);
  if (!isNative(sketch.preset) || !answer.ok) draw(translationOf(answer));
  else if ("fragment" in request) await drawInWebGl(request);
  else draw(undefined, "With no fragment shader, there is nothing to draw.");
}

/** An OpenGL program is drawn if ESSL 3.00 can hold it. */
async function drawInWebGl(request: Request): Promise<void> {
  const ported = await checker.compile({ ...request, to: "essl300" });
  if (ported) draw(translationOf(ported), `WebGL cannot draw this program: ${reasonOf(ported)}.`);
}

function draw(translation: Translation | undefined, excuse?: string): void {
  picture.show(translation, excuse);
  if (translation) uniforms.show(translation.reflection);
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

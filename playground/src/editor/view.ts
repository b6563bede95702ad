import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { highlightSpecialChars, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId } from "../page/dom";
import { glsl } from "./glsl";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: [tags.number, tags.atom], color: "var(--number)" },
  { tag: tags.function(tags.variableName), color: "var(--function)" },
]);

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

/** The colours are the page's variables, so this serves both themes. */
const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 14px" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--faint)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-lintRange-error": underline("--error"),
  ".cm-lintRange-warning": underline("--warning"),
  ".cm-tooltip, .cm-panels": { background: "var(--raised)", color: "var(--text)", borderColor: "var(--line)" },
  ".cm-tooltip": { maxWidth: "min(34rem, 90vw)" },
  ".cm-diagnostic code": { fontFamily: "var(--mono)", color: "var(--number)" },
  ".cm-diagnostic": { padding: "6px 10px" },
  ".cm-diagnosticAction, .cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-textfield, .cm-button": {
    fontSize: "100%",
    borderRadius: "4px",
    background: "var(--panel)",
    color: "var(--text)",
    borderColor: "var(--edge)",
  },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
  ".cm-searchMatch": { background: "var(--faint)", outline: "1px solid var(--focus)" },
  ".cm-searchMatch-selected": { background: "var(--line)" },
});

export function codeExtensions(label: string) {
  return [
    glsl,
    syntaxHighlighting(colours),
    theme,
    lineNumbers(),
    EditorView.lineWrapping,
    highlightSpecialChars(),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** In a shadow root CodeMirror adopts its style sheet, so the page's policy need not allow inline styles. */
export function mountView(id: string): EditorView {
  const root = byId(id, HTMLElement).attachShadow({ mode: "open" });
  return new EditorView({ parent: root, root });
}

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap } from "@codemirror/view";
import { glslCompletions } from "./glsl";

/** CodeMirror ends a timed spell of tab focus mode at the first other key. */
const UNTIL_ANOTHER_KEY_MS = Number.MAX_SAFE_INTEGER;

/** Tab indents only once the user has typed or clicked here, so that tabbing through the page changes nothing. */
const tabPassesThrough = EditorView.domEventObservers({
  focus: (event, view) => {
    if (event.relatedTarget) view.setTabFocusMode(UNTIL_ANOTHER_KEY_MS);
  },
  click: (_, view) => view.setTabFocusMode(false),
});

/** Left to do this itself, Chromium copies the old text's colour to an inline style, against the page's policy. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) => {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || from === to) return false;
    const typed = () =>
      view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const isHandled = view.state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, typed));
    if (!isHandled) view.dispatch(typed());
    return true;
  },
});

export const editing = [
  history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLine(),
  autocompletion({ override: glslCompletions, icons: false }),
  tabPassesThrough,
  typeOverSelection,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
];

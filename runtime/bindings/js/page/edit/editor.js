// The Lua editor. Each script keeps its own cursor and undo history while another is shown.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @typedef {{ line: number, message: string }} Fault its line is 0 if it has none */

/**
 * @param {HTMLElement} parent
 * @param {import("@codemirror/autocomplete").CompletionSource} complete
 * @param {(text: string) => void} onEdit
 */
export function createEditor(parent, complete, onEdit) {
  // Tab is left to the browser, so that the keyboard can leave the editor.
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    indentOnInput(),
    bracketMatching(),
    highlightActiveLine(),
    StreamLanguage.define(lua),
    syntaxHighlighting(classHighlighter),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": "The camera's Lua script" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && !isShowing) {
        onEdit(update.state.doc.toString());
      }
    }),
  ];
  const view = new EditorView({ parent });
  /** @type {Map<string, EditorState>} */
  const states = new Map();
  let shown = "";
  let marked = "";
  let isShowing = false;

  return {
    /** @param {string} key names the script @param {string} text */
    show(key, text) {
      if (key !== shown) {
        states.set(shown, view.state);
        view.setState(states.get(key) ?? EditorState.create({ doc: text, extensions }));
        view.scrollDOM.scrollTop = 0;
        shown = key;
        marked = "";
      }
      if (!view.state.toText(text).eq(view.state.doc)) {
        isShowing = true;
        view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
        isShowing = false;
      }
    },

    /** @param {Fault | null} fault */
    mark(fault) {
      const { doc } = view.state;
      const { from, to } = doc.line(Math.min(fault?.line || 1, doc.lines));
      const mark = JSON.stringify(fault && [fault, from, to]);
      if (mark !== marked) {
        marked = mark;
        const severity = /** @type {const} */ ("error");
        const diagnostics = fault?.line ? [{ from, to, severity, message: fault.message }] : [];
        // The message takes its room from the foot of the editor, where the cursor may be.
        view.dispatch(setDiagnostics(view.state, diagnostics), { scrollIntoView: fault !== null && view.hasFocus });
      }
    },
  };
}

// The code editor. It is a script of its own, which the page loads only when it is opened.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { CreateEditor } from "./loading";

const createEditor: CreateEditor = (parent, { text, label, onChange, onRun }) => {
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    ...[lineNumbers(), highlightActiveLine(), history(), bracketMatching(), indentOnInput()],
    ...[pythonLanguage, indentUnit.of("    "), syntaxHighlighting(classHighlighter)],
    keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && onChange(state.doc.toString()),
    ),
  ];
  const view = new EditorView({ parent, doc: text, extensions });
  return {
    setText(doc) {
      if (doc !== view.state.doc.toString()) view.setState(EditorState.create({ doc, extensions }));
    },
    goTo(number) {
      const { from, to } = view.state.doc.line(Math.max(Math.min(number, view.state.doc.lines), 1));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
};

Reflect.set(window, "createLinregEditor", createEditor);

// Sets CodeMirror up for golf: it indents by one space, and adds nothing that was not typed.

import * as cm from "./codemirror.min.js";

const { tags } = cm;
const colours = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--keyword)" },
  { tag: tags.string, color: "var(--quoted)" },
  { tag: tags.number, color: "var(--numeral)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--link)", fontWeight: "600" },
]);
const theme = cm.EditorView.theme({
  "&": { border: "1px solid var(--other)", borderRadius: ".4rem", background: "var(--paper)", fontSize: "1rem", overflow: "hidden" },
  "&.cm-focused": { outline: "2px solid var(--link)" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", maxHeight: "60vh" },
  ".cm-content": { minHeight: "9rem", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "transparent", color: "var(--soft)", border: "0" },
});

/**
 * Puts an editor into an element, and returns functions that read and replace its text.
 * In a shadow root its styles need no exception to the page's policy.
 */
export function makeEditor(element, text, { onChange, onSubmit, onTry }) {
  const shortcut = (key, act) => ({ key, run: () => Boolean(act() ?? true) });
  const view = new cm.EditorView({
    doc: text,
    parent: element.attachShadow({ mode: "open" }),
    extensions: [
      cm.keymap.of([shortcut("Mod-Enter", onSubmit), shortcut("Shift-Enter", onTry), cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.pythonLanguage,
      cm.indentUnit.of(" "),
      cm.syntaxHighlighting(colours),
      cm.lineNumbers(),
      cm.history(),
      cm.bracketMatching(),
      cm.highlightSpecialChars(),
      cm.highlightTrailingWhitespace(),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && onChange()),
      theme,
    ],
  });
  const read = () => view.state.doc.toString();
  return [read, (insert) => insert !== read() && view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } })];
}

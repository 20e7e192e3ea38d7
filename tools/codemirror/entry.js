// Names the parts of CodeMirror that `src/contest/assets/editor.js` uses.

export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
export { pythonLanguage } from "@codemirror/lang-python";
export { bracketMatching, HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { EditorView, highlightSpecialChars, highlightTrailingWhitespace, keymap, lineNumbers } from "@codemirror/view";
export { tags } from "@lezer/highlight";

// The colours are the page's custom properties, so the editors follow its light and dark schemes.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const wavy = (colour: string): Record<string, string> => ({
  backgroundImage: "none",
  backgroundColor: `color-mix(in srgb, ${colour} 14%, transparent)`,
  textDecoration: `underline wavy ${colour}`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const layout = EditorView.theme({
  "&": { height: "100%", maxHeight: "var(--editor-height)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { overflow: "auto", fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { minHeight: "5rem", padding: "0.6rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", paddingLeft: "0.4rem", background: "none", color: "var(--faint)" },
  // A wrapped line hangs, so that it does not look like a new one.
  ".cm-line": { padding: "0 0.75rem 0 calc(0.75rem + 6ch)", textIndent: "-6ch" },
  ".cm-chosen-slot": { borderRadius: "3px", background: "var(--tint)", boxShadow: "0 0 0 2px var(--tint)" },
  ".cm-lintRange-error": wavy("var(--error)"),
  ".cm-lintRange-warning": wavy("var(--warning)"),
  ".cm-placeholder": { color: "var(--faint)" },
  ".cm-tooltip": {
    maxWidth: "min(34rem, 90vw)",
    border: "1px solid var(--rule)",
    borderRadius: "6px",
    background: "var(--card)",
    boxShadow: "0 4px 14px rgb(0 0 0 / 18%)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "inherit", maxHeight: "15rem", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0 0.6rem", lineHeight: "var(--control-height)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--tint)", color: "var(--accent)" },
  ".cm-completionDetail": { marginLeft: "1rem", color: "var(--faint)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  ".cm-card": {
    maxHeight: "14rem",
    padding: "0.4rem 0.6rem",
    overflow: "auto",
    whiteSpace: "pre-wrap",
    overflowWrap: "anywhere",
  },
  ".cm-card code": { fontFamily: "var(--mono)" },
  ".cm-card .note": { margin: "0.2rem 0 0", color: "var(--faint)" },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: tags.variableName, color: "var(--key)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--literal)" },
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

export const editorTheme: Extension = [layout, syntaxHighlighting(colours)];

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic, Position } from "slotwise";
import type { Draft } from "../protocol.ts";
import { editorTheme } from "./editor-theme.ts";

const OUTLINE = Decoration.mark({ class: "cm-chosen-slot" });
const setOutline = StateEffect.define<DecorationSet>();
const outline = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setOutline))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** One CodeMirror editor, in slotwise's terms: lines, columns and diagnostics. Tab is not bound, so it moves on. */
export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  readonly #extensions: Extension;

  /** `onChange` is told whether the text changed, or only the cursor. */
  constructor(host: HTMLElement, label: string, onChange: (isEdit: boolean) => void) {
    this.#extensions = [
      [lineNumbers(), history(), bracketMatching(), keymap.of([...defaultKeymap, ...historyKeymap])],
      [editorTheme, EditorView.lineWrapping, EditorView.contentAttributes.of({ "aria-label": label })],
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged || selectionSet) onChange(docChanged);
      }),
    ];
    // In a shadow root CodeMirror adopts its styles. Elsewhere it writes a <style>, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get cursor(): Draft["cursor"] {
    const { doc, selection } = this.#view.state;
    const line = doc.lineAt(selection.main.head);
    return { line: line.number, column: selection.main.head - line.from + 1 };
  }

  /** Starts afresh, with no history, and with the cursor on the first `cursorAt` in the text. */
  open(text: string, language: Extension, cursorAt = ""): void {
    const extensions = [this.#extensions, this.#language.of(language), outline];
    const anchor = Math.max(0, text.indexOf(cursorAt));
    this.#view.setState(EditorState.create({ doc: text, selection: { anchor }, extensions }));
    if (anchor > 0) this.#view.dispatch({ effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
  }

  setLanguage(language: Extension): void {
    this.#view.dispatch({ effects: this.#language.reconfigure(language) });
  }

  underline(diagnostics: readonly Diagnostic[]): void {
    const marks = diagnostics.map((diagnostic) => ({
      ...this.#rangeOf(diagnostic),
      severity: diagnostic.severity,
      message: [diagnostic.message, diagnostic.help].filter(Boolean).join("\n"),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  outline(position: Position | undefined): void {
    const range = position && this.#rangeOf(position);
    const marks = range && range.from < range.to ? [OUTLINE.range(range.from, range.to)] : [];
    this.#view.dispatch({ effects: setOutline.of(Decoration.set(marks)) });
  }

  moveTo(position: Position): void {
    this.#view.dispatch({ selection: { anchor: this.#rangeOf(position).from }, scrollIntoView: true });
  }

  focus(): void {
    this.#view.focus();
  }

  #rangeOf({ line, column, endLine, endColumn }: Position): { from: number; to: number } {
    return { from: this.#offsetOf(line, column), to: this.#offsetOf(endLine, endColumn) };
  }

  #offsetOf(line: number, column: number): number {
    const { doc } = this.#view.state;
    if (line > doc.lines) return doc.length;
    const { from, to } = doc.line(line);
    return Math.min(from + column - 1, to);
  }
}

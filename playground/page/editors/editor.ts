import { defaultKeymap, history, historyKeymap, isolateHistory, undoDepth } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic, DiagnosticFix, Position } from "slotwise";
import { editorTheme } from "./theme.ts";

const OUTLINE = Decoration.mark({ class: "cm-chosen-slot" });
const setOutline = StateEffect.define<DecorationSet>();
const outline = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setOutline))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** One CodeMirror editor, in slotwise's terms: lines, columns and diagnostics. Tab is not bound, so it moves on. */
export class Editor {
  readonly view: EditorView;
  readonly #extensions: Extension;
  /** The text that the diagnostics count their positions in. */
  #checked: EditorState["doc"] | undefined;

  constructor(host: HTMLElement, label: string, extension: Extension) {
    this.#extensions = [
      [lineNumbers(), history(), bracketMatching(), keymap.of([...defaultKeymap, ...historyKeymap])],
      [editorTheme, outline, EditorView.lineWrapping, EditorView.contentAttributes.of({ "aria-label": label })],
      extension,
    ];
    // In a shadow root CodeMirror adopts its styles. Elsewhere it writes a <style>, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get canUndo(): boolean {
    return undoDepth(this.view.state) > 0;
  }

  /** A state with no history. */
  stateFor(text: string, extension: Extension = [], cursor = 0): EditorState {
    const state = EditorState.create({ doc: text, extensions: [this.#extensions, extension] });
    return state.update({ selection: { anchor: Math.max(0, Math.min(cursor, state.doc.length)) } }).state;
  }

  scrollToCursor(): void {
    const { head } = this.view.state.selection.main;
    this.view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: head > 0 ? 120 : 0 }) });
  }

  underline(diagnostics: readonly Diagnostic[]): void {
    this.#checked = this.view.state.doc;
    const marks = diagnostics.map(({ severity, message, help, fix, ...position }) => ({
      ...this.#rangeOf(position),
      severity,
      message: [message, help].filter(Boolean).join("\n"),
      actions: fix && [{ name: fix.title, apply: () => this.applyFix(fix) }],
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  outline(position: Position | undefined): void {
    const range = position && this.#rangeOf(position);
    const marks = range && range.from < range.to ? [OUTLINE.range(range.from, range.to)] : [];
    this.view.dispatch({ effects: setOutline.of(Decoration.set(marks)) });
  }

  /** Does nothing if the text has changed since the fix was worked out. */
  applyFix(fix: DiagnosticFix): void {
    if (this.view.state.doc === this.#checked) this.#replace(this.#rangeOf(fix), fix.text);
  }

  clear(): void {
    this.#replace({ from: 0, to: this.view.state.doc.length }, "");
  }

  moveTo(position: Position): void {
    this.view.dispatch({ selection: { anchor: this.#rangeOf(position).from }, scrollIntoView: true });
  }

  /** The editor takes the focus, so that the undo key takes this edit back. */
  #replace({ from, to }: { from: number; to: number }, insert: string): void {
    const changes = this.view.state.changes({ from, to, insert });
    const selection = { anchor: changes.mapPos(to, 1) };
    this.view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
    this.view.focus();
  }

  #rangeOf({ line, column, endLine, endColumn }: Position): { from: number; to: number } {
    return { from: this.#offsetOf(line, column), to: this.#offsetOf(endLine, endColumn) };
  }

  #offsetOf(line: number, column: number): number {
    const { doc } = this.view.state;
    if (line > doc.lines) return doc.length;
    const { from, to } = doc.line(line);
    return Math.min(from + column - 1, to);
  }
}

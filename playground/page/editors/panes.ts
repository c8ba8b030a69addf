import { isolateHistory } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import type { Draft, Mode, Pane } from "../../protocol.ts";
import { byId } from "../dom.ts";
import { assistance } from "./assistance.ts";
import { Editor } from "./editor.ts";
import { JSON_LANGUAGE } from "./languages.ts";
import { modeField, modeSetBy, setMode, startingIn } from "./mode-field.ts";

export const PANES: readonly Pane[] = ["source", "context", "schema"];

/** What the visitor did. A `paste` and a `move` of the cursor are those in the source. */
export type Change = "edit" | "paste" | "move";

export type PaneStates = readonly EditorState[];

/** The three editors, which together hold a draft. */
export class Panes implements Record<Pane, Editor> {
  readonly source: Editor;
  readonly context: Editor;
  readonly schema: Editor;

  constructor(onChange: (change: Change) => void) {
    const watchSource = EditorView.updateListener.of((update) => {
      const change = changeInSource(update);
      if (change) onChange(change);
    });
    const json = [JSON_LANGUAGE, EditorView.updateListener.of(({ docChanged }) => docChanged && onChange("edit"))];
    this.source = new Editor(byId("source", HTMLDivElement), "Source", [
      [watchSource, assistance(() => this.draft)],
      placeholder("Write a slot, or paste a process or a Loop."),
    ]);
    this.context = new Editor(byId("context", HTMLDivElement), "Context", [json, placeholder("{}")]);
    this.schema = new Editor(byId("schema", HTMLDivElement), "Schema", [
      json,
      placeholder("Without one, any name may be read."),
    ]);
  }

  get draft(): Draft {
    const { state } = this.source.view;
    const texts = { source: this.source.text, context: this.context.text, schema: this.schema.text };
    return { ...texts, mode: state.field(modeField), cursor: state.selection.main.head };
  }

  get canUndo(): boolean {
    return PANES.some((pane) => this[pane].canUndo);
  }

  setMode(mode: Mode): void {
    this.source.view.dispatch({ effects: setMode.of(mode), annotations: isolateHistory.of("full") });
  }

  get states(): PaneStates {
    return PANES.map((pane) => this[pane].view.state);
  }

  /** `states` are used if they hold the same draft. They bring back what could be undone. */
  open(draft: Draft, states?: PaneStates): void {
    const isSame =
      states?.[0].field(modeField) === draft.mode &&
      PANES.every((pane, at) => states[at].doc.toString() === draft[pane]);
    const shown = isSame
      ? states
      : [
          this.source.stateFor(draft.source, startingIn(draft.mode), draft.cursor),
          this.context.stateFor(draft.context),
          this.schema.stateFor(draft.schema),
        ];
    for (const [at, pane] of PANES.entries()) this[pane].view.setState(shown[at]);
    this.source.scrollToCursor();
  }
}

function changeInSource({ transactions, docChanged, selectionSet }: ViewUpdate): Change | undefined {
  if (transactions.some((one) => one.isUserEvent("input.paste") || one.isUserEvent("input.drop"))) return "paste";
  if (docChanged || transactions.some(modeSetBy)) return "edit";
  return selectionSet ? "move" : undefined;
}

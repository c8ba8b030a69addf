// Completion and hover in CodeMirror, answered by the language service in a worker.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import type { CompletionItem, Hover, TextRange } from "slotwise/editor";
import type { Draft } from "../../protocol.ts";
import { answerOf, Background } from "../background.ts";
import { element, note } from "../dom.ts";

/** What opens the list unasked. After anything else, Enter should still give a new line. */
const TRIGGER = /[\p{L}\p{N}_.]$|(?:\[|[=!]= ?)["']$/u;
/** What a completion may replace before the name itself, such as a dot or a quote. */
const BEFORE_FIELD = /^(?:["']|.*\.)/;
const QUOTE = /^["']/;
const SHOWN_TYPE_LENGTH = 40;

export function assistance(currentDraft: () => Draft): Extension {
  const service = new Background();

  async function completionAt(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(TRIGGER)) return null;
    const found = answerOf(await service.ask("complete", { ...currentDraft(), cursor: context.pos }));
    if (!found) return null;
    // CodeMirror filters by all the text in its range, so that range holds only what has been typed of the name.
    const leadPattern = found.items.some(({ kind }) => kind === "field") ? BEFORE_FIELD : QUOTE;
    const lead = leadPattern.exec(context.state.sliceDoc(found.from, context.pos))?.[0] ?? "";
    return { from: found.from + lead.length, options: found.items.map((item) => optionOf(item, found)) };
  }

  async function hoverAt(cursor: number): Promise<Tooltip | null> {
    const found = answerOf(await service.ask("hover", { ...currentDraft(), cursor }));
    return found ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: card(found) }) } : null;
  }

  return [
    autocompletion({ override: [completionAt], icons: false }),
    hoverTooltip((_view, offset) => hoverAt(offset), { hideOnChange: true }),
  ];
}

function optionOf(item: CompletionItem, { from, to }: TextRange): Completion {
  const { label, insert, changes: others = [], kind, type, description } = item;
  return {
    label,
    detail: type.split("\n")[0].slice(0, SHOWN_TYPE_LENGTH),
    boost: kind === "function" ? -1 : 0,
    info: description ? () => card(item) : undefined,
    apply(view, completion) {
      const anchor = view.state.changes(others.filter((other) => other.from < from)).mapPos(from, 1) + insert.length;
      const changes = [{ from, to, insert }, ...others];
      view.dispatch({
        changes,
        selection: { anchor },
        userEvent: "input.complete",
        annotations: pickedCompletion.of(completion),
      });
    },
  };
}

function card({ type, description }: Pick<Hover, "type" | "description">): HTMLElement {
  return element("div", "cm-card", element("code", "", type), description ? note(description) : "");
}

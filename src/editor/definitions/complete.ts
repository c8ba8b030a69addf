// A word is put at the cursor and the file is read again. Where that word ends up says what may be written there.

import type { Layout, SettledLayout } from "../../dialects/layout.ts";
import type { YamlScalar } from "../../document/nodes.ts";
import { asScalar, rewriteScalar } from "../../document/rewrite.ts";
import { cleanText } from "../../document/saved-text.ts";
import type { Span, TextEdit } from "../../source/span.ts";
import { completeInSlot } from "../complete.ts";
import type { Completion, CompletionItem } from "../types.ts";
import type { Folder } from "./folder.ts";
import { Offsets } from "./offsets.ts";
import type { OutlineNode } from "./outline.ts";
import { ParsedFile } from "./parsed-file.ts";
import { choicesAt, referentsAt } from "./referents.ts";
import { type DefinitionSlot, slotsAt } from "./slots.ts";

const PROBE = "slotwise_probe";
/** The start of a line on which a key is being typed, and the rest of that key. */
const BEFORE_KEY = /^ *(?:- +)*[\w$-]*$/;
const REST_OF_KEY = /[\w$-]*(?= *(?:\n|$| #))/y;

/** A completion whose spans count in the text with the probe in it. */
interface Offer {
  readonly span: Span;
  readonly items: readonly (CompletionItem & { readonly edits?: readonly TextEdit[] })[];
}

export function completeInFile(folder: Folder, file: ParsedFile, offset: number): Completion {
  const text = cleanText(file.saved);
  const offsets = new Offsets(file.saved, text);
  const at = offsets.clean(offset);
  const probed = (end: number, colon: string): ParsedFile =>
    new ParsedFile(file.name, text.slice(0, at) + PROBE + text.slice(at, end) + colon + text.slice(end), folder.limits);
  REST_OF_KEY.lastIndex = at;
  const mayBeKey = BEFORE_KEY.test(text.slice(text.lastIndexOf("\n", at - 1) + 1, at)) && REST_OF_KEY.test(text);
  // Without its colon, a word that starts a line would be read as a part of the value above it.
  const asKey = mayBeKey ? keyOffer(folder, probed(REST_OF_KEY.lastIndex, ":"), at, true) : undefined;
  const offer = asKey ?? offerAt(folder, probed(at, ""), at);
  if (!offer) return { from: offset, to: offset, items: [] };
  const unprobed = (position: number): number => (position > at ? Math.max(at, position - PROBE.length) : position);
  const real = ({ start, end }: Span): Span => ({ start: unprobed(start), end: unprobed(end) });
  const items = offer.items
    .filter(({ label }) => !label.includes(PROBE))
    .map(({ edits, ...item }) =>
      edits ? { ...item, changes: edits.map((edit) => offsets.change({ ...edit, span: real(edit.span) })) } : item,
    );
  return { ...offsets.range(real(offer.span)), items };
}

function offerAt(folder: Folder, draft: ParsedFile, at: number): Offer | undefined {
  const value = draft.scalarAt(at + 1);
  if (value?.node.kind !== "scalar" || !value.text?.includes(PROBE)) return keyOffer(folder, draft, at, false);
  const words = wordOffer(folder, draft, value, value.node);
  if (words.items.length > 0) return words;
  const [slot, ...aliases] = slotsAt(folder.checkDraft(draft), draft.name, at + 1);
  return slot && slotOffer(slot, aliases, at);
}

/** For a value that the layout lists or that names something. */
function wordOffer(folder: Folder, draft: ParsedFile, value: OutlineNode, scalar: YamlScalar): Offer {
  const { text } = draft;
  const isQuoted = /["']/.test(text[scalar.span.start]);
  const whole = { start: 0, end: value.text?.trimEnd().length ?? 0 };
  const span = scalar.locate(whole);
  if (text.slice(span.start, span.end).includes("\n")) return { span, items: [] };
  const spelt = (word: string): string =>
    isQuoted ? rewriteScalar(scalar, text, { span: whole, text: word }).text : asScalar(word);
  const items = optionsOf(value.row).flatMap((option): CompletionItem[] => {
    if (option.type === "boolean" && !isQuoted && !("slot" in (value.row ?? {})))
      return ["true", "false"].map((label) => ({ label, insert: label, kind: "value", type: "boolean" }));
    if (option.type !== "string") return [];
    const listed = choicesAt(folder, value, option.values).map(
      (label) => ({ label, kind: "value", type: "string" }) as const,
    );
    const named = option.refersTo ? referentsAt(folder, draft, value, option.refersTo) : [];
    return [...listed, ...named].map((item) => ({ ...item, insert: spelt(item.label) }));
  });
  return { span, items };
}

function optionsOf(row: Layout | undefined): readonly SettledLayout[] {
  if (row?.type === "either") return row.options;
  return row?.type === "variants" ? [row.otherwise] : row ? [row] : [];
}

/** `lentColon` says that the colon after the key is not in the real text. */
function keyOffer(folder: Folder, draft: ParsedFile, at: number, lentColon: boolean): Offer | undefined {
  const { parent: mapping, keySpan: span } = draft.keyAt(at + 1) ?? {};
  const layout = mapping?.mappingRow;
  if (!mapping || !layout || !span) return undefined;
  const colon = !lentColon && draft.text.slice(span.end).trimStart().startsWith(":") ? "" : ": ";
  const has = (key: string): boolean => mapping.get(key) !== undefined;
  const rivals = layout.atMostOne ?? layout.exactlyOne ?? [];
  const listed = Object.entries(layout.keys)
    .filter(([key]) => !(rivals.includes(key) && rivals.some(has)))
    .map(([label, row]) => ({ label, kind: "key", type: typeOfRow(row), description: row.doc }) as const);
  const named = layout.keysReferTo ? referentsAt(folder, draft, mapping, layout.keysReferTo) : [];
  const items = [...listed, ...named]
    .filter(({ label }) => !has(label))
    .map((item) => ({ ...item, insert: (item.kind === "key" ? item.label : asScalar(item.label)) + colon }));
  return { span, items };
}

/** Such as `string | list, required`. */
export function typeOfRow(row: Layout): string {
  const types = optionsOf(row).map((option) =>
    option.type === "string" && option.values && !option.takesOthers ? option.values.join(" | ") : option.type,
  );
  return types.join(" | ") + (row.required ? ", required" : "");
}

function slotOffer(
  { text, scalar, checker }: DefinitionSlot,
  aliases: readonly DefinitionSlot[],
  at: number,
): Offer | undefined {
  const probes = Array.from(text.text.matchAll(new RegExp(PROBE, "g")), ({ index }) => index);
  const cursor = probes.find((start) => text.locate({ start, end: start + 1 }).start === at);
  if (cursor === undefined) return undefined;
  const source = text.text.slice(0, cursor) + text.text.slice(cursor + PROBE.length);
  const { from, to, items } = completeInSlot(checker, source, cursor);
  // What an alias also reads must be readable there too.
  const elsewhere = aliases.map(
    (alias) => new Set(completeInSlot(alias.checker, source, cursor).items.map(({ label }) => label)),
  );
  const inner = { start: Math.min(from, cursor), end: Math.max(to, cursor) + PROBE.length };
  const span = text.locate(inner);
  const isWritten = (edit: TextEdit): boolean => edit.span.start === span.start && edit.span.end === span.end;
  // A scalar that already lacks its quotes has a diagnostic and a fix for that.
  const lacksQuotes = text.rewrite({ span: inner, text: "x" }).text !== "x";
  const offered = items
    .filter(({ label }) => elsewhere.every((labels) => labels.has(label)))
    .filter(({ kind, insert }) => checker.form !== "path" || (kind !== "function" && !insert.includes("[")))
    .map((item) => {
      const edit = lacksQuotes ? { span, text: item.insert } : text.rewrite({ span: inner, text: item.insert });
      return isWritten(edit) ? { ...item, insert: edit.text } : { ...item, ...inNewQuotes(scalar, inner, item.insert) };
    });
  return { span, items: offered };
}

/** The quotes are edits of their own, since an editor filters items by the text that they replace. */
function inNewQuotes(scalar: YamlScalar, inner: Span, insert: string): { insert: string; edits: TextEdit[] } {
  const [value, span] = [String(scalar.value), scalar.locate(inner)];
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const [head, tail] = [value.slice(0, inner.start), value.slice(inner.end)];
  return {
    insert: (head ? "" : '"') + escaped(insert) + (tail ? "" : '"'),
    edits: [
      ...(head ? [{ span: { start: scalar.span.start, end: span.start }, text: `"${escaped(head)}` }] : []),
      ...(tail ? [{ span: { start: span.end, end: scalar.span.end }, text: `${escaped(tail)}"` }] : []),
    ],
  };
}

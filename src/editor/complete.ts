// To learn what fits at a cursor, a name is put there and the slot is checked as lint would check it.

import { type KeyUse, type NameUse, type OperandUse, variablesAt } from "../languages/name-use.ts";
import type { Span } from "../source/span.ts";
import { typeText } from "./describe.ts";
import { functionItems, keyItems, methodItems, valueItems } from "./items.ts";
import { type SlotChecker, touches } from "./slot.ts";
import { keySpelling, quotedKeys } from "./spelling.ts";
import type { Completion, CompletionItem } from "./types.ts";

const PROBE = "slotwiseProbe";
const WORD_UNIT = /[\p{L}\p{N}_$]/u;
/** In a template, what a function's name may follow. As an argument it would need parentheses. */
const BEFORE_COMMAND = /(?:\{\{-?|[|(=]|\b(?:if|with|range))\s*$/;
const COMMAND_REACH = 40;

/** The word at a cursor, and the slot around it. */
interface Cursor {
  readonly slot: SlotChecker;
  readonly source: string;
  readonly word: Span;
}

export function completeInSlot(slot: SlotChecker, source: string, offset: number): Completion {
  const cursor = { slot, source, word: wordAt(source, offset) };
  const isNumber = /\d/.test(source[cursor.word.start] ?? "");
  const found = completeString(cursor, offset) ?? (isNumber ? undefined : completeWord(cursor));
  return found ?? { from: offset, to: offset, items: [] };
}

/** The `$` of the markers `$:` and `${` is no part of a word. */
function wordAt(source: string, offset: number): Span {
  const isInWord = (at: number): boolean =>
    WORD_UNIT.test(source[at] ?? "") && !source.startsWith("$:", at) && !source.startsWith("${", at);
  let [start, end] = [offset, offset];
  while (isInWord(start - 1)) start--;
  while (isInWord(end)) end++;
  return { start, end };
}

function completeWord(cursor: Cursor): Completion | undefined {
  const { slot, source, word } = cursor;
  const hasDot = source[word.start - 1] === ".";
  const isBareWord = slot.syntax === "template" && !hasDot;
  const rest = source.slice(word.end);
  const { use, names } = probe(cursor, isBareWord ? "." : "");
  if (!use) {
    // In CEL, a root such as `math` may be the namespace of some functions.
    const owner = names.find((other) => other.kind === "root" && other.span.end === word.start - 1);
    const items = hasDot && owner?.kind === "root" ? functionItems(slot, rest, `${owner.name}.`) : [];
    return { from: word.start, to: word.end, items };
  }
  const { span, lead, write } = keySpelling(slot.syntax, source, word, use, isBareWord);
  const keys = keyItems(use, write);
  const methods = hasDot ? methodItems(slot, rest, use.parent) : [];
  const items =
    hasDot || (use.kind === "field" && !isBareWord)
      ? [...keys, ...methods.map((item) => ({ ...item, insert: lead + item.insert }))]
      : operandItems(cursor, names, keys);
  return { from: span.start, to: span.end, items };
}

/** What follows the cursor can make the probe something else, such as a call, so a second try leaves that out. */
function probe({ slot, source, word }: Cursor, lead: string): { use?: KeyUse; names: readonly NameUse[] } {
  const head = source.slice(0, word.start) + lead + PROBE;
  const isProbe = (use: NameUse): use is KeyUse =>
    "parent" in use && use.span.end === head.length && use.name === PROBE;
  const whole = slot.check(head + source.slice(word.end)).names;
  const names = whole.some(isProbe) ? whole : slot.check(head).names;
  return { use: names.find(isProbe), names };
}

/** Where an operand starts: the values that it is compared with, the variables, the roots and the functions. */
function operandItems(
  { slot, source, word }: Cursor,
  names: readonly NameUse[],
  roots: readonly CompletionItem[],
): CompletionItem[] {
  const [before, rest] = [source.slice(0, word.start), source.slice(word.end)];
  const compared = slot
    .check(before + rest)
    .names.find((use): use is OperandUse => use.kind === "compared" && touches(use.span, word.start));
  const variables = variablesAt(names, word.start).map(
    ({ name, type }): CompletionItem => ({ label: name, insert: name, kind: "variable", type: typeText(type) }),
  );
  const mayCall = slot.syntax !== "template" || BEFORE_COMMAND.test(before.slice(-COMMAND_REACH));
  return [
    ...(compared ? valueItems(compared.type, slot.syntax === "template" ? '"' : "'") : []),
    ...variables,
    ...roots.filter(({ label }) => !variables.some((variable) => variable.label === label)),
    ...(mayCall ? functionItems(slot, rest) : []),
  ];
}

/** For a key in brackets or after `index`, and for a string beside `==`. */
function completeString({ slot, source, word }: Cursor, offset: number): Completion | undefined {
  const { names } = slot.check(source);
  const closed = stringAt(names, source, offset);
  if (closed) return stringCompletion(closed, closed.span.end, source, slot);
  // A string that is not closed is a missing operand to the parser, and runs on over text that is not to be replaced.
  const gap = names.find(({ kind, span }) => kind === "operand" && touches(span, offset));
  const [quote] = source.slice(gap?.span.start ?? offset, offset).trimStart();
  if (quote !== '"' && quote !== "'") return undefined;
  const finished = source.slice(0, word.end) + quote + (source[(gap?.span.start ?? 0) - 1] === "[" ? "]" : "");
  const open = stringAt(slot.check(finished).names, finished, offset);
  return open && stringCompletion(open, word.end, source, slot);
}

function stringAt(names: readonly NameUse[], source: string, offset: number): KeyUse | OperandUse | undefined {
  return names.find((use): use is KeyUse | OperandUse => {
    const { start, end } = use.span;
    const mayBeString = use.kind === "compared" || ("isQuoted" in use && use.isQuoted);
    return (
      mayBeString && start < offset && offset < end && /["']/.test(source[start]) && source[end - 1] === source[start]
    );
  });
}

function stringCompletion(use: KeyUse | OperandUse, to: number, source: string, { syntax }: SlotChecker): Completion {
  const from = use.span.start;
  const closer = syntax === "template" || /^\s*\]/.test(source.slice(to)) ? "" : "]";
  const items = "parent" in use ? keyItems(use, quotedKeys(source[from], closer)) : valueItems(use.type, source[from]);
  return { from, to, items };
}

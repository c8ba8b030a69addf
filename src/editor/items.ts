import { cached } from "../dialects/cached.ts";
import type { FunctionRow } from "../ir/functions/row.ts";
import { rowsOf } from "../ir/functions/table.ts";
import type { KeyUse } from "../languages/name-use.ts";
import { enumValues, fieldNames, isUnknown, type Type } from "../types/type.ts";
import { writeJson } from "../value/json-writer.ts";
import { describeFunction, descriptionOf, typeText } from "./describe.ts";
import type { SlotChecker } from "./slot.ts";
import { literal, type WriteKey } from "./spelling.ts";
import type { CompletionItem } from "./types.ts";

/** The keys that could stand where `use` does, without those that are not available there. */
export function keyItems({ kind, parent, reach }: KeyUse, write: WriteKey): CompletionItem[] {
  return fieldNames(parent).flatMap((key) => {
    const reached = reach(key);
    const insert = reached && write(key, reached.isPrefix);
    if (!reached || insert === undefined) return [];
    const description = descriptionOf(parent, key, reached.type);
    return {
      label: key,
      insert,
      kind,
      type: typeText(reached.type),
      ...(description !== undefined && { description }),
    };
  });
}

export function valueItems(type: Type, quote: string): CompletionItem[] {
  return (["string", "integer", "number"] as const).flatMap((kind) =>
    (enumValues(type, kind) ?? []).map((value): CompletionItem => {
      const label = typeof value === "string" ? value : writeJson(value);
      return { label, insert: typeof value === "string" ? literal(value, quote) : label, kind: "value", type: kind };
    }),
  );
}

/** `rest` is the source after the word, and `namespace` what has been written before it, such as `math.`. */
export function functionItems(slot: SlotChecker, rest: string, namespace = ""): CompletionItem[] {
  return callItems(slot, rest, ({ isMethod, name }) =>
    !isMethod && name.startsWith(namespace) ? name.slice(namespace.length) : undefined,
  );
}

export function methodItems(slot: SlotChecker, rest: string, receiver: Type): CompletionItem[] {
  return callItems(slot, rest, (row) => (row.isMethod && takesReceiver(row, receiver) ? row.name : undefined));
}

function callItems(
  { syntax, setting }: SlotChecker,
  rest: string,
  labelOf: (row: FunctionRow) => string | undefined,
): CompletionItem[] {
  const byLabel = new Map<string, FunctionRow[]>();
  for (const row of rowsOf(syntax, setting)) {
    const label = labelOf(row);
    if (label !== undefined) cached(byLabel, label, () => []).push(row);
  }
  const opener = syntax === "template" || rest.startsWith("(") ? "" : "(";
  return Array.from(byLabel, ([label, rows]) => ({
    label,
    insert: label + opener,
    kind: "function",
    ...describeFunction(rows, syntax),
  }));
}

function takesReceiver({ parameters: [{ takes }] }: FunctionRow, receiver: Type): boolean {
  if (!takes || isUnknown(receiver)) return true;
  return receiver.members.some(({ kind }) =>
    takes.some((taken) => taken === kind || (taken === "number" && kind === "integer")),
  );
}

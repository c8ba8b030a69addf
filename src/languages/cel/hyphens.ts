// `inputs.secret-name` parses as a subtraction, and is nearly always meant as one key.

import { type Fault, isError } from "../../source/diagnostic.ts";
import { shorten } from "../../source/names.ts";
import { replacing } from "../faults.ts";
import { pathOf } from "./queries.ts";
import { type CelTree, subtreesOf } from "./tree.ts";

export interface HyphenatedWords {
  readonly words: string[];
  /** The path before the key, as far as it is plain. Absent for a root. */
  readonly parent?: string;
  /** From its first word to its last. */
  readonly span: { readonly start: number; end: number };
}

type KeysByOffset = Map<number, HyphenatedWords>;

/** By where each of their words and hyphens starts. */
export function hyphenatedKeysOf(tree: CelTree, found: KeysByOffset = new Map()): KeysByOffset {
  for (const subtree of subtreesOf(tree)) hyphenatedKeysOf(subtree, found);
  if (tree.kind !== "call" || tree.name !== "subtract") return found;
  const [before, after] = [touching(tree.args[0], "end", tree), touching(tree.args[1], "start", tree)];
  const word = before?.kind === "root" ? before.name : before?.kind === "select" && !before.bracketed && before.key;
  if (!before || !word || after?.kind !== "root") return found;
  const key = found.get(before.token.start) ?? {
    words: [word],
    span: { ...before.token },
    parent: before.kind === "select" ? (pathOf(before.object)?.join(".") ?? "x") : undefined,
  };
  key.words.push(after.name);
  key.span.end = after.token.end;
  return found.set(before.token.start, key).set(tree.token.start, key).set(after.token.start, key);
}

/** The expression at one edge of an operand whose own token has no space between it and the minus. */
function touching(operand: CelTree, edge: "start" | "end", minus: CelTree): CelTree | undefined {
  const wanted = edge === "end" ? minus.token.start : minus.token.end;
  let tree: CelTree | undefined = operand;
  while (tree && tree.token[edge] !== wanted) {
    tree = tree.span[edge] === wanted ? subtreesOf(tree).at(edge === "end" ? -1 : 0) : undefined;
  }
  return tree;
}

export function hyphenHelp({ words, parent }: HyphenatedWords): string {
  const key = shorten(words.join("-"));
  return `\`-\` subtracts; for one key, write ${parent === undefined ? `\`${key}\`` : `${shorten(parent)}['${key}']`}`;
}

/** By where a mismatch would be reported, as in `a.b-c == 'x'`: at the operator, or at the start of the operand. */
function operandsAmong(keys: KeysByOffset, tree: CelTree, found: KeysByOffset): KeysByOffset {
  for (const operand of subtreesOf(tree)) {
    const key = operand.kind === "call" ? keys.get(operand.token.start) : undefined;
    if (key) found.set(tree.token.start, key).set(operand.span.start, key);
    operandsAmong(keys, operand, found);
  }
  return found;
}

/** Keeps one error for each such key, and gives it the way out. */
export function withHyphenHelp(tree: CelTree, faults: readonly Fault[]): Fault[] {
  if (!faults.some(isError)) return [...faults];
  const keys = hyphenatedKeysOf(tree);
  const asOperands = operandsAmong(keys, tree, new Map());
  const reported = new Set<HyphenatedWords>();
  return faults.flatMap((fault) => {
    const { code, span } = fault;
    const key = keys.get(span.start) ?? (code === "type_mismatch" ? asOperands.get(span.start) : undefined);
    if (!key || !isError(fault)) return fault;
    if (reported.has(key)) return [];
    reported.add(key);
    const isTypo = fault.help?.startsWith("did you mean") && !fault.help.includes(`"${key.words.join("-")}"`);
    if (isTypo) return { ...fault, help: `${fault.help}; ${hyphenHelp(key)}` };
    return asOneKey({ ...fault, help: hyphenHelp(key) }, key);
  });
}

function asOneKey(fault: Fault, { words, parent, span }: HyphenatedWords): Fault {
  const key = words.join("-");
  if (parent === undefined) return replacing(fault, `\`${key}\``, span);
  // The brackets take the place of the dot too.
  return replacing(fault, `['${key}']`, { start: span.start - 1, end: span.end });
}

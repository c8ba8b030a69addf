import { Grammar } from "../../../bindings/tokenizer.ts";
import { DEFAULT_LIMITS, type Limits } from "../../source/limits.ts";
import { SourceOverLimit } from "../faults.ts";
import type { Parsed, ParseOptions } from "../front-end.ts";
import { CelGrammar } from "./grammar.ts";
import * as messages from "./syntax-messages.ts";
import { CelTokens } from "./tokens.ts";
import { type CelTree, missing } from "./tree.ts";

/** Every token becomes a node in several trees, so a megabyte of the shortest ones would take a gigabyte. */
function maxTokens(limits: Limits): number {
  return 250_000 * Math.max(1, limits.sourceLength / DEFAULT_LIMITS.sourceLength);
}

/** The tree of a condition, with its functions known to exist and its macro variables resolved. */
export function parseCel(source: string, { tokenizer, limits, setting }: ParseOptions): Parsed<CelTree> {
  const whole = { start: 0, end: source.length };
  if (source.length > limits.sourceLength) return { tree: missing(whole), faults: [messages.tooLong(limits)] };
  const cells = tokenizer(Grammar.Cel, source);
  const count = cells.length / 3 - 1;
  if (count > maxTokens(limits)) return { tree: missing(whole), faults: [messages.tooManyTokens(limits)] };
  if (count === 0) return { tree: missing(whole), faults: [messages.emptyCondition(whole)] };

  // A Loop has the CEL of its engine, with no extensions. What only `compile` offers is refused in that engine's name.
  const plainCelOf = setting === "loop" ? "CompozyOS" : undefined;
  const tokens = new CelTokens(source, cells, limits, plainCelOf !== undefined);
  try {
    const tree = new CelGrammar(tokens, plainCelOf).source();
    // The type of a condition that is half written says nothing about the one that its author means.
    return { tree: tokens.faults.length === 0 ? tree : missing(tree.span, [tree]), faults: tokens.faults };
  } catch (error) {
    if (!(error instanceof SourceOverLimit)) throw error;
    return { tree: missing(whole), faults: [error.fault] };
  }
}

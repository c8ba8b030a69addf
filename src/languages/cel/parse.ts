import { DEFAULT_LIMITS, type Limits, maxTreeHeight } from "../../source/limits.ts";
import { spanOf } from "../faults.ts";
import type { Parsed } from "../front-end.ts";
import { nodeBelow, parseWithLibrary } from "./library.ts";
import { mask, tokenize } from "./mask.ts";
import * as messages from "./messages.ts";
import { nestingFault, refusalFault } from "./syntax.ts";
import type { CelTree } from "./tree.ts";
import { TreeBuilder } from "./tree-builder.ts";

/** Every token becomes a node in three trees, so a megabyte of the shortest ones would take a gigabyte. */
function maxTokens(limits: Limits): number {
  return 250_000 * Math.max(1, limits.sourceLength / DEFAULT_LIMITS.sourceLength);
}

/** The tree of a condition, with its functions known to exist and its macro variables resolved. */
export function parseCel(source: string, { limits }: { readonly limits: Limits }): Parsed<CelTree> {
  if (source.length > limits.sourceLength) return { faults: [messages.tooLong(limits)] };
  const tokens = tokenize(source, maxTokens(limits));
  if (tokens.length > maxTokens(limits)) return { faults: [messages.tooManyTokens(limits)] };
  if (tokens.length === 0) return { faults: [messages.emptyCondition({ start: 0, end: source.length })] };
  const tooDeep = nestingFault(tokens, limits);
  if (tooDeep) return { faults: [tooDeep] };

  const parsed = parseWithLibrary(mask(tokens), maxTreeHeight(limits) + 1);
  if (!("op" in parsed)) return { faults: [refusalFault(parsed, tokens, limits)] };
  const tooLow = nodeBelow(parsed, maxTreeHeight(limits));
  if (tooLow) return { faults: [messages.chainTooLong(spanOf(tooLow), limits)] };

  const builder = new TreeBuilder(tokens, limits);
  const tree = builder.build(parsed);
  return builder.faults.length === 0 ? { tree, faults: [] } : { faults: builder.faults };
}

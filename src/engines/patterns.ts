import type { Node } from "../ir/nodes.ts";
import { compileRe2 } from "../types/pattern.ts";
import type { Pattern } from "../types/schema.ts";

const KEPT_PATTERNS = 8;

/** The patterns that one program has lately computed and compiled. */
export class PatternCache {
  readonly #patterns = new Map<string, Pattern>();

  get(source: string): Pattern | undefined {
    return this.#patterns.get(source);
  }

  /** Undefined if RE2 refuses it. */
  compile(source: string): Pattern | undefined {
    const pattern = compileRe2(source);
    if (typeof pattern === "string") return undefined;
    if (this.#patterns.size === KEPT_PATTERNS) this.#patterns.clear();
    this.#patterns.set(source, pattern);
    return pattern;
  }
}

/** The pattern that a string literal spells, if RE2 takes it. */
export function literalPatternOf(node: Node): Pattern | undefined {
  const pattern = node.op === "constant" && typeof node.value === "string" ? compileRe2(node.value) : undefined;
  return typeof pattern === "string" ? undefined : pattern;
}

// CompozyOS checks a condition with standard CEL and no schemas, so every read but a few counters is `dyn`. This finds
// what that refuses in a condition that slotwise's own checker has passed.

import type { CelTree, MacroTree, MacroVariable, TreeOf } from "../../../languages/cel/tree.ts";
import type { Fault } from "../../../source/diagnostic.ts";
import { getOwn } from "../../../value/kind.ts";
import { dynResult, typesDiffer } from "../messages/conditions.ts";

export interface StandardType {
  readonly name: string;
  /** A list's element, or a map's key and value. */
  readonly parts: readonly StandardType[];
}

const named = (name: string, ...parts: StandardType[]): StandardType => ({ name, parts });
const DYN = named("dyn");
const BOOL = named("bool");
const INT = named("int");

export const ARITHMETIC = ["add", "subtract", "multiply", "divide", "remainder"];
const ORDERINGS = ["less", "lessOrEqual", "greater", "greaterOrEqual"];
const NUMBERS = ["int", "uint", "double"];
const TIMES = ["timestamp", "duration"];
const CONVERSIONS = [...NUMBERS, ...TIMES, "string", "bytes", "bool", "type"];
const RESULTS: Readonly<Record<string, StandardType>> = {
  not: BOOL,
  contains: BOOL,
  startsWith: BOOL,
  endsWith: BOOL,
  matches: BOOL,
  size: INT,
};

export class StandardChecker {
  readonly faults: Fault[] = [];
  /** The operands of arithmetic that are known to be numbers. */
  readonly numbers = new Set<CelTree>();
  readonly #variables = new Map<MacroVariable, StandardType>();
  readonly #isCounter: (root: string) => boolean;
  #macroDepth = 0;

  /** `isCounter` tells the roots that are declared as ints. */
  constructor(isCounter: (root: string) => boolean) {
    this.#isCounter = isCounter;
  }

  checkCondition(tree: CelTree): void {
    if (this.#typeOf(tree).name === "dyn" && this.faults.length === 0) this.faults.push(dynResult(tree.span));
  }

  #typeOf(tree: CelTree): StandardType {
    switch (tree.kind) {
      case "constant":
        return tree.value === null ? named("null") : typeof tree.value === "string" ? named("string") : BOOL;
      case "literal":
        return named(tree.literal.type);
      case "root":
        return this.#isCounter(tree.name) ? INT : DYN;
      case "variable":
        return this.#variables.get(tree.binding) ?? DYN;
      case "select":
        return this.#typeOf(tree.object).parts.at(-1) ?? DYN;
      case "index":
        this.#typeOf(tree.key);
        return this.#typeOf(tree.object).parts.at(-1) ?? DYN;
      case "has":
        this.#typeOf(tree.path);
        return BOOL;
      case "call":
        return this.#call(tree);
      case "list":
        return named("list", this.#member(tree.items));
      case "map":
        return named(
          "map",
          this.#member(tree.entries.map(([key]) => key)),
          this.#member(tree.entries.map(([, value]) => value)),
        );
      case "and":
      case "or":
        this.#typeOf(tree.left);
        this.#typeOf(tree.right);
        return BOOL;
      case "choose":
        this.#typeOf(tree.test);
        return this.#same(tree, this.#typeOf(tree.yes), this.#typeOf(tree.no));
      case "missing":
      case "bind":
        return DYN;
      default:
        return this.#macro(tree);
    }
  }

  /** A literal with members of two types holds dyn. */
  #member(trees: readonly CelTree[]): StandardType {
    const types = trees.map((tree) => this.#typeOf(tree));
    return types.reduce((joined, type) => common(joined, type) ?? DYN, types[0] ?? DYN);
  }

  #same(at: CelTree, left: StandardType, right: StandardType): StandardType {
    const type = common(left, right);
    if (!type) this.faults.push(typesDiffer(at.token, left.name, right.name));
    return type ?? DYN;
  }

  #call(tree: TreeOf<"call">): StandardType {
    const { name, args } = tree;
    const [left = DYN, right = DYN] = args.map((arg) => this.#typeOf(arg));
    if (ARITHMETIC.includes(name)) return this.#arithmetic(tree, left, right);
    if (name === "negate") return left;
    if (CONVERSIONS.includes(name)) return named(name);
    const isOrdering = ORDERINGS.includes(name);
    if (name === "in") this.#same(tree, left, right.parts[0] ?? DYN);
    else if (!isOrdering && name !== "equal" && name !== "notEqual") {
      return getOwn(RESULTS, name) ?? (name.startsWith("get") ? INT : DYN);
    }
    // Only inside a macro's body does standard CEL order numbers of two types.
    else if (!(isOrdering && this.#macroDepth > 0 && isNumber(left) && isNumber(right))) this.#same(tree, left, right);
    return BOOL;
  }

  #arithmetic(tree: TreeOf<"call">, left: StandardType, right: StandardType): StandardType {
    if (isNumber(left)) this.numbers.add(tree.args[0]);
    if (isNumber(right)) this.numbers.add(tree.args[1]);
    if (TIMES.includes(left.name) || TIMES.includes(right.name)) return timeResult(tree.name, left, right);
    if (left.name === "dyn" || right.name === "dyn") return left.name === "dyn" ? right : left;
    return this.#same(tree, left, right);
  }

  #macro(tree: MacroTree): StandardType {
    const element = this.#typeOf(tree.source).parts[0] ?? DYN;
    this.#variables.set(tree.binding, element);
    this.#macroDepth++;
    if (tree.test) this.#typeOf(tree.test);
    const kept = tree.kind === "collect" && tree.transform ? this.#typeOf(tree.transform) : element;
    this.#macroDepth--;
    return tree.kind === "collect" ? named("list", kept) : BOOL;
  }
}

function isNumber({ name }: StandardType): boolean {
  return NUMBERS.includes(name);
}

/** The more general of two types, if a value of one may stand for the other. */
function common(left: StandardType, right: StandardType): StandardType | undefined {
  if (left.name === "dyn" || right.name === "dyn") return DYN;
  if (left.name !== right.name) {
    const [time] = [left, right].filter(({ name }) => TIMES.includes(name));
    return left.name === "null" || right.name === "null" ? time : undefined;
  }
  const parts = left.parts.flatMap((part, index) => common(part, right.parts[index]) ?? []);
  return parts.length === left.parts.length ? named(left.name, ...parts) : undefined;
}

/** Beside a dyn, most of these operators have two overloads, and then the result is dyn too. */
function timeResult(operator: string, left: StandardType, right: StandardType): StandardType {
  const isSum = operator === "add";
  if (isSum && (left.name === "timestamp" || right.name === "timestamp")) return named("timestamp");
  if (!isSum && (right.name === "timestamp" || left.name === "duration")) return named("duration");
  return right.name === "duration" ? left : DYN;
}

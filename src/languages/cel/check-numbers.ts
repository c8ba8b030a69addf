// Two ints divide as CEL has it, so `7 / 2` is 3. These checks keep that from dropping a fraction of data unnoticed.

import type { Fault } from "../../source/diagnostic.ts";
import { type Known, mayBe, mustBe, numberKindOf, originOf } from "./known.ts";
import * as messages from "./messages.ts";
import { isArithmetic } from "./operators.ts";
import { type CelTree, subtreesOf, type TreeOf } from "./tree.ts";

/** Standard CEL refuses arithmetic on an int and a double. With no data in it, there is no reason to allow it. */
export function mixesConstants(tree: TreeOf<"call">, args: readonly Known[]): boolean {
  const has = (kind: "int" | "double"): boolean => args.some((arg) => mustBe(arg, kind));
  return isArithmetic(tree.name) && has("int") && has("double") && isConstant(tree);
}

function isConstant(tree: CelTree): boolean {
  return tree.kind !== "root" && tree.kind !== "variable" && subtreesOf(tree).every(isConstant);
}

/** The result of a call, with what it takes from the context. */
export function traced(tree: TreeOf<"call">, args: readonly Known[], result: Known): Known {
  if (tree.name === "int") return result;
  const isCount = args.every((arg) => numberKindOf(arg) === undefined);
  const origin = originOf(args);
  const truncatedAt = origin && dividesInts(tree, args) ? tree.token : args.find((arg) => arg.truncatedAt)?.truncatedAt;
  return {
    ...result,
    origin: origin && isCount ? "count" : origin,
    truncatedAt: mustBe(result, "int") ? truncatedAt : undefined,
  };
}

function dividesInts({ name, args: [dividend] }: TreeOf<"call">, args: readonly Known[]): boolean {
  const isMeant = dividend?.kind === "call" && dividend.name === "int";
  return name === "divide" && !isMeant && args.every((arg) => numberKindOf(arg) === "int");
}

/** A count may be divided by a constant, as in `xs[size(xs) / 2]`, unless the quotient then meets a fraction. */
export function quotientFault(tree: TreeOf<"call">, args: readonly Known[]): Fault | undefined {
  if (dividesInts(tree, args) && (args[0].origin === "value" || args[1].origin)) {
    return messages.intQuotient(tree.token);
  }
  const truncatedAt = args.find((arg) => arg.truncatedAt)?.truncatedAt;
  const meetsFraction = !tree.callee && args.some((arg) => arg.kinds && mayBe(arg, "double", "number"));
  return truncatedAt && meetsFraction ? messages.intQuotient(truncatedAt) : undefined;
}

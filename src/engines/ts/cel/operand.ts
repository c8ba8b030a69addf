import type { CelLiteral, Node } from "../../../ir/nodes.ts";
import type { ValueObject } from "../../../value/value.ts";
import type { Closure, State } from "../state.ts";
import { makeDouble } from "./numbers.ts";
import { Bytes, type CelValue, type Compile, Count, type Outcome, TypeValue } from "./values.ts";

/**
 * An argument of a call. Most are a literal, or a plain path that ends in a scalar, and those are read here in a
 * method that the caller can inline, where a closure for each step would cost a dynamic call.
 */
export class Operand {
  private readonly evaluate: Closure<Outcome>;
  private readonly constant: CelValue | undefined;
  private readonly path: readonly string[] | undefined;

  constructor(node: Node, compile: Compile) {
    this.evaluate = compile(node);
    this.constant =
      node.op === "constant" ? node.value : node.op === "celLiteral" ? literalValue(node.literal) : undefined;
    this.path = plainPath(node);
  }

  read(state: State): Outcome {
    if (this.constant !== undefined) return this.constant;
    return (this.path === undefined ? undefined : scalarAt(state.context, this.path)) ?? this.evaluate(state);
  }
}

export function literalValue(literal: CelLiteral): CelValue {
  switch (literal.type) {
    case "int":
      return Number.isSafeInteger(Number(literal.value)) ? Number(literal.value) : literal.value;
    case "uint":
      return new Count("uint", literal.value);
    case "double":
      return makeDouble(literal.value);
    case "bytes":
      return new Bytes(literal.value);
    case "type":
      return new TypeValue(literal.value);
  }
}

/** The keys of a path from the context on which no step has a guard. */
function plainPath(node: Node): string[] | undefined {
  const keys: string[] = [];
  let step = node;
  for (; step.op === "fieldOrError" && step.guard === undefined; step = step.object) keys.push(interned(step.key));
  return step.op === "context" ? keys.reverse() : undefined;
}

/** The runtime's own copy of a property name, which it looks up by identity. */
function interned(key: string): string {
  return Object.keys({ [key]: null })[0];
}

/** Nothing if the path meets anything out of the ordinary, which the closures then deal with. */
function scalarAt(context: ValueObject, path: readonly string[]): CelValue | undefined {
  let object = context;
  for (let at = 0; ; ) {
    const key = path[at];
    // biome-ignore lint/suspicious/noPrototypeBuiltins: with `getOwn` and `isObject`, a whole filter takes 15% longer
    const value = Object.prototype.hasOwnProperty.call(object, key) ? object[key] : undefined;
    if (++at === path.length) {
      return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value) ? value : undefined;
    }
    if (!isPlain(value)) return undefined;
    object = value;
  }
}

function isPlain(value: unknown): value is ValueObject {
  return typeof value === "object" && value !== null && value.constructor === Object;
}

// A chain of fields is read by one loop. Plain data never leaves it, whichever language the chain was written in.

import type { Node, Variable } from "../../ir/nodes.ts";
import { interned } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { fieldOrError } from "./cel/reads.ts";
import type { ReadField } from "./members.ts";
import { fieldOrFail, fieldOrNull } from "./navigation.ts";
import { Bit, bitOf, Passing } from "./passing.ts";
import { type Finish, type SiteCompiler, takePath } from "./sites.ts";
import type { Closure, State } from "./state.ts";

export type FieldRead = Extract<Node, { op: "fieldOrNull" | "fieldOrFail" | "fieldOrError" }>;

export interface PathCompiler extends SiteCompiler {
  readonly sharedPaths: ReadonlyMap<Node, Variable>;
}

interface Step {
  readonly key: string;
  readonly passing: Passing;
  readonly declaredOnly: boolean;
  /** Holds the value for the other reads of this path, or is `UNSHARED`. */
  readonly variable: Variable;
  readonly read: FieldRead;
  /** Made when it is first needed, which for most steps is never. */
  readField: ReadField | undefined;
}

const UNSHARED = -1;
/** A shared variable holds a scalar or an object, so `typeof` tells whether a path can go on from it. */
const SHAREABLE = Bit.Any & ~Bit.Array;

export function isFieldRead(part: { readonly op: string }): part is FieldRead {
  return part.op === "fieldOrNull" || part.op === "fieldOrFail" || part.op === "fieldOrError";
}

export function compilePath(end: FieldRead, compiler: PathCompiler): Closure {
  const reads: FieldRead[] = [];
  let root: Node = end;
  for (; isFieldRead(root); root = root.object) reads.push(root);
  const steps = reads.reverse().map((read) => stepOf(read, compiler));
  const start = root.op === "context" ? undefined : compiler.node(root);
  // Where a path is shared, so is every beginning of it.
  const shared = steps.findLastIndex((step) => step.variable !== UNSHARED) + 1;

  function readFrom(state: State, origin: Value): Value {
    if (start !== undefined) return follow(state, steps, 0, origin, bitOf(origin) === Bit.Object);
    for (let known = shared; known > 0; known--) {
      const value = state.variables[steps[known - 1].variable] as Value | undefined;
      if (value !== undefined) return follow(state, steps, known, value, typeof value === "object" && value !== null);
    }
    return follow(state, steps, 0, origin, true);
  }

  const general: Closure = (state) => readFrom(state, start === undefined ? state.context : start(state));
  if (compiler.sites === undefined || !passesObjects(steps)) return general;
  const { passing } = steps[steps.length - 1];
  const finish: Finish = (state, origin, found) =>
    found !== undefined && state.undeclared === undefined && passing.admits(found, bitOf(found))
      ? found
      : readFrom(state, origin);
  return takePath(compiler.sites, start ?? compiler.node(root), keysOf(steps), finish) ?? general;
}

/** Whether any plain object passes each step before the last. */
function passesObjects(steps: readonly Step[]): boolean {
  return steps.slice(0, -1).every(({ passing }) => passing.admits({}, Bit.Object));
}

function keysOf(steps: readonly Step[]): string[] {
  return steps.map(({ key }) => key);
}

function stepOf(read: FieldRead, compiler: PathCompiler): Step {
  return {
    key: interned(read.key),
    passing: Passing.of(read.guard),
    declaredOnly: read.op === "fieldOrNull" && read.declaredOnly === true,
    variable: compiler.sharedPaths.get(read) ?? UNSHARED,
    read,
    readField: undefined,
  };
}

function fieldReader(read: FieldRead): ReadField {
  // Values of CEL's own kinds pass only between CEL nodes.
  if (read.op === "fieldOrError") return fieldOrError(read) as ReadField;
  return read.op === "fieldOrFail" ? fieldOrFail(read) : fieldOrNull(read);
}

function follow(state: State, steps: readonly Step[], from: number, start: Value, startsAtObject: boolean): Value {
  let value = start;
  let isObject = startsAtObject;
  for (let at = from; at < steps.length; at++) {
    const step = steps[at];
    // biome-ignore lint/suspicious/noPrototypeBuiltins: `Object.hasOwn` costs one more call
    const isOwn = isObject && Object.prototype.hasOwnProperty.call(value, step.key);
    const member = isOwn ? (value as ValueObject)[step.key] : undefined;
    let bit = bitOf(member);
    const mayBeHidden = step.declaredOnly && state.undeclared !== undefined;
    if (member !== undefined && !mayBeHidden && step.passing.admits(member, bit)) {
      value = member;
    } else {
      step.readField ??= fieldReader(step.read);
      value = step.readField(state, value);
      bit = bitOf(value);
    }
    isObject = bit === Bit.Object;
    if (step.variable !== UNSHARED && (bit & SHAREABLE) !== 0) state.variables[step.variable] = value;
  }
  return value;
}

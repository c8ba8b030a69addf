// A chain of fields is read by one loop. Plain data never leaves it, whichever language the chain was written in.

import type { Part } from "../../ir/children.ts";
import { type FieldRead, isFieldRead, type Lookup } from "../../ir/lookups.ts";
import type { Ir, Node, Variable } from "../../ir/nodes.ts";
import { pathsOf } from "../../ir/paths.ts";
import { interned } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { fieldOrError } from "./cel/reads.ts";
import { type CachingCompiler, type Finish, take } from "./inline-caches.ts";
import type { ReadField } from "./members.ts";
import { fieldOrFail, fieldOrNull } from "./navigation.ts";
import { Bit, bitOf, QuickCheck } from "./quick-check.ts";
import type { Closure, State } from "./state.ts";

export interface PathCompiler extends CachingCompiler {
  readonly sharedPaths: ReadonlyMap<Part, Variable>;
}

interface ChainLink {
  readonly key: string;
  readonly quickCheck: QuickCheck;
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

/** For each read whose value another needs too, the variable that holds it. They follow the program's own. */
export function sharedPathsOf(ir: Ir): { variableOf: ReadonlyMap<Part, Variable>; variables: number } {
  const variables = new Map<Lookup, Variable>();
  const variableOf = new Map<Part, Variable>();
  for (const [read, lookup] of pathsOf(ir).lookups) {
    if (!lookup.startsAtContext || lookup.count === 1) continue;
    const variable = variables.get(lookup) ?? ir.variables + variables.size;
    variables.set(lookup, variable);
    variableOf.set(read, variable);
  }
  return { variableOf, variables: ir.variables + variables.size };
}

export function compilePath(end: FieldRead, compiler: PathCompiler): Closure {
  const reads: FieldRead[] = [];
  let root: Node = end;
  for (; isFieldRead(root); root = root.object) reads.push(root);
  const steps = reads.reverse().map((read) => stepOf(read, compiler));
  const caches = take(compiler.caches?.readers, steps.length);
  if (caches !== undefined) {
    const link = (parent: Closure, step: ChainLink, at: number): Closure =>
      caches[at](step.key, step.variable, parent, finishOf(step));
    return steps.reduce(link, compiler.node(root));
  }
  const start = root.op === "context" ? undefined : compiler.node(root);
  // Where a path is shared, so is every beginning of it.
  const shared = steps.findLastIndex((step) => step.variable !== UNSHARED) + 1;

  return (state) => {
    if (start !== undefined) {
      const value = start(state);
      return follow(state, steps, 0, value, bitOf(value) === Bit.Object);
    }
    for (let known = shared; known > 0; known--) {
      const value = state.variables[steps[known - 1].variable] as Value | undefined;
      if (value !== undefined) return follow(state, steps, known, value, typeof value === "object" && value !== null);
    }
    return follow(state, steps, 0, state.context, true);
  };
}

function stepOf(read: FieldRead, compiler: PathCompiler): ChainLink {
  return {
    key: interned(read.key),
    quickCheck: QuickCheck.of(read.guard),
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

function follow(state: State, steps: readonly ChainLink[], from: number, start: Value, startsAtObject: boolean): Value {
  let value = start;
  let isObject = startsAtObject;
  for (let at = from; at < steps.length; at++) {
    const step = steps[at];
    // biome-ignore lint/suspicious/noPrototypeBuiltins: `Object.hasOwn` costs one more call
    const isOwn = isObject && Object.prototype.hasOwnProperty.call(value, step.key);
    const member = isOwn ? (value as ValueObject)[step.key] : undefined;
    let bit = bitOf(member);
    const mayBeHidden = step.declaredOnly && state.undeclared !== undefined;
    if (member !== undefined && !mayBeHidden && step.quickCheck.admits(member, bit)) {
      value = member;
      share(state, step.variable, value, bit);
    } else {
      value = readAny(state, step, value);
      bit = bitOf(value);
    }
    isObject = bit === Bit.Object;
  }
  return value;
}

/** The rest of one turn of `follow`, for a reader with its own inline cache. */
function finishOf(step: ChainLink): Finish {
  const { quickCheck, declaredOnly, variable } = step;
  return (state, object, found, isPlain) => {
    const bit = isPlain && !Array.isArray(found) ? Bit.Object : bitOf(found);
    const mayBeHidden = declaredOnly && state.undeclared !== undefined;
    if (found === undefined || mayBeHidden || !quickCheck.admits(found, bit)) return readAny(state, step, object);
    share(state, variable, found, bit);
    return found;
  };
}

function readAny(state: State, step: ChainLink, object: Value): Value {
  step.readField ??= fieldReader(step.read);
  const value = step.readField(state, object);
  share(state, step.variable, value, bitOf(value));
  return value;
}

function share(state: State, variable: Variable, value: Value, bit: number): void {
  if (variable !== UNSHARED && (bit & SHAREABLE) !== 0) state.variables[variable] = value;
}

// How every language takes a member out of a container: checked to be JSON, and conformed if there is a guard.

import { evaluationError } from "../../ir/failures.ts";
import type { Guard, NodeOf, Site } from "../../ir/nodes.ts";
import { deferredError } from "../../source/deferred-error.ts";
import type { Diagnostic } from "../../source/diagnostic.ts";
import { formatPath, type Path } from "../../source/path.ts";
import { type Conformed, conformValue, shallowViolation } from "../../types/conform.ts";
import { brokenRule } from "../../types/rules.ts";
import type { Schema } from "../../types/schema.ts";
import { hasBranches } from "../../types/schema-graph.ts";
import { declaresInteger, isLooselySpelt, respelt } from "../../types/spelling.ts";
import type { Violation } from "../../types/violation.ts";

import { inheritsGetter, isArray, isObject, kindOf } from "../../value/kind.ts";
import { classGetter, notJson } from "../../value/messages.ts";

import { isNumeric } from "../../value/number.ts";
import type { Container, Value, ValueObject } from "../../value/value.ts";
import { CelError, Optional } from "./cel/values.ts";
import { locate } from "./locate.ts";
import { bitOf, QuickCheck } from "./quick-check.ts";
import { quickExcerpt } from "./quick-excerpt.ts";
import type { Closure, Compiler, State } from "./state.ts";

/** Conforming a text shorter than this again is cheaper than remembering it. */
const LONG_TEXT = 64;

/** All that reading one field may mean: a missing key, a default, a guard, a parent of another kind. */
export type ReadField<Result = Value> = (state: State, parent: Result) => Result;

/** Reads members for one node of the program. */
export class MemberReader {
  readonly #guard: Guard | undefined;
  readonly #site: Site;
  readonly #hasBranches: boolean;
  readonly #quickCheck: QuickCheck;

  constructor(node: { readonly guard?: Guard; readonly site: Site }) {
    this.#guard = node.guard;
    this.#site = node.site;
    this.#quickCheck = QuickCheck.of(node.guard);
    this.#hasBranches =
      node.guard !== undefined && (hasBranches(node.guard.schema) || node.guard.schema.unsupported !== undefined);
  }

  /** Undefined if the key is missing and the guard has no default for it. */
  field(state: State, object: ValueObject, key: string): Value | undefined {
    const member = Object.hasOwn(object, key) || claimsKey(object, key) ? object[key] : undefined;
    return member === undefined ? this.#missing(state, object, key) : this.#admit(state, object, key, member);
  }

  /** `index` is within the array. A hole reads as null, as it is written in JSON. */
  element(state: State, array: readonly Value[], index: number): Value {
    return this.#admit(state, array, index, array[index] ?? null);
  }

  #missing(state: State, object: ValueObject, key: string): Value | undefined {
    if (inheritsGetter(object, key)) {
      const problem = classGetter(object, formatPath([...locate(state.context, object), key]));
      state.fail({ why: "other", problem }, this.#site);
    }
    if (this.#guard === undefined) return undefined;
    const { schema, required } = this.#guard;
    // A default conforms already, but the keys in it that are not declared have yet to be noted.
    if (schema.default !== undefined) return this.#conform(state, object, key, schema.default, this.#guard);
    if (!required) return undefined;
    return this.#refuse(state, object, key, { path: [], keyword: "required", schema, found: "null" });
  }

  #admit(state: State, parent: Container, step: string | number, member: Value): Value {
    if (this.#quickCheck.admits(member, bitOf(member))) return member;
    if (kindOf(member) === undefined) this.#refuseForeign(state, parent, step, member);
    return this.#guard === undefined ? member : this.#conform(state, parent, step, member, this.#guard);
  }

  #conform(state: State, parent: Container, step: string | number, member: Value, guard: Guard): Value {
    if (guard.whole && (this.#hasBranches || isCostly(member))) {
      const outcome = state.at(this.#site, () => conformOnce(state, guard, member));
      return outcome.violation ? this.#refuse(state, parent, step, outcome.violation) : outcome.value;
    }
    const violation = guard.whole
      ? scalarViolation(state, guard.schema, member)
      : shallowViolation(guard.schema, member);
    if (violation) return this.#refuse(state, parent, step, violation);
    return guard.whole && isLooselySpelt(member) && declaresInteger(guard.schema) ? respelt(member) : member;
  }

  #refuse(state: State, parent: Container, step: string | number, violation: Violation): never {
    refuseAt(state, parent, [step, ...violation.path], violation, this.#site);
  }

  #refuseForeign(state: State, parent: Container, step: string | number, member: unknown): never {
    const place = formatPath([...locate(state.context, parent), step]);
    state.fail({ why: "other", problem: notJson(member, place) }, this.#site);
  }
}

/** `below` leads from the container to the value at fault. The container is searched for only if the error is read. */
function refuseAt(
  { context, limits }: State,
  container: Container,
  below: Path,
  violation: Violation,
  site: Site | undefined,
): never {
  const explain = (): readonly Diagnostic[] => {
    const path = [...locate(context, container), ...below];
    return evaluationError({ why: "invalidContext", violation: { ...violation, path } }, site, limits).diagnostics;
  };
  throw deferredError(explain, undefined, () => "invalid_context");
}

export function compileConform({ operand, guard, site }: NodeOf<"conform">, compiler: Compiler): Closure {
  const container = compiler.node(operand);
  const passesUnchanged = quickExcerpt(guard);
  const conform = (state: State, value: Value): Value => {
    if (value instanceof Optional) return conformWrapped(value, (inner) => conform(state, inner));
    if (passesUnchanged(value) || value instanceof CelError || !(isArray(value) || isObject(value))) return value;
    const outcome = state.at(site, () => conformOnce(state, guard, value));
    if (!outcome.violation) return outcome.value;
    return refuseAt(state, value, outcome.violation.path, outcome.violation, site);
  };
  return (state) => conform(state, container(state));
}

/** Values of CEL's own kinds pass only between CEL nodes. */
function conformWrapped({ value }: Optional, conform: (value: Value) => Value): Value {
  return new Optional(value === undefined ? value : conform(value as Value)) as unknown as Value;
}

/** A proxy may answer `in` for a key that it does not list. The readers of inline-caches.ts cannot tell, so this agrees. */
function claimsKey(object: ValueObject, key: string): boolean {
  return key in object && Object.getPrototypeOf(object) === Object.prototype && !(key in Object.prototype);
}

/** For a scalar that is cheap to check, under a schema with no branches. */
function scalarViolation(state: State, schema: Schema, scalar: Value): Violation | undefined {
  const violation = shallowViolation(schema, scalar);
  const keyword = violation ? undefined : brokenRule(schema, scalar, state.budget);
  return keyword ? { path: [], keyword, schema, found: kindOf(scalar) ?? "null" } : violation;
}

function isCostly(value: Value): boolean {
  return typeof value === "string"
    ? value.length >= LONG_TEXT
    : typeof value === "object" && value !== null && !isNumeric(value);
}

/** A loop that reads the same large value on every turn pays for conforming it once. */
function conformOnce(state: State, guard: Guard, member: Value): Conformed {
  const { schema, hides } = guard;
  const isKept = isCostly(member);
  const known = isKept ? state.conformed?.get(guard)?.get(member) : undefined;
  if (known !== undefined) return { value: known };
  const noteUndeclared = (object: ValueObject, keys: ReadonlySet<string>): void => {
    state.undeclared ??= new Map();
    state.undeclared.set(object, keys);
  };
  const outcome = conformValue(schema, member, {
    budget: state.budget,
    onUndeclared: hides ? noteUndeclared : undefined,
  });
  if (isKept && outcome.violation === undefined) {
    state.conformed ??= new Map();
    state.conformed.set(guard, (state.conformed.get(guard) ?? new Map()).set(member, outcome.value));
  }
  return outcome;
}

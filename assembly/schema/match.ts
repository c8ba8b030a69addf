// Whether a value, as it was given, keeps a schema. Nothing is changed here, so a branch may be tried and dropped.

import { Arena, allocate, releaseArena } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";
import { Evaluation, fail, failSoftly, spend } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { compareDecimals, isWhole, isZero, remainderOfDecimals } from "../decimal/arithmetic.ts";
import { toDecimal } from "../decimal/parse.ts";
import { reportPath } from "../json/details.ts";
import { deepEqual, hasRepeat, sameDecimal } from "../json/equality.ts";
import { findMember, membersOf } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { codePointLength, compareStrings, keyOf } from "../json/strings.ts";
import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { Accepts, SchemaRule } from "../shared/schema-rules.ts";
import { HOST_CALL_STEPS, keySteps, MEMBER_STEPS, textSteps } from "../shared/steps.ts";
import { markEvaluated } from "./complete.ts";
import { recall, remember, UNKNOWN } from "./memo.ts";
import { Case, List, listsKeyOf, RuleEntry, Schema } from "./schema.ts";
import { isLooselySpelt, Spelling } from "./spelling.ts";

/** The last violation that was found: the value, and the rule or (for its type) the schema that it broke. */
export class Violation {
  static value: Cell = NONE;
  static rule: usize = 0;
}

// biome-ignore format: by kind
const ACCEPTED_AS = memory.data<u8>([
  u8(Accepts.Null), u8(Accepts.Boolean), u8(Accepts.Boolean),
  u8(Accepts.Number), u8(Accepts.Number), u8(Accepts.Number), u8(Accepts.Number), u8(Accepts.Number),
  u8(Accepts.String), u8(Accepts.Array), u8(Accepts.Object),
]);

export function violation(value: Cell, rule: usize): bool {
  Violation.value = value;
  Violation.rule = rule;
  return false;
}

/** Stops the evaluation with the last violation. */
export function refuse(): void {
  reportPath(Violation.value);
  fail(FailureCode.InvalidContext, i32(Violation.rule), Violation.value.header);
}

/** As `refuse`, for a caller that only hands the result on as that of its instruction. */
export function refuseSoftly(): Cell {
  reportPath(Violation.value);
  failSoftly(FailureCode.InvalidContext, i32(Violation.rule), Violation.value.header);
  return Violation.value;
}

/** While this is set, no default stands in for a required key. */
let asWritten = false;

/** For a guard. An earlier record may have failed in the middle of a branch. */
export function conforms(value: Cell, schema: Schema): bool {
  asWritten = false;
  return matches(value, schema);
}

/** The question that a branch, a condition and `not` ask. */
export function matchesAsWritten(value: Cell, schema: Schema): bool {
  const outer = asWritten;
  asWritten = true;
  const holds = matches(value, schema);
  asWritten = outer;
  return holds;
}

/** Gives `holds`, and records a violation of the rule if it is false. */
function judged(holds: bool, value: Cell, entry: RuleEntry): bool {
  return holds || violation(value, changetype<usize>(entry));
}

function hasKind(value: Cell, schema: Schema): bool {
  if ((load<u8>(ACCEPTED_AS + value.kind) & schema.accepts) !== 0) return true;
  if (value.isNumber && (schema.accepts & Accepts.Integer) !== 0 && (value.isSpeltWhole || isWhole(toDecimal(value)))) {
    if (isLooselySpelt(value)) Spelling.hasLooseInteger = true;
    return true;
  }
  return violation(value, changetype<usize>(schema));
}

/** The kind, and the length of an array: all that can be told without reading the members. */
export function matchesOutline(value: Cell, schema: Schema): bool {
  if (!hasKind(value, schema)) return false;
  if (value.kind !== Kind.Array) return true;
  for (let entry = schema.rules; entry.rule !== SchemaRule.End; entry = entry.next) {
    if ((entry.rule === SchemaRule.MinItems || entry.rule === SchemaRule.MaxItems) && !arrayKeeps(value, entry))
      return false;
  }
  return true;
}

export function matches(value: Cell, schema: Schema): bool {
  spend(MEMBER_STEPS);
  if (!hasKind(value, schema)) return false;
  let entry = schema.rules;
  if (entry.rule === SchemaRule.End) return true;
  // A verdict as written goes under the address of the schema's second word.
  const task = changetype<usize>(schema) + (asWritten ? 4 : 0);
  const known = recall(value, task);
  if (known !== UNKNOWN) return known.brokenRule === 0 || violation(known.result, known.brokenRule);
  const mark = Arena.top;
  const stepsBefore = Evaluation.steps;
  while (entry.rule !== SchemaRule.End && keeps(value, schema, entry)) entry = entry.next;
  releaseArena(mark);
  const holds = entry.rule === SchemaRule.End;
  remember(value, task, stepsBefore - Evaluation.steps, Violation.value, holds ? 0 : Violation.rule);
  return holds;
}

function keeps(value: Cell, schema: Schema, entry: RuleEntry): bool {
  switch (entry.rule) {
    case SchemaRule.Unsupported:
      // No union and no `not` may take this for a verdict.
      if (!judged((load<u8>(ACCEPTED_AS + value.kind) & entry.first) === 0, value, entry)) refuse();
      return true;
    case SchemaRule.Enum:
      return judged(isListed(value, entry.list, i32(entry.second)), value, entry);
    case SchemaRule.AllOf:
      return matches(value, entry.schema);
    case SchemaRule.Not:
      return judged(!matchesAsWritten(value, entry.schema), value, entry);
    case SchemaRule.AnyOf:
    case SchemaRule.OneOf:
      return unionKeeps(value, entry);
    case SchemaRule.If:
      return matches(value, entry.secondList.at<Schema>(matchesAsWritten(value, entry.schema) ? 0 : 1));
    case SchemaRule.Choice:
      return !value.isContainer || keepsOneCase(value, casesLeft(value, entry.list));
    case SchemaRule.Unevaluated:
      return value.kind !== entry.second || unevaluatedKeep(value, markEvaluated(value, schema), entry.schema);
    default:
      if (value.kind === Kind.Object) return objectKeeps(value, schema, entry);
      if (value.kind === Kind.Array) return arrayKeeps(value, entry);
      if (value.kind === Kind.String) return judged(stringKeeps(value, entry), value, entry);
      return !value.isNumber || judged(numberKeeps(value, entry), value, entry);
  }
}

/** From `orderedFrom` on, `allowed` holds numbers and then strings, both in order. */
function isListed(value: Cell, allowed: List, orderedFrom: i32): bool {
  if (value.isNumber) return isInOrdered(toDecimal(value), allowed, orderedFrom);
  if (value.kind === Kind.String) return isInOrdered(value, allowed, orderedFrom);
  for (let position = 0; position < orderedFrom; position++) {
    const constant = allowed.at<Cell>(position);
    spend(1);
    if (constant.kind === value.kind && deepEqual(value, constantValue(constant), sameDecimal)) return true;
  }
  return false;
}

function isInOrdered(value: Cell, allowed: List, from: i32): bool {
  spend(MEMBER_STEPS);
  let low = from;
  let high = allowed.count;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compareScalars(value, allowed.at<Cell>(middle));
    if (order === 0) return true;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return false;
}

function compareScalars(value: Cell, constant: Cell): i32 {
  if (value.isNumber) return constant.isNumber ? compareDecimals(value, toDecimal(constant)) : -1;
  return constant.isNumber ? 1 : compareStrings(value, constant);
}

/** The position of the first branch that the value matches, or the count if it matches none. */
export function firstMatch(value: Cell, branches: List, from: i32, isAsWritten: bool): i32 {
  const outer = asWritten;
  asWritten = isAsWritten;
  let position = from;
  while (position < branches.count && !matches(value, branches.at<Schema>(position))) position++;
  asWritten = outer;
  return position;
}

/** Whether the branches are to be judged as written. Defaults stand in only if none matches without them. */
export function matchesBranchAsWritten(value: Cell, branches: List): bool {
  return asWritten || firstMatch(value, branches, 0, true) < branches.count;
}

function unionKeeps(value: Cell, entry: RuleEntry): bool {
  const branches = entry.list;
  const first = firstMatch(value, branches, 0, true);
  if (first === branches.count) return asWritten ? judged(false, value, entry) : keepsMeantBranch(value, entry);
  if (entry.rule === SchemaRule.AnyOf) return true;
  return judged(firstMatch(value, branches, first + 1, true) === branches.count, value, entry);
}

/** Tries again with defaults standing in. If kinds and tags point to one branch, its violation says the most. */
function keepsMeantBranch(value: Cell, entry: RuleEntry): bool {
  const branches = entry.list;
  const tests = entry.secondList;
  let meant = 0;
  let lastMeant = 0;
  let count = 0;
  for (let position = 0; position < branches.count; position++) {
    if (!matches(value, tests.at<Schema>(position))) continue;
    meant++;
    lastMeant = position;
    if (matches(value, branches.at<Schema>(position)) && (++count > 1 || entry.rule === SchemaRule.AnyOf)) break;
  }
  if (count === 1) return true;
  // The tests since then have replaced its violation, so the schema that explains the most is matched again.
  const explains = meant === 0 ? tests.at<Schema>(branches.count) : branches.at<Schema>(lastMeant);
  return (meant > 1 || matches(value, explains)) && judged(false, value, entry);
}

/** The cases whose tests a value passes, in the first list where it passes any. */
export function casesLeft(value: Cell, lists: List): List {
  let left = changetype<List>(0);
  for (let level = 0; level < lists.count; level++) {
    const cases = lists.at<List>(level);
    left = changetype<List>(allocate(offsetof<List>() + (usize(cases.count) << 2)));
    left.count = 0;
    for (let position = 0; position < cases.count; position++) {
      if (matchesAsWritten(value, cases.at<Case>(position).test)) left.push<Case>(cases.at<Case>(position));
    }
    if (left.count > 0) break;
  }
  return left;
}

/** The first case is tried last, so that its violation is the one reported. */
function keepsOneCase(value: Cell, left: List): bool {
  let position = left.count - 1;
  while (position >= 0 && !matches(value, left.at<Case>(position).schema)) position--;
  return position >= 0;
}

function unevaluatedKeep(container: Cell, evaluated: Cell, schema: Schema): bool {
  const members = membersOf(container);
  for (let position = 0; position < members.count; position++) {
    if (!membersOf(evaluated).at(position).has(Flag.Declared) && !matches(members.at(position), schema)) return false;
  }
  return true;
}

function numberKeeps(number: Cell, entry: RuleEntry): bool {
  if (entry.rule < SchemaRule.Minimum || entry.rule > SchemaRule.MultipleOf) return true;
  if (entry.rule === SchemaRule.MultipleOf)
    return isZero(remainderOfDecimals(toDecimal(number), toDecimal(entry.cell)));
  const order = compareDecimals(toDecimal(number), toDecimal(entry.cell));
  if (order === 0) return entry.rule === SchemaRule.Minimum || entry.rule === SchemaRule.Maximum;
  return order > 0 === (entry.rule === SchemaRule.Minimum || entry.rule === SchemaRule.ExclusiveMinimum);
}

function stringKeeps(text: Cell, entry: RuleEntry): bool {
  if (entry.rule === SchemaRule.MinLength) return u32(codePointLength(text)) >= entry.first;
  if (entry.rule === SchemaRule.MaxLength) return u32(codePointLength(text)) <= entry.first;
  return entry.rule !== SchemaRule.Pattern || matchesPattern(text, entry.first, entry.second);
}

function matchesPattern(text: Cell, pattern: i32, size: i32): bool {
  spend(HOST_CALL_STEPS + i64(size) * (textSteps(text.length) + 1));
  return host.matches(pattern, text.start, text.length);
}

function arrayKeeps(array: Cell, entry: RuleEntry): bool {
  const elements = membersOf(array);
  const count = u32(elements.count);
  switch (entry.rule) {
    case SchemaRule.MinItems:
      return judged(count >= entry.first, array, entry);
    case SchemaRule.MaxItems:
      return judged(count <= entry.first, array, entry);
    case SchemaRule.UniqueItems:
      return judged(!hasRepeat(array), array, entry);
    case SchemaRule.PrefixItem:
      return entry.first >= count || matches(elements.at(entry.first), entry.memberSchema);
    case SchemaRule.Items:
      for (let position = entry.first; position < count; position++) {
        if (!matches(elements.at(position), entry.memberSchema)) return false;
      }
      return true;
    case SchemaRule.Contains: {
      let found: u32 = 0;
      for (let position = 0; position < elements.count; position++) {
        if (matchesAsWritten(elements.at(position), entry.schema)) found++;
      }
      return judged(found >= entry.secondList.at<u32>(0) && found <= entry.secondList.at<u32>(1), array, entry);
    }
    default:
      return true;
  }
}

function objectKeeps(object: Cell, schema: Schema, entry: RuleEntry): bool {
  switch (entry.rule) {
    case SchemaRule.Required:
      spend(1);
      return judged((entry.second !== 0 && !asWritten) || findMember(object, entry.cell) !== NONE, object, entry);
    case SchemaRule.Property: {
      spend(1);
      const member = findMember(object, entry.cell);
      return member === NONE || matches(member, entry.memberSchema);
    }
    case SchemaRule.MinProperties:
      return judged(u32(membersOf(object).count) >= entry.first, object, entry);
    case SchemaRule.MaxProperties:
      return judged(u32(membersOf(object).count) <= entry.first, object, entry);
    case SchemaRule.PatternProperty:
    case SchemaRule.AdditionalProperties:
    case SchemaRule.PropertyNames:
      return everyMemberKeeps(object, schema, entry);
    default:
      return true;
  }
}

function everyMemberKeeps(object: Cell, schema: Schema, entry: RuleEntry): bool {
  const members = membersOf(object);
  spend(keySteps(members.count));
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    if (entry.rule === SchemaRule.PropertyNames) {
      if (!matchesAsWritten(keyOf(member), entry.schema)) return judged(false, object, entry);
      continue;
    }
    const applies =
      entry.rule === SchemaRule.PatternProperty
        ? matches(keyOf(member), entry.schema)
        : isAdditional(member, schema, entry);
    if (applies && !matches(member, entry.memberSchema)) return false;
  }
  return true;
}

/** Whether a member has neither a name nor a pattern in a schema. The rules of the patterns come just before. */
export function isAdditional(member: Cell, schema: Schema, additional: RuleEntry): bool {
  if (listsKeyOf(additional.list, member)) return false;
  for (let entry = additional; entry !== schema.rules; ) {
    entry = entry.previous;
    if (entry.rule !== SchemaRule.PatternProperty) break;
    if (matches(keyOf(member), entry.schema)) return false;
  }
  return true;
}

// Whether a value, as it was given, keeps a schema. Nothing is changed here, so a branch may be tried and dropped.

import { Arena, releaseArena } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";
import * as host from "../base/host.ts";
import { Run, spend } from "../base/run.ts";
import { compareDecimals, isWhole, isZero, remainderOfDecimals } from "../decimal/arithmetic.ts";
import { HOST_CALL_STEPS } from "../decimal/double.ts";
import { toDecimal } from "../decimal/parse.ts";
import { deepEqual, hasRepeat, sameDecimal } from "../json/equality.ts";
import { findMember, membersOf } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { codePointLength, compareStrings, keyOf } from "../json/strings.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { Accepts, Rule } from "../shared/rules.ts";
import { keySteps, MEMBER_STEPS, textSteps } from "../shared/steps.ts";
import { recall, remember, UNKNOWN } from "./memo.ts";
import { List, listsKeyOf, RuleEntry, Schema } from "./schema.ts";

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

/** Gives `holds`, and records a violation of the rule if it is false. */
function judged(holds: bool, value: Cell, entry: RuleEntry): bool {
  return holds || violation(value, changetype<usize>(entry));
}

function hasKind(value: Cell, schema: Schema): bool {
  if ((load<u8>(ACCEPTED_AS + value.kind) & schema.accepts) !== 0) return true;
  if (value.isNumber && (schema.accepts & Accepts.Integer) !== 0 && (value.isSpeltWhole || isWhole(toDecimal(value))))
    return true;
  return violation(value, changetype<usize>(schema));
}

/** The kind, and the length of an array: all that can be told without reading the members. */
export function matchesOutline(value: Cell, schema: Schema): bool {
  if (!hasKind(value, schema)) return false;
  if (value.kind !== Kind.Array) return true;
  for (let entry = schema.rules; entry.rule !== Rule.End; entry = entry.next) {
    if ((entry.rule === Rule.MinItems || entry.rule === Rule.MaxItems) && !arrayKeeps(value, entry)) return false;
  }
  return true;
}

export function matches(value: Cell, schema: Schema): bool {
  // A part that an earlier read conformed has its defaults by now, and is no longer as it was given.
  if (value.has(Flag.Conformed)) return true;
  spend(MEMBER_STEPS);
  if (!hasKind(value, schema)) return false;
  let entry = schema.rules;
  if (entry.rule === Rule.End) return true;
  const known = recall(value, changetype<usize>(schema));
  if (known !== UNKNOWN) return known.brokenRule === 0 || violation(known.violatedBy, known.brokenRule);
  const mark = Arena.top;
  const stepsBefore = Run.steps;
  while (entry.rule !== Rule.End && keeps(value, entry)) entry = entry.next;
  releaseArena(mark);
  const holds = entry.rule === Rule.End;
  remember(value, changetype<usize>(schema), stepsBefore - Run.steps, Violation.value, holds ? 0 : Violation.rule);
  return holds;
}

function keeps(value: Cell, entry: RuleEntry): bool {
  switch (entry.rule) {
    case Rule.Enum:
      return judged(isListed(value, entry.list, i32(entry.second)), value, entry);
    case Rule.AllOf:
      return matches(value, entry.schema);
    case Rule.Not:
      return judged(!matches(value, entry.schema), value, entry);
    case Rule.AnyOf:
    case Rule.OneOf:
      return unionKeeps(value, entry);
    default:
      if (value.kind === Kind.Object) return objectKeeps(value, entry);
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
export function firstMatch(value: Cell, branches: List, from: i32): i32 {
  let position = from;
  while (position < branches.count && !matches(value, branches.at<Schema>(position))) position++;
  return position;
}

function unionKeeps(value: Cell, entry: RuleEntry): bool {
  const branches = entry.list;
  const first = firstMatch(value, branches, 0);
  if (first === branches.count) return entry.second === 0 && judged(false, value, entry);
  return entry.rule === Rule.AnyOf || judged(firstMatch(value, branches, first + 1) === branches.count, value, entry);
}

function numberKeeps(number: Cell, entry: RuleEntry): bool {
  if (entry.rule < Rule.Minimum || entry.rule > Rule.MultipleOf) return true;
  if (entry.rule === Rule.MultipleOf) return isZero(remainderOfDecimals(toDecimal(number), toDecimal(entry.cell)));
  const order = compareDecimals(toDecimal(number), toDecimal(entry.cell));
  if (order === 0) return entry.rule === Rule.Minimum || entry.rule === Rule.Maximum;
  return order > 0 === (entry.rule === Rule.Minimum || entry.rule === Rule.ExclusiveMinimum);
}

function stringKeeps(text: Cell, entry: RuleEntry): bool {
  if (entry.rule === Rule.MinLength) return u32(codePointLength(text)) >= entry.first;
  if (entry.rule === Rule.MaxLength) return u32(codePointLength(text)) <= entry.first;
  return entry.rule !== Rule.Pattern || matchesPattern(text, entry.first, entry.second);
}

export function matchesPattern(text: Cell, pattern: i32, size: i32): bool {
  spend(HOST_CALL_STEPS + i64(size) * (textSteps(text.length) + 1));
  return host.matches(pattern, text.start, text.length);
}

function arrayKeeps(array: Cell, entry: RuleEntry): bool {
  const elements = membersOf(array);
  const count = u32(elements.count);
  switch (entry.rule) {
    case Rule.MinItems:
      return judged(count >= entry.first, array, entry);
    case Rule.MaxItems:
      return judged(count <= entry.first, array, entry);
    case Rule.UniqueItems:
      return judged(!hasRepeat(array), array, entry);
    case Rule.PrefixItem:
      return entry.first >= count || matches(elements.at(entry.first), entry.memberSchema);
    case Rule.Items:
      for (let position = entry.first; position < count; position++) {
        if (!matches(elements.at(position), entry.memberSchema)) return false;
      }
      return true;
    default:
      return true;
  }
}

function objectKeeps(object: Cell, entry: RuleEntry): bool {
  switch (entry.rule) {
    case Rule.Required:
      spend(1);
      return judged(findMember(object, entry.cell) !== NONE, object, entry);
    case Rule.Property: {
      spend(1);
      const member = findMember(object, entry.cell);
      return member === NONE || matches(member, entry.memberSchema);
    }
    case Rule.MinProperties:
      return judged(u32(membersOf(object).count) >= entry.first, object, entry);
    case Rule.MaxProperties:
      return judged(u32(membersOf(object).count) <= entry.first, object, entry);
    case Rule.AdditionalProperties:
    case Rule.PropertyNames:
      return everyMemberKeeps(object, entry);
    default:
      return true;
  }
}

function everyMemberKeeps(object: Cell, entry: RuleEntry): bool {
  const members = membersOf(object);
  spend(keySteps(members.count));
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    if (entry.rule === Rule.PropertyNames) {
      if (!matches(keyOf(member), entry.schema)) return judged(false, object, entry);
    } else if (!listsKeyOf(entry.list, member) && !matches(member, entry.memberSchema)) {
      return false;
    }
  }
  return true;
}

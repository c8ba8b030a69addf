// Makes the conformed form of a value that has matched: a copy with its defaults, in which the keys that its schema
// declares are marked. The record itself never changes, so other programs can read it as it was given.

import { allocate } from "../base/arena.ts";
import { Cell, MEMBER_SIZE, NONE } from "../base/cell.ts";
import { Evaluation, spend } from "../base/evaluation.ts";
import { addMember, findMember, membersOf, newMembers } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { keyOf } from "../json/strings.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { Accepts, SchemaRule } from "../shared/schema-rules.ts";
import { MEMBER_STEPS } from "../shared/steps.ts";
import { casesLeft, firstMatch, isAdditional, matches, matchesAsWritten, matchesBranchAsWritten } from "./match.ts";
import { recall, remember, UNKNOWN } from "./memo.ts";
import { Case, List, listsKeyOf, RuleEntry, Schema } from "./schema.ts";
import { isLooselySpelt, respell, Spelling } from "./spelling.ts";

/** What a walk is for. Each marks the members that a schema declares. */
const enum Purpose {
  Fill = 1,
  /** For a branch that gives no defaults. */
  Declare,
  /** For `unevaluated…`: it stays at one level, and a condition or `contains` declares members too. */
  Evaluate,
}

/** A key that a copied object lacks, and the rule that has its default. */
@unmanaged
class Gap {
  next: Gap;
  object: Cell;
  property: RuleEntry;
}

const NO_GAP = changetype<Gap>(0);
/** The head of the list, which is no gap itself. */
const GAPS = changetype<Gap>(memory.data(offsetof<Gap>(), 4));
let lastGap = NO_GAP;
let marksEveryBranch = false;

/** The defaults go in after the walk, which needs the members of a value and of its copy at the same positions. */
export function complete(value: Cell, schema: Schema, hidesKeys: bool): Cell {
  GAPS.next = NO_GAP;
  lastGap = GAPS;
  marksEveryBranch = hidesKeys;
  const copy = copyOfCell(value, false);
  walk(value, copy, schema, Purpose.Fill);
  for (let gap = GAPS.next; gap !== NO_GAP; gap = gap.next) fill(gap.object, gap.property);
  return copy;
}

/** A copy of a container in which the members that a schema evaluates are marked `Declared`. */
export function markEvaluated(value: Cell, schema: Schema): Cell {
  const copy = copyOfCell(value, false);
  walkRules(value, copy, schema, Purpose.Evaluate, false);
  return copy;
}

function copyOfCell(cell: Cell, hasKey: bool): Cell {
  const copy = allocate(MEMBER_SIZE);
  v128.store(copy, v128.load(changetype<usize>(cell)));
  if (hasKey) store<u64>(copy, load<u64>(changetype<usize>(cell), 16), 16);
  changetype<Cell>(copy).flags = cell.flags & ~u8(Flag.OwnsMembers | Flag.ListsKeys | Flag.Declared);
  return changetype<Cell>(copy);
}

/** A copy starts out with the members of its original, and gets its own when one may be marked. */
function copyMembers(value: Cell, copy: Cell): void {
  const members = membersOf(value);
  // A copy may be kept, so its price must bound memory too.
  spend(i64(members.count + 1) * 2 * MEMBER_STEPS);
  const copies = newMembers(members.count);
  // The table holds positions, so it serves the copy too.
  copies.table = members.table;
  copies.tableMask = members.tableMask;
  let last = NONE;
  for (let position = 0; position < members.count; position++) {
    const member = copyOfCell(members.at(position), value.kind === Kind.Object);
    member.previous = last;
    copies.push(member);
    last = member;
  }
  copy.start = changetype<usize>(last);
  copy.length = changetype<i32>(copies);
  copy.mark(Flag.OwnsMembers);
}

function noteGap(object: Cell, property: RuleEntry): void {
  const gap = changetype<Gap>(allocate(offsetof<Gap>()));
  gap.next = NO_GAP;
  gap.object = object;
  gap.property = property;
  lastGap.next = gap;
  lastGap = gap;
}

/** Of two defaults for one key, the first counts. A default is filled in already, so it is only marked. */
function fill(object: Cell, property: RuleEntry): void {
  if (findMember(object, property.cell) !== NONE) return;
  const value = constantValue(property.memberSchema.default);
  const member = addMember(object, property.cell, value);
  member.mark(Flag.Declared);
  if (marksEveryBranch) walk(value, member, property.memberSchema, Purpose.Declare);
}

function walk(value: Cell, copy: Cell, schema: Schema, purpose: Purpose): void {
  if (!value.isContainer && !(Spelling.hasLooseInteger && isLooselySpelt(value))) return;
  // A schema's address is a multiple of four, which leaves room for the purpose.
  const task = changetype<usize>(schema) + purpose;
  if (recall(copy, task) !== UNKNOWN) return;
  const stepsBefore = Evaluation.steps;
  if (value.isContainer) walkRules(value, copy, schema, purpose, true);
  else walkNumber(value, copy, schema, purpose);
  remember(copy, task, stepsBefore - Evaluation.steps, NONE, 0);
}

function walkNumber(number: Cell, copy: Cell, schema: Schema, purpose: Purpose): void {
  spend(MEMBER_STEPS);
  if ((schema.accepts & (Accepts.Integer | Accepts.Number)) === Accepts.Integer) respell(number, copy);
  for (let entry = schema.rules; entry.rule !== SchemaRule.End; entry = entry.next) {
    if (entry.rule >= SchemaRule.AllOf) walkBranches(number, copy, entry, purpose);
  }
}

function walkRules(value: Cell, copy: Cell, schema: Schema, purpose: Purpose, withUnevaluated: bool): void {
  spend(MEMBER_STEPS);
  if (!copy.has(Flag.OwnsMembers) && (schema.rules.rule !== SchemaRule.End || !withUnevaluated))
    copyMembers(value, copy);
  if ((schema.accepts & Accepts.ListsKeys) !== 0 && value.kind === Kind.Object) copy.mark(Flag.ListsKeys);
  for (let entry = schema.rules; entry.rule !== SchemaRule.End; entry = entry.next) {
    if (entry.rule === SchemaRule.Unevaluated) {
      if (withUnevaluated && entry.second === value.kind) walkUnevaluated(value, copy, schema, entry.schema, purpose);
    } else if (entry.rule >= SchemaRule.AllOf) walkBranches(value, copy, entry, purpose);
    else if (value.kind === Kind.Object) walkMembers(value, copy, schema, entry, purpose);
    else walkElements(value, copy, entry, purpose);
  }
}

function walkBranches(value: Cell, copy: Cell, entry: RuleEntry, purpose: Purpose): void {
  switch (entry.rule) {
    case SchemaRule.AllOf:
      walk(value, copy, entry.schema, purpose);
      break;
    case SchemaRule.AnyOf:
    case SchemaRule.OneOf:
      walkUnion(value, copy, entry, purpose);
      break;
    case SchemaRule.If: {
      const holds = matchesAsWritten(value, entry.schema);
      if (holds && purpose === Purpose.Evaluate) walk(value, copy, entry.schema, purpose);
      walk(value, copy, entry.secondList.at<Schema>(holds ? 0 : 1), purpose);
      break;
    }
    case SchemaRule.Choice:
      walkChoice(value, copy, casesLeft(value, entry.list), purpose);
      break;
  }
}

/** Every branch that matches declares its keys, and the first also gives its defaults. */
function walkUnion(value: Cell, copy: Cell, entry: RuleEntry, purpose: Purpose): void {
  const branches = entry.list;
  const asWritten = matchesBranchAsWritten(value, branches);
  const wantsAll = entry.rule === SchemaRule.AnyOf && (marksEveryBranch || purpose === Purpose.Evaluate);
  let position = firstMatch(value, branches, 0, asWritten);
  while (position < branches.count) {
    walk(value, copy, branches.at<Schema>(position), purpose);
    if (!wantsAll) return;
    if (purpose === Purpose.Fill) purpose = Purpose.Declare;
    position = firstMatch(value, branches, position + 1, asWritten);
  }
}

/** Defaults apply only if all the cases that are left agree on them. */
function walkChoice(value: Cell, copy: Cell, left: List, purpose: Purpose): void {
  for (let position = 1; position < left.count; position++) {
    if (left.at<Case>(position).defaults !== left.at<Case>(0).defaults) purpose = Purpose.Declare;
  }
  for (let position = 0; position < left.count; position++) {
    const schema = left.at<Case>(position).schema;
    if (left.count > 1 && !matches(value, schema)) continue;
    walk(value, copy, schema, purpose);
    purpose = Purpose.Declare;
  }
}

function walkUnevaluated(value: Cell, copy: Cell, owner: Schema, schema: Schema, purpose: Purpose): void {
  const evaluated = purpose === Purpose.Evaluate ? NONE : markEvaluated(value, owner);
  const count = membersOf(value).count;
  spend(count);
  for (let position = 0; position < count; position++) {
    if (evaluated === NONE || !membersOf(evaluated).at(position).has(Flag.Declared))
      walkAt(value, copy, position, schema, purpose);
  }
}

function walkElements(array: Cell, copy: Cell, entry: RuleEntry, purpose: Purpose): void {
  const elements = membersOf(array);
  if (entry.rule === SchemaRule.PrefixItem || entry.rule === SchemaRule.Items) {
    const end = entry.rule === SchemaRule.Items ? u32(elements.count) : min<u32>(elements.count, entry.first + 1);
    for (let position = entry.first; position < end; position++)
      walkAt(array, copy, position, entry.memberSchema, purpose);
  } else if (entry.rule === SchemaRule.Contains && purpose === Purpose.Evaluate) {
    for (let position = 0; position < elements.count; position++) {
      if (matchesAsWritten(elements.at(position), entry.schema)) walkAt(array, copy, position, entry.schema, purpose);
    }
  }
}

function walkMembers(object: Cell, copy: Cell, owner: Schema, entry: RuleEntry, purpose: Purpose): void {
  if (entry.rule === SchemaRule.Property) {
    spend(1);
    const member = findMember(object, entry.cell);
    if (member !== NONE) walkDeclared(member, findMember(copy, entry.cell), entry.memberSchema, purpose);
    else if (purpose === Purpose.Fill && entry.memberSchema.default !== NONE) noteGap(copy, entry);
    return;
  }
  const isConditional = entry.rule === SchemaRule.ConditionalKeys && purpose !== Purpose.Evaluate;
  if (!isConditional && entry.rule !== SchemaRule.AdditionalProperties && entry.rule !== SchemaRule.PatternProperty)
    return;
  const members = membersOf(object);
  spend(members.count);
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    if (isConditional) {
      if (listsKeyOf(entry.list, member)) membersOf(copy).at(position).mark(Flag.Declared);
    } else if (
      entry.rule === SchemaRule.PatternProperty
        ? matches(keyOf(member), entry.schema)
        : isAdditional(member, owner, entry)
    ) {
      walkAt(object, copy, position, entry.memberSchema, purpose);
    }
  }
}

function walkAt(container: Cell, copy: Cell, position: i32, schema: Schema, purpose: Purpose): void {
  walkDeclared(membersOf(container).at(position), membersOf(copy).at(position), schema, purpose);
}

function walkDeclared(member: Cell, copy: Cell, schema: Schema, purpose: Purpose): void {
  copy.mark(Flag.Declared);
  if (purpose !== Purpose.Evaluate) walk(member, copy, schema, purpose);
}

// Fills the defaults of a value that matched, and marks which keys its schema declared. It changes the tape in place.

import { allocate, keepArena } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";
import { Run, spend } from "../base/run.ts";
import { addMember, findMember, membersOf } from "../json/members.ts";
import { constantValue } from "../json/scanner.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { Rule } from "../shared/rules.ts";
import { firstMatch } from "./match.ts";
import { recall, remember, UNKNOWN } from "./memo.ts";
import { listsKeyOf, RuleEntry, Schema } from "./schema.ts";

const NO_BRANCH = changetype<Schema>(0);

/** A key that an object lacks, and the rule that has its default. */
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

/** The defaults go in after the walk, so that none can change which branch a value matches. */
export function complete(value: Cell, schema: Schema): void {
  GAPS.next = NO_GAP;
  lastGap = GAPS;
  walk(value, schema);
  for (let gap = GAPS.next; gap !== NO_GAP; gap = gap.next) fill(gap.object, gap.property);
}

function noteGap(object: Cell, property: RuleEntry): void {
  const gap = changetype<Gap>(allocate(offsetof<Gap>()));
  gap.next = NO_GAP;
  gap.object = object;
  gap.property = property;
  lastGap.next = gap;
  lastGap = gap;
  keepArena();
}

/** Of two defaults for one key, the first counts. */
function fill(object: Cell, property: RuleEntry): void {
  if (findMember(object, property.cell) !== NONE) return;
  const member = addMember(object, property.cell, constantValue(property.memberSchema.fallback));
  keepArena();
  walkDeclared(member, property.memberSchema);
}

function walk(value: Cell, schema: Schema): void {
  if (!value.isContainer || value.has(Flag.Conformed)) return;
  // One past the schema, so that this is not taken for the outcome of matching it.
  const task = changetype<usize>(schema) + 1;
  if (recall(value, task) !== UNKNOWN) return;
  const stepsBefore = Run.steps;
  spend(1);
  value.mark(Flag.Completed);
  const anyOf = chosenBranch(value, schema, Rule.AnyOf);
  const oneOf = chosenBranch(value, schema, Rule.OneOf);
  for (let entry = schema.rules; entry.rule !== Rule.End; entry = entry.next) {
    if (entry.rule === Rule.AllOf) walk(value, entry.schema);
    else if (value.kind === Kind.Object) walkMembers(value, entry);
    else walkElements(value, entry);
  }
  if (anyOf !== NO_BRANCH) walk(value, anyOf);
  if (oneOf !== NO_BRANCH) walk(value, oneOf);
  remember(value, task, stepsBefore - Run.steps, NONE, 0);
}

function chosenBranch(value: Cell, schema: Schema, union: Rule): Schema {
  for (let entry = schema.rules; entry.rule !== Rule.End; entry = entry.next) {
    if (entry.rule !== union) continue;
    const position = firstMatch(value, entry.list, 0);
    if (position < entry.list.count) return entry.list.at<Schema>(position);
  }
  return NO_BRANCH;
}

function walkElements(array: Cell, entry: RuleEntry): void {
  if (entry.rule !== Rule.PrefixItem && entry.rule !== Rule.Items) return;
  const elements = membersOf(array);
  const end = entry.rule === Rule.Items ? u32(elements.count) : min<u32>(elements.count, entry.first + 1);
  for (let position = entry.first; position < end; position++) walk(elements.at(position), entry.memberSchema);
}

function walkMembers(object: Cell, entry: RuleEntry): void {
  if (entry.rule === Rule.Property) {
    const member = findMember(object, entry.cell);
    if (member !== NONE) walkDeclared(member, entry.memberSchema);
    else if (entry.memberSchema.fallback !== NONE) noteGap(object, entry);
  } else if (entry.rule === Rule.AdditionalProperties) {
    const members = membersOf(object);
    for (let position = 0; position < members.count; position++) {
      if (!listsKeyOf(entry.list, members.at(position))) walkDeclared(members.at(position), entry.memberSchema);
    }
  }
}

function walkDeclared(member: Cell, schema: Schema): void {
  member.mark(Flag.Declared);
  walk(member, schema);
}

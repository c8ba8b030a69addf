// Fills the defaults of a value that matched, and marks which keys its schema declared. It changes the tape in place.

import { keepArena } from "../base/arena.ts";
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

export function complete(value: Cell, schema: Schema): void {
  if (!value.isContainer || value.has(Flag.EmptyHistory)) return;
  // One past the schema, so that this is not taken for the outcome of matching it.
  const task = changetype<usize>(schema) + 1;
  if (recall(value, task) !== UNKNOWN) return;
  const stepsBefore = Run.steps;
  spend(1);
  value.mark(Flag.Completed);
  // Branches are chosen before a default can change what the value matches.
  const anyOf = chosenBranch(value, schema, Rule.AnyOf);
  const oneOf = chosenBranch(value, schema, Rule.OneOf);
  for (let entry = schema.rules; entry.rule !== Rule.End; entry = entry.next) {
    if (entry.rule === Rule.AllOf) complete(value, entry.schema);
    else if (value.kind === Kind.Object) completeMembers(value, entry);
    else completeElements(value, entry);
  }
  if (anyOf !== NO_BRANCH) complete(value, anyOf);
  if (oneOf !== NO_BRANCH) complete(value, oneOf);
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

function completeElements(array: Cell, entry: RuleEntry): void {
  if (entry.rule !== Rule.PrefixItem && entry.rule !== Rule.Items) return;
  const elements = membersOf(array);
  const end = entry.rule === Rule.Items ? u32(elements.count) : min<u32>(elements.count, entry.first + 1);
  for (let position = entry.first; position < end; position++) complete(elements.at(position), entry.memberSchema);
}

function completeMembers(object: Cell, entry: RuleEntry): void {
  if (entry.rule === Rule.Property) {
    let member = findMember(object, entry.cell);
    if (member === NONE && entry.memberSchema.fallback !== NONE) {
      member = addMember(object, entry.cell, constantValue(entry.memberSchema.fallback));
      keepArena();
    }
    if (member !== NONE) completeDeclared(member, entry.memberSchema);
  } else if (entry.rule === Rule.AdditionalProperties) {
    const members = membersOf(object);
    for (let position = 0; position < members.count; position++) {
      if (!listsKeyOf(entry.list, members.at(position))) completeDeclared(members.at(position), entry.memberSchema);
    }
  }
}

function completeDeclared(member: Cell, schema: Schema): void {
  member.mark(Flag.Declared);
  complete(member, schema);
}

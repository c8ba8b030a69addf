// Settles all the edges of a branch from one look at its subject.

import { Cell, NONE, newDouble } from "../base/cell.ts";
import { doubleOfExact } from "../decimal/double.ts";
import { decoded } from "../json/escapes.ts";
import { membersOf } from "../json/members.ts";
import { keyOf } from "../json/strings.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { Order } from "../shared/opcodes.ts";
import { Form, OWN_CAUSE, Relation, TermResult } from "../shared/rule-sets.ts";
import { textSteps } from "../shared/steps.ts";
import { findText, NOT_FOUND } from "../text/search.ts";
import { celOrder } from "../vm/cel/compare.ts";
import {
  bucketOf,
  FILTER_BITS,
  GRAM_LENGTH,
  gramSlot,
  hashOfScalar,
  hashOfText,
  hasText,
  SLOT_OF_ANY_TEXT,
} from "./keys.ts";
import { IndexBranch, IndexEdge, NO_EDGE, NO_KEY, NO_SUBJECT } from "./parts.ts";
import { evaluateSubject, Matching } from "./subjects.ts";

/** A failure inside a subject unwinds the core. The branch is then left as it was, and settled when it is next asked. */
export function settle(branch: IndexBranch): void {
  const subject = branch.subject;
  if (subject.stamp !== Matching.stamp && Matching.steps >= 0) evaluateSubject(subject);
  branch.stamp = Matching.stamp;
  branch.hits = NO_EDGE;
  // It stays so if the steps run out, or a comparison unwinds the core.
  branch.otherwise = TermResult.Stopped;
  branch.cause = OWN_CAUSE;
  if (Matching.steps < 0) return;
  const isSound = subject.value !== NONE && testAll(branch, subject.value, subject.form);
  if (subject.stoppedBy !== NO_SUBJECT) branch.cause = changetype<usize>(subject.stoppedBy);
  else if (Matching.steps >= 0) branch.otherwise = isSound ? TermResult.False : TermResult.Error;
}

/** False if a value is an error, or of a kind that the relation does not take. The first such gives the cause. */
// @inline
function testAll(branch: IndexBranch, value: Cell, form: Form): bool {
  return form === Form.Value || value.kind === Kind.Error ? test(branch, value, true) : testMembers(branch, value);
}

function testMembers(branch: IndexBranch, container: Cell): bool {
  branch.cause = changetype<usize>(branch);
  if (!container.isContainer) return false;
  const members = membersOf(container);
  let isSound = true;
  // Of the numbers under an ordering, the least or the greatest hits all that any of them does.
  const further = branch.relation >= Relation.Greater ? Order.Greater : Order.Less;
  let furthest = NONE;
  for (let position = 0; position < members.count && --Matching.steps >= 0; position++) {
    const member = members.at(position);
    const value = container.kind === Kind.Object ? keyOf(member) : member;
    if (branch.relation < Relation.Less || !value.isNumber) isSound = test(branch, value, isSound) && isSound;
    else if (furthest === NONE ? !Number.isNaN(nearestDouble(value)) : celOrder(value, furthest) === further)
      furthest = value;
  }
  if (furthest !== NONE) findOrdered(branch, furthest);
  return isSound;
}

function test(branch: IndexBranch, value: Cell, namesCause: bool): bool {
  const relation = branch.relation;
  if (value.kind === Kind.Error || !takes(relation, value)) {
    if (namesCause) branch.cause = value.kind === Kind.Error ? changetype<usize>(value) : changetype<usize>(branch);
    return false;
  }
  if (relation <= Relation.Truth) findEqual(branch, value);
  else if (relation <= Relation.Suffix) findAffixes(branch, plainText(value));
  else if (relation === Relation.Contains) findParts(branch, plainText(value));
  else findOrdered(branch, value);
  return true;
}

// @inline
function takes(relation: Relation, value: Cell): bool {
  if (relation <= Relation.Truth) return relation === Relation.Equal || value.isBoolean;
  return relation <= Relation.Contains ? value.kind === Kind.String : value.isNumber;
}

// @inline
function plainText(text: Cell): Cell {
  if (text.has(Flag.Escaped)) Matching.steps -= textSteps(text.length);
  return decoded(text);
}

// @inline
function hit(edge: IndexEdge): void {
  if (edge.stamp === Matching.stamp) return;
  edge.stamp = Matching.stamp;
  edge.nextHit = edge.branch.hits;
  edge.branch.hits = edge;
}

function findEqual(branch: IndexBranch, value: Cell): void {
  const kind = value.isNumber ? Kind.Double : i32(value.kind);
  if (((branch.shapes >> u64(kind)) & 1) === 0) return;
  if (kind === Kind.String) {
    const text = plainText(value);
    Matching.steps -= textSteps(text.length);
    findEqualText(branch, text.start, text.length);
    return;
  }
  const number = kind === Kind.Double ? nearestDouble(value) : 0;
  for (let key = bucketOf(hashOfScalar(branch, kind, number)); key !== NO_KEY; key = key.next) {
    if (key.branch !== branch || key.kind !== kind || key.number !== number) continue;
    if (key.stamp === Matching.stamp || (kind === Kind.Double && orderBeside(value, number) !== Order.Same)) return;
    key.stamp = Matching.stamp;
    hit(key.edge);
  }
}

function findEqualText(branch: IndexBranch, text: usize, length: i32): void {
  const hash = hashOfText(branch, text, length);
  for (let key = bucketOf(hash); key !== NO_KEY; key = key.next) {
    if (key.hash !== hash || key.branch !== branch || !hasText(key, text, length)) continue;
    if (key.stamp === Matching.stamp) return;
    key.stamp = Matching.stamp;
    hit(key.edge);
  }
}

function findAffixes(branch: IndexBranch, text: Cell): void {
  for (let lengths = branch.shapes; lengths !== 0 && i32(ctz(lengths)) <= text.length; lengths &= lengths - 1) {
    const length = i32(ctz(lengths));
    Matching.steps--;
    findEqualText(branch, text.start + (branch.relation === Relation.Suffix ? usize(text.length - length) : 0), length);
  }
}

/** A slot holds `filterMark` if the text has a gram with that slot. Changing the mark empties the filter. */
const FILTER = memory.data((1 << FILTER_BITS) + 16, 16);
let filterMark: u32 = 0;
/** Filling the filter takes as long as searching the text this many times. */
const KEYS_FOR_FILTER = 8;
/** Trying this many keys counts as one step. */
const KEYS_PER_STEP_BITS = 3;

/** With many parts, the text is searched only for those whose first and last three bytes both occur in it. */
function findParts(branch: IndexBranch, text: Cell): void {
  const filters = branch.keyCount >= KEYS_FOR_FILTER;
  if (filters) fillFilter(text);
  const mark = filterMark;
  Matching.steps -= branch.keyCount >> KEYS_PER_STEP_BITS;
  for (let key = branch.keys; key !== NO_KEY; key = key.next) {
    if (
      filters &&
      ((load<u8>(FILTER + (key.hash >> 16)) ^ mark) | (load<u8>(FILTER + (key.hash & 0xffff)) ^ mark)) !== 0
    )
      continue;
    if (key.edge.stamp === Matching.stamp) continue;
    Matching.steps -= 1 + textSteps(text.length);
    if (Matching.steps < 0) return;
    PART.start = key.text;
    PART.length = key.length;
    if (findText(text, PART, 0) !== NOT_FOUND) hit(key.edge);
  }
}

const PART = changetype<Cell>(memory.data<u32>([Kind.String, 0, 0, 0], 8));

function fillFilter(text: Cell): void {
  filterMark = (filterMark + 1) & 0xff;
  const mark = filterMark;
  Matching.steps -= KEYS_FOR_FILTER * textSteps(text.length);
  // A mark that comes round again only lets more parts through to the search.
  if (mark === 0) memory.fill(FILTER, 0xff, 1 << FILTER_BITS);
  store<u8>(FILTER + SLOT_OF_ANY_TEXT, mark);
  const end = text.start + text.length;
  for (let at = text.start; at + GRAM_LENGTH <= end; at++) store<u8>(FILTER + gramSlot(at), mark);
}

/** By relation, from `Less` on: the orders of a value beside a constant for which it holds. */
const ACCEPTED = memory.data<u8>([
  u8(Order.Less),
  u8(Order.Less | Order.Same),
  u8(Order.Greater),
  u8(Order.Greater | Order.Same),
]);

function findOrdered(branch: IndexBranch, value: Cell): void {
  const accepted = load<u8>(ACCEPTED + branch.relation - Relation.Less);
  const number = nearestDouble(value);
  if (Number.isNaN(number)) return;
  Matching.steps -= branch.keyCount >> KEYS_PER_STEP_BITS;
  for (let key = branch.keys; key !== NO_KEY; key = key.next) {
    const order = number === key.number ? orderBeside(value, number) : number < key.number ? Order.Less : Order.Greater;
    if ((order & accepted) !== 0) hit(key.edge);
  }
}

/** Rounding keeps order, so only a value that rounds to a constant itself needs `orderBeside`. */
function nearestDouble(number: Cell): f64 {
  if (number.kind === Kind.NumberText) Matching.steps -= textSteps(number.length);
  return (
    (number.kind === Kind.Double
      ? number.double
      : number.kind === Kind.Int
        ? f64(number.integer)
        : doubleOfExact(number)) + 0
  );
}

/** A double tells apart all numbers of this many digits. */
const SURE_DIGITS = 15;

function orderBeside(number: Cell, constant: f64): Order {
  const isShort = number.kind === Kind.NumberText && number.length <= SURE_DIGITS && !number.has(Flag.HasExponent);
  return isShort ? Order.Same : celOrder(number, newDouble(constant));
}

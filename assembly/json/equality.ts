import { allocate } from "../base/arena.ts";
import { Cell, NONE } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { compareDecimals } from "../decimal/arithmetic.ts";
import { toDecimal, toLong } from "../decimal/parse.ts";
import { Kind } from "../shared/layout.ts";
import { keySteps, MEMBER_STEPS, textSteps } from "../shared/steps.ts";
import { decoded } from "./escapes.ts";
import { findKey, hashBytes, membersOf } from "./members.ts";
import { sameString } from "./strings.ts";

export type SameNumber = (left: Cell, right: Cell) => bool;

export function sameDecimal(left: Cell, right: Cell): bool {
  return compareDecimals(toDecimal(left), toDecimal(right)) === 0;
}

/** Values of different kinds are unequal. */
export function deepEqual(left: Cell, right: Cell, sameNumber: SameNumber): bool {
  if (left.isNumber) return right.isNumber && sameNumber(left, right);
  if (left.kind !== right.kind) return false;
  if (left.kind === Kind.String) return sameString(left, right);
  if (left.isCelOnly) return sameCelValue(left, right, sameNumber);
  return !left.isContainer || sameMembers(left, right, sameNumber);
}

function sameCelValue(left: Cell, right: Cell, sameNumber: SameNumber): bool {
  const holdValues = left.kind === Kind.Optional && left.wrapped !== NONE && right.wrapped !== NONE;
  if (holdValues) return deepEqual(left.wrapped, right.wrapped, sameNumber);
  return left.integer === right.integer && left.exponent === right.exponent;
}

function sameMembers(left: Cell, right: Cell, sameNumber: SameNumber): bool {
  const ours = membersOf(left);
  const theirs = membersOf(right);
  if (ours.count !== theirs.count) return false;
  if (left.kind === Kind.Object) spend(keySteps(ours.count));
  for (let position = 0; position < ours.count; position++) {
    const member = ours.at(position);
    const isKeyed = left.kind === Kind.Object;
    spend(MEMBER_STEPS + (isKeyed ? textSteps(member.keyLength) : 0));
    const twin = isKeyed ? findKey(right, member.key, member.keyLength) : theirs.at(position);
    if (twin === NONE || !deepEqual(member, twin, sameNumber)) return false;
  }
  return true;
}

/** Whether two elements are equal. A table keeps this linear. */
export function hasRepeat(array: Cell): bool {
  const elements = membersOf(array);
  const slots = u32(1) << (33 - clz(elements.count));
  const table = allocate(slots << 3);
  memory.fill(table, 0, slots << 3);
  for (let position = 0; position < elements.count; position++) {
    const element = elements.at(position);
    const hash = hashValue(element);
    let slot = table + ((hash & (slots - 1)) << 3);
    for (let index = hash + 1; load<Cell>(slot) !== NONE; index++) {
      if (load<u32>(slot, 4) === hash && deepEqual(load<Cell>(slot), element, sameDecimal)) return true;
      slot = table + ((index & (slots - 1)) << 3);
    }
    store<Cell>(slot, element);
    store<u32>(slot, hash, 4);
  }
  return false;
}

const PAIR = memory.data(8, 4);

function hashPair(first: u32, second: u32): u32 {
  store<u32>(PAIR, first);
  store<u32>(PAIR, second, 4);
  return hashBytes(PAIR, 8);
}

function hashValue(value: Cell): u32 {
  spend(MEMBER_STEPS);
  if (value.isNumber) {
    const long = toLong(toDecimal(value));
    return hashPair(hashBytes(long.limbs, long.count << 2), long.low * 2 + i32(long.negative));
  }
  if (value.kind === Kind.String) {
    const plain = decoded(value);
    spend(textSteps(plain.length));
    return hashBytes(plain.start, plain.length);
  }
  let hash = u32(value.kind);
  if (!value.isContainer) return hash;
  const members = membersOf(value);
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    hash += hashPair(
      value.kind === Kind.Object ? hashBytes(member.key, member.keyLength) : position,
      hashValue(member),
    );
  }
  return hash;
}

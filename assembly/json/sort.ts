// A stable merge sort: of an object's members by the bytes of their keys, and of a list's elements by computed keys.

import { Arena, allocate, keepArena, releaseArena } from "../base/arena.ts";
import { byteAt, compareBytes, firstDifference } from "../base/bytes.ts";
import { Cell, MEMBER_SIZE } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import { compareDecimals } from "../decimal/arithmetic.ts";
import { LIMB_DIGITS } from "../decimal/long.ts";
import { orderPrefixOf } from "../decimal/order.ts";
import { toDecimal, toLong } from "../decimal/parse.ts";
import { Kind } from "../shared/layout.ts";
import { keySteps, sortSteps } from "../shared/steps.ts";
import { decoded } from "./escapes.ts";
import { Members, membersOf, newMembers } from "./members.ts";

/** An entry holds the head of its key, which decides most comparisons without a read of the key itself. */
@unmanaged
class Entry {
  /** The first eight bytes of the key after those that all keys share, highest first; or a number's `orderPrefixOf`. */
  head: u64;
  member: Cell;
  isNumber: bool;
}

const ENTRY_SIZE: usize = 16;
const READ_AHEAD = 64;
/** Written only so that the reads of `touch` are not optimized away. */
const TOUCHED = memory.data(4);

export function sortedMembers(object: Cell): Members {
  const members = membersOf(object);
  if (members.sorted !== 0) return changetype<Members>(members.sorted);
  const sorted = newMembers(members.count);
  keepArena();
  const size = usize(members.count) * ENTRY_SIZE;
  const entries = allocate(2 * size);
  listEntries(members, entries);
  const start = sortEntries(entries, entries + size, size);
  for (let at = start; at < start + size; at += ENTRY_SIZE) sorted.push(changetype<Entry>(at).member);
  releaseArena(entries);
  members.sorted = changetype<usize>(sorted);
  return sorted;
}

/** An element with its sort key: a decimal as the cell's value, or a string as its key. `previous` is the element. */
export function newKeyed(key: Cell, element: Cell): Cell {
  const plain = key.isNumber ? toDecimal(key) : decoded(key);
  const keyed = changetype<Cell>(allocate(MEMBER_SIZE));
  keyed.header = plain.header;
  keyed.integer = plain.integer;
  keyed.previous = element;
  keyed.key = plain.start;
  keyed.keyLength = plain.length;
  return keyed;
}

/** Takes one or more of `newKeyed`, all with keys of one kind, and leaves their elements in order. */
export function sortKeyed(list: Members): void {
  const size = usize(list.count) * ENTRY_SIZE;
  const entries = allocate(2 * size);
  if (list.at(0).isNumber) listNumberEntries(list, entries);
  else listEntries(list, entries);
  const start = sortEntries(entries, entries + size, size);
  list.count = 0;
  for (let at = start; at < start + size; at += ENTRY_SIZE) list.push(changetype<Entry>(at).member.previous);
  releaseArena(entries);
}

function listNumberEntries(list: Members, entries: usize): void {
  spend(keySteps(list.count));
  const mark = Arena.top;
  for (let position = 0; position < list.count; position++) {
    const entry = changetype<Entry>(entries + usize(position) * ENTRY_SIZE);
    entry.member = list.at(position);
    const long = toLong(entry.member);
    entry.head = orderPrefixOf(long);
    entry.isNumber = true;
    if (entry.member.kind === Kind.LongDecimal) spend(sortSteps(long.count * LIMB_DIGITS, list.count));
    releaseArena(mark);
  }
}

/**
 * For a walk over sorted members, which lie anywhere in memory. Reading a few dozen of them in one tight loop lets the
 * processor fetch them together, where each would otherwise wait its turn.
 */
// @inline
export function readAhead(sorted: Members, position: i32): void {
  if (position % READ_AHEAD === READ_AHEAD - 1) touch(sorted, position, min(position + READ_AHEAD, sorted.count));
}

function touch(sorted: Members, from: i32, to: i32): void {
  let sum = 0;
  for (let position = from; position < to; position++) sum += sorted.at(position).kind;
  for (let position = from; position < to; position++) sum += byteAt(sorted.at(position).key);
  store<i32>(TOUCHED, sum);
}

function listEntries(members: Members, entries: usize): void {
  const count = members.count;
  const shared = sharedLength(members);
  spend(keySteps(count));
  for (let position = 0; position < count; position++) {
    const member = members.at(position);
    const entry = changetype<Entry>(entries + usize(position) * ENTRY_SIZE);
    const length = member.keyLength - shared;
    const head = bswap<u64>(load<u64>(member.key + shared));
    entry.head = length >= 8 ? head : head & ~(u64.MAX_VALUE >> u64(length * 8));
    entry.member = member;
    entry.isNumber = false;
    spend(sortSteps(member.keyLength, count));
  }
}

/** How many bytes all the keys begin with. */
function sharedLength(members: Members): i32 {
  let shared = i32.MAX_VALUE;
  for (let position = 0; position < members.count; position++) {
    const member = members.at(position);
    shared = min(shared, member.keyLength);
    shared = min(shared, firstDifference(members.at(0).key, member.key, shared));
  }
  return shared;
}

/** Merges back and forth between two lists of `size` bytes, and gives the one that ends up sorted. */
function sortEntries(entries: usize, spare: usize, size: usize): usize {
  let from = entries;
  let to = spare;
  for (let run = ENTRY_SIZE; run < size; run <<= 1) {
    for (let at: usize = 0; at < size; at += 2 * run) {
      merge(to + at, from + at, from + min(at + run, size), from + min(at + 2 * run, size));
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}

function merge(to: usize, start: usize, middle: usize, end: usize): void {
  let left = start;
  let right = middle;
  for (; left < middle && right < end; to += ENTRY_SIZE) {
    // All ones or zero: a mask and no branch, since no processor can guess which side is next.
    const takesLeft: usize = 0 - usize(isBefore(changetype<Entry>(left), changetype<Entry>(right)));
    const next = (left & takesLeft) | (right & ~takesLeft);
    v128.store(to, v128.load(next));
    left += ENTRY_SIZE & takesLeft;
    right += ENTRY_SIZE & ~takesLeft;
  }
  const restEnd = left < middle ? middle : end;
  for (let rest = left < middle ? left : right; rest < restEnd; rest += ENTRY_SIZE, to += ENTRY_SIZE) {
    v128.store(to, v128.load(rest));
  }
}

/** True for equal keys too, which keeps them in order. */
// @inline
function isBefore(left: Entry, right: Entry): bool {
  if (left.head !== right.head) return left.head < right.head;
  if (left.isNumber) return isNotAbove(left.member, right.member);
  return compareBytes(left.member.key, left.member.keyLength, right.member.key, right.member.keyLength) <= 0;
}

function isNotAbove(left: Cell, right: Cell): bool {
  const mark = Arena.top;
  const order = compareDecimals(left, right);
  releaseArena(mark);
  return order <= 0;
}

// A container's members as a list, and a large object's as a hash table too. Both are made when first needed.

import { allocate, keepArena } from "../base/arena.ts";
import { byteAt, sameBytes } from "../base/bytes.ts";
import { Cell, MEMBER_SIZE, NONE, NULL, newCell } from "../base/cell.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { decoded } from "./escapes.ts";

/** Below this many members, a search from end to end beats hashing. */
const FEW_MEMBERS = 24;
/** A wide record that is read a few times is not worth a table. */
const SEARCHES_BEFORE_TABLE = 8;

@unmanaged
export class Members {
  count: i32;
  /** Open addressing. A slot holds a position plus one and, above `tableMask`, the rest of the key's hash. */
  table: usize;
  tableMask: u32;
  sorted: usize;

  @inline at(position: i32): Cell {
    return load<Cell>(changetype<usize>(this) + (usize(position) << 2), offsetof<Members>());
  }

  @inline put(position: i32, member: Cell): void {
    store<Cell>(changetype<usize>(this) + (usize(position) << 2), member, offsetof<Members>());
  }

  @inline push(member: Cell): void {
    this.put(this.count++, member);
  }
}

/** Random, so that nobody can prepare keys that collide. */
let hashSeed: u64 = 0;

export function seedHash(seed: f64): void {
  hashSeed = reinterpret<u64>(seed);
}

export function newMembers(capacity: i32): Members {
  const members = allocate(offsetof<Members>() + (usize(capacity) << 2));
  v128.store(members, i32x4.splat(0));
  return changetype<Members>(members);
}

export function newArray(capacity: i32): Cell {
  const members = newMembers(capacity);
  const array = newCell(Kind.Array, 0);
  array.length = changetype<i32>(members);
  return array;
}

/** In written order. Of two equal keys, the last value stands in the first one's place. */
export function membersOf(container: Cell): Members {
  return container.length !== 0 ? changetype<Members>(container.length) : listMembers(container);
}

function listMembers(container: Cell): Members {
  let count = 0;
  for (let member = container.last; member !== NONE; member = member.previous) count++;
  const members = newMembers(count);
  members.count = count;
  for (let member = container.last; member !== NONE; member = member.previous) members.put(--count, member);
  if (container.kind === Kind.Object) {
    if (members.count >= FEW_MEMBERS) hashMembers(members);
    else dropRepeats(members);
  }
  container.length = changetype<i32>(members);
  keepArena();
  return members;
}

// @inline
function hasKey(member: Cell, key: usize, length: i32): bool {
  return member.keyLength === length && sameBytes(member.key, key, length);
}

function dropRepeats(members: Members): void {
  const count = members.count;
  let seen: u64 = 0;
  members.count = 0;
  for (let position = 0; position < count; position++) {
    const member = members.at(position);
    const length = member.keyLength;
    const sketch = length === 0 ? 0 : length * 11 + byteAt(member.key) * 5 + byteAt(member.key + length - 1);
    const bit = u64(1) << u64(sketch & 63);
    let place = (seen & bit) === 0 ? members.count : 0;
    while (place < members.count && !hasKey(members.at(place), member.key, length)) place++;
    seen |= bit;
    if (place === members.count) members.count++;
    members.put(place, member);
  }
}

function addTable(members: Members, capacity: i32): void {
  const slots = u32(1) << (33 - clz(capacity));
  members.table = allocate(slots << 2);
  members.tableMask = slots - 1;
  memory.fill(members.table, 0, slots << 2);
}

function hashMembers(members: Members): void {
  const count = members.count;
  addTable(members, count);
  members.count = 0;
  for (let position = 0; position < count; position++) {
    const member = members.at(position);
    const hash = hashBytes(member.key, member.keyLength);
    const slot = slotFor(members, member.key, member.keyLength, hash);
    if (load<i32>(slot) === 0) store<i32>(slot, (hash & ~members.tableMask) | ++members.count);
    members.put(positionIn(members, slot), member);
  }
}

/** -1 for an empty slot. */
// @inline
function positionIn(members: Members, slot: usize): i32 {
  return (load<i32>(slot) & members.tableMask) - 1;
}

/** The slot that holds the key, or the empty one where it belongs. The hash spares a cache miss for each other key. */
function slotFor(members: Members, key: usize, length: i32, hash: u32): usize {
  let index = hash;
  while (true) {
    const slot = members.table + ((index++ & members.tableMask) << 2);
    const taken = load<u32>(slot);
    if (taken === 0) return slot;
    if ((taken ^ hash) <= members.tableMask && hasKey(members.at(positionIn(members, slot)), key, length)) return slot;
  }
}

export function hashBytes(start: usize, length: i32): u32 {
  let hash = hashSeed + length;
  for (let at = 0; at < length; at += 4) {
    // The shift drops the bytes past the end.
    const word: u32 = load<u32>(start + at) << (max(0, at + 4 - length) * 8);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return u32((hash * 0x9e3779b97f4a7c15) >> 32);
}

/** `key` is a string. */
export function findMember(object: Cell, key: Cell): Cell {
  const plain = decoded(key);
  return findKey(object, plain.start, plain.length);
}

// @inline
export function findKey(object: Cell, key: usize, length: i32): Cell {
  let member = object.last;
  for (let left = FEW_MEMBERS; member !== NONE && !hasKey(member, key, length); member = member.previous) {
    if (--left === 0) return findInWideObject(object, key, length);
  }
  return member;
}

function findInWideObject(object: Cell, key: usize, length: i32): Cell {
  if (object.length === 0 && ++object.exponent < SEARCHES_BEFORE_TABLE) {
    let member = object.last;
    while (member !== NONE && !hasKey(member, key, length)) member = member.previous;
    return member;
  }
  const members = membersOf(object);
  const position = positionIn(members, slotFor(members, key, length, hashBytes(key, length)));
  return position < 0 ? NONE : members.at(position);
}

/** The object must not have the key yet. */
export function addMember(object: Cell, key: Cell, value: Cell): Cell {
  // The member is a copy, which shares the list and the table only if they exist by now.
  if (value.isContainer) membersOf(value);
  return linkCopy(object, key, value);
}

/** An object of one member. Nothing else may hold the value, since what is worked out about the copy is not shared. */
export function objectAround(key: Cell, value: Cell): Cell {
  const object = newCell(Kind.Object, 0);
  linkCopy(object, key, value);
  return object;
}

function linkCopy(object: Cell, key: Cell, value: Cell): Cell {
  const plain = decoded(key);
  const member = changetype<Cell>(allocate(MEMBER_SIZE));
  v128.store(changetype<usize>(member), v128.load(changetype<usize>(value)));
  member.flags = u8((value.flags & ~Flag.KeyEscaped) | (key.has(Flag.Escaped) ? Flag.KeyEscaped : 0));
  member.previous = object.last;
  member.key = plain.start;
  member.keyLength = plain.length;
  object.start = changetype<usize>(member);
  object.length = 0;
  object.exponent = 0;
  return member;
}

/** An empty object to which `memberFor` may add so many keys. */
export function newIndexedObject(capacity: i32): Cell {
  const object = newArray(capacity);
  object.kind = u8(Kind.Object);
  addTable(membersOf(object), capacity);
  return object;
}

/** The member of an indexed object that has this key. A new one holds null. */
export function memberFor(object: Cell, key: Cell): Cell {
  const members = membersOf(object);
  const plain = decoded(key);
  const hash = hashBytes(plain.start, plain.length);
  const slot = slotFor(members, plain.start, plain.length, hash);
  if (load<i32>(slot) === 0) {
    members.push(addMember(object, key, NULL));
    object.length = changetype<i32>(members);
    store<i32>(slot, (hash & ~members.tableMask) | members.count);
  }
  return members.at(positionIn(members, slot));
}

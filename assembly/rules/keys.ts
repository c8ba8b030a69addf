// The constants of the tests. Those that are looked up lie in one hash table for all branches, with a random seed.

import { sameBytes } from "../base/bytes.ts";
import * as host from "../base/host.ts";
import { hashBytes } from "../json/members.ts";
import { Kind } from "../shared/layout.ts";
import { Relation } from "../shared/rule-sets.ts";
import { IndexBranch, IndexEdge, Key, NO_KEY, newPart } from "./parts.ts";

const FIRST_BUCKETS: u32 = 64;

let buckets: usize = 0;
let bucketCount: u32 = 0;
let keyCount: u32 = 0;

/** The first key that may have this hash. */
// @inline
export function bucketOf(hash: u32): Key {
  return load<Key>(buckets + ((hash & (bucketCount - 1)) << 2));
}

/** The same constant in two branches goes to two buckets. */
// @inline
export function hashOfText(branch: IndexBranch, text: usize, length: i32): u32 {
  return hashBytes(text, length) ^ (changetype<u32>(branch) >> 3);
}

const SCALAR = memory.data(16, 8);

/** `number` is 0 for null and the booleans, and never a negative zero. */
export function hashOfScalar(branch: IndexBranch, kind: Kind, number: f64): u32 {
  store<f64>(SCALAR, number);
  return hashOfText(branch, SCALAR, sizeof<f64>()) + kind;
}

// @inline
export function hasText(key: Key, text: usize, length: i32): bool {
  return key.kind === Kind.String && key.length === length && sameBytes(key.text, text, length);
}

export const FILTER_BITS = 14;
export const GRAM_LENGTH = 3;
/** Every text is taken to have this slot, which stands for a part that is too short to have a gram. */
export const SLOT_OF_ANY_TEXT: u32 = 1 << FILTER_BITS;

/** The slot in the filter of `Relation.Contains` for the three bytes from `at`. */
// @inline
export function gramSlot(at: usize): u32 {
  return ((load<u32>(at) << 8) * 0x9e3779b1) >> (32 - FILTER_BITS);
}

/** The host writes a text at the key's address for it, and then calls `addKey`. */
export function newKey(edge: IndexEdge, kind: Kind, number: f64, room: usize): usize {
  const key = newPart<Key>(room);
  key.edge = edge;
  key.branch = edge.branch;
  key.kind = kind;
  key.number = number;
  return key.text;
}

export function addKey(text: usize, length: i32): void {
  const key = changetype<Key>(text - offsetof<Key>());
  const branch = key.branch;
  key.length = length;
  branch.keyCount++;
  branch.shapes |= u64(1) << u64(branch.relation <= Relation.Truth ? key.kind : length);
  if (branch.relation >= Relation.Contains) {
    const hasGram = length >= GRAM_LENGTH;
    const first = hasGram ? gramSlot(text) : SLOT_OF_ANY_TEXT;
    key.hash = first | ((hasGram ? gramSlot(text + length - GRAM_LENGTH) : first) << 16);
    key.next = branch.keys;
    branch.keys = key;
    return;
  }
  key.hash = key.kind === Kind.String ? hashOfText(branch, text, length) : hashOfScalar(branch, key.kind, key.number);
  if (++keyCount * 2 > bucketCount) grow();
  link(key);
}

function link(key: Key): void {
  key.next = bucketOf(key.hash);
  store<Key>(buckets + ((key.hash & (bucketCount - 1)) << 2), key);
}

function grow(): void {
  const old = buckets;
  const oldEnd = old + (bucketCount << 2);
  bucketCount = max(bucketCount * 4, FIRST_BUCKETS);
  buckets = host.allocateLasting(bucketCount << 2);
  memory.fill(buckets, 0, bucketCount << 2);
  for (let bucket = old; bucket < oldEnd; bucket += 4) {
    for (let key = load<Key>(bucket), next = key; key !== NO_KEY; key = next) {
      next = key.next;
      link(key);
    }
  }
}

// Validates UTF-8 sixteen bytes at a time, by the method of Keiser and Lemire: three tables, indexed by the two halves
// of one byte and the high half of the next, each give the faults that the pair could be. A fault is in all three.

import { byteAt } from "../base/bytes.ts";

const SHORT: u8 = 1; // a lead byte with no continuation after it
const STRAY: u8 = 2; // a continuation after ASCII
const OVERLONG_3: u8 = 4;
const TOO_HIGH: u8 = 8;
const SURROGATE: u8 = 16;
const OVERLONG_2: u8 = 32;
const BAD_4: u8 = 64; // overlong or too high, told by a second byte below 0x90
const TWO_CONTINUATIONS: u8 = 128; // right only as the third or fourth byte

const ANY: u8 = SHORT | STRAY | TWO_CONTINUATIONS;
const HIGH: u8 = ANY | TOO_HIGH | BAD_4;
const FOLLOWS: u8 = STRAY | OVERLONG_2 | TWO_CONTINUATIONS;

// biome-ignore format: a row for each four values of the half byte
const BY_FIRST_HIGH = memory.data<u8>([
  STRAY, STRAY, STRAY, STRAY,
  STRAY, STRAY, STRAY, STRAY,
  TWO_CONTINUATIONS, TWO_CONTINUATIONS, TWO_CONTINUATIONS, TWO_CONTINUATIONS,
  SHORT | OVERLONG_2, SHORT, SHORT | OVERLONG_3 | SURROGATE, SHORT | TOO_HIGH | BAD_4,
]);
// biome-ignore format: as above
const BY_FIRST_LOW = memory.data<u8>([
  ANY | OVERLONG_2 | OVERLONG_3 | BAD_4, ANY | OVERLONG_2, ANY, ANY,
  ANY | TOO_HIGH, HIGH, HIGH, HIGH,
  HIGH, HIGH, HIGH, HIGH,
  HIGH, HIGH | SURROGATE, HIGH, HIGH,
]);
// biome-ignore format: as above
const BY_SECOND_HIGH = memory.data<u8>([
  SHORT, SHORT, SHORT, SHORT,
  SHORT, SHORT, SHORT, SHORT,
  FOLLOWS | OVERLONG_3 | BAD_4, FOLLOWS | OVERLONG_3 | TOO_HIGH, FOLLOWS | SURROGATE | TOO_HIGH, FOLLOWS | SURROGATE | TOO_HIGH,
  SHORT, SHORT, SHORT, SHORT,
]);

/** Loaded, since the engine would rebuild a constant vector on every turn. */
const SPLATS = memory.data<u8>([0x0f, 0xe0 - 0x80, 0xf0 - 0x80, 0x80]);
const REPLACEMENT = memory.data<u8>([0xef, 0xbf, 0xbd]);

/**
 * The address of a byte in or just after the first bad sequence, or one past `end` if there is none.
 * The three bytes before `start` and the 64 from `end` on are ASCII.
 */
export function firstBadUtf8(start: usize, end: usize): usize {
  const lowHalf = v128.load8_splat(SPLATS);
  const belowThree = v128.load8_splat(SPLATS, 1);
  const belowFour = v128.load8_splat(SPLATS, 2);
  const topBit = v128.load8_splat(SPLATS, 3);
  for (let block = start; block <= end; block += 32) {
    // The byte before the block counts, as it may lead a sequence that is cut short.
    const all = v128.or(v128.or(v128.load(block - 1), v128.load(block)), v128.load(block, 16));
    if (i8x16.bitmask(all) === 0) continue;
    for (let at = block; at < block + 32; at += 16) {
      const first = v128.load(at - 1);
      const firstHigh = i8x16.swizzle(v128.load(BY_FIRST_HIGH), v128.and(i16x8.shr_u(first, 4), lowHalf));
      const firstLow = i8x16.swizzle(v128.load(BY_FIRST_LOW), v128.and(first, lowHalf));
      const secondHigh = i8x16.swizzle(v128.load(BY_SECOND_HIGH), v128.and(i16x8.shr_u(v128.load(at), 4), lowHalf));
      const third = i8x16.sub_sat_u(v128.load(at - 2), belowThree);
      const fourth = i8x16.sub_sat_u(v128.load(at - 3), belowFour);
      const mustContinue = v128.and(v128.or(third, fourth), topBit);
      const faults = v128.xor(v128.and(v128.and(firstHigh, firstLow), secondHigh), mustContinue);
      if (v128.any_true(faults)) return at + ctz(~i8x16.bitmask(i8x16.eq(faults, i8x16.splat(0))));
    }
  }
  return end + 1;
}

/** Whether U+FFFD may be in the text. Bytes just past `end` can give a false yes. */
export function hasReplacement(start: usize, end: usize): bool {
  const lead = v128.load8_splat(REPLACEMENT);
  const last = v128.load8_splat(REPLACEMENT, 2);
  let found = i8x16.splat(0);
  for (let at = start; at < end; at += 16) {
    found = v128.or(found, v128.and(i8x16.eq(v128.load(at), lead), i8x16.eq(v128.load(at, 2), last)));
  }
  return v128.any_true(found);
}

export function countCodePoints(start: usize, length: i32): i32 {
  let count = 0;
  for (let at = 0; at < length; at += 16) {
    // As signed bytes, continuations are those below -64.
    const leads = i8x16.bitmask(i8x16.gt_s(v128.load(start + at), i8x16.splat(-65)));
    count += popcnt(leads & ((1 << min(length - at, 16)) - 1));
  }
  return count;
}

/** Gives the address after the bytes. A lone surrogate takes three, like its neighbours. */
export function storeCodePoint(to: usize, point: u32): usize {
  if (point < 0x80) {
    store<u8>(to, point);
    return to + 1;
  }
  const tail: u32 = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  store<u8>(to, (u32(0xff80) >> tail) | (point >> (6 * tail)));
  for (let byte: u32 = 1; byte <= tail; byte++) store<u8>(to + byte, 0x80 | ((point >> (6 * (tail - byte))) & 0x3f));
  return to + tail + 1;
}

/** The code point of a three-byte sequence. */
export function threeByteAt(at: usize): u32 {
  return ((byteAt(at) & 0x0f) << 12) | ((byteAt(at + 1) & 0x3f) << 6) | (byteAt(at + 2) & 0x3f);
}

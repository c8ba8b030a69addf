// A bit for each byte that could end a string: a quote, a backslash or a control character. Searching with SIMD from
// each opening quote makes every string wait for the one before it; with the bits, finding its end is one load.

import { allocate } from "../base/arena.ts";
import { Byte, LOWER_CASE } from "../base/bytes.ts";

const BLOCK: usize = 64;
/** A 64-bit load starts at a whole byte, so it holds at least this many bits from any given bit on. */
const BITS_PER_LOAD = 56;

/** Loaded, since the engine would rebuild a constant vector on every turn. */
const SPLATS = memory.data<u8>([0x02, u8(Byte.Space), u8(Byte.Backslash)]);

// @inline
function stopsIn(block: v128, flip: v128, space: v128, backslash: v128): i32 {
  // Flipping bit 1 turns a quote into a space and keeps control characters below it: one comparison finds both.
  const flipped = v128.xor(block, flip);
  return i8x16.bitmask(v128.or(i8x16.eq(i8x16.min_u(flipped, space), flipped), i8x16.eq(block, backslash)));
}

/** Marks the text and the byte at `end`. Gives the address that the bit for address 0 would have. */
export function markStops(start: usize, end: usize): usize {
  const flip = v128.load8_splat(SPLATS);
  const space = v128.load8_splat(SPLATS, 1);
  const backslash = v128.load8_splat(SPLATS, 2);
  const first = start & ~7;
  const bits = allocate(((end - first) >> 3) + 16);
  for (let at = first, to = bits; at <= end; at += BLOCK, to += BLOCK >> 3) {
    store<u16>(to, stopsIn(v128.load(at), flip, space, backslash));
    store<u16>(to, stopsIn(v128.load(at, 16), flip, space, backslash), 2);
    store<u16>(to, stopsIn(v128.load(at, 32), flip, space, backslash), 4);
    store<u16>(to, stopsIn(v128.load(at, 48), flip, space, backslash), 6);
  }
  return bits - (first >> 3);
}

/** The first stop from `start` on, or the byte that one load reaches if there is none before it. */
// @inline
export function nearStop(stops: usize, start: usize): usize {
  const bits = load<u64>(stops + (start >> 3)) >> u64(start & 7);
  return start + usize(ctz(bits | (u64(1) << u64(BITS_PER_LOAD))));
}

// @inline
export function nextStop(stops: usize, start: usize): usize {
  let from = start;
  let at = nearStop(stops, from);
  while (at - from === BITS_PER_LOAD) {
    from = at;
    at = nearStop(stops, from);
  }
  return at;
}

/** For a shorter text, room for a value at every byte costs less than counting. */
const COUNTED_LENGTH: usize = 256 * 1024;

/** A bound on the values in a text. All but the first follow a comma or an opening bracket. */
export function mostValues(start: usize, end: usize): u32 {
  if (end - start < COUNTED_LENGTH) return u32(end - start) + 1;
  let count: u32 = 1;
  for (let at = start; at < end; at += 16) {
    const block = v128.load(at);
    // The two opening brackets differ as the cases of a letter do.
    const opens = i8x16.eq(v128.or(block, i8x16.splat(i8(LOWER_CASE))), i8x16.splat(i8(Byte.OpenBrace)));
    count += popcnt(i8x16.bitmask(v128.or(opens, i8x16.eq(block, i8x16.splat(i8(Byte.Comma))))));
  }
  return count;
}

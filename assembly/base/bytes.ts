export const enum Byte {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Ampersand = 0x26,
  Apostrophe = 0x27,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Point = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Colon = 0x3a,
  LessThan = 0x3c,
  GreaterThan = 0x3e,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  A = 0x61,
  B = 0x62,
  E = 0x65,
  F = 0x66,
  N = 0x6e,
  R = 0x72,
  T = 0x74,
  U = 0x75,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

/** Or-ed into an ASCII letter, gives its lower case. */
export const LOWER_CASE: i32 = 0x20;

// Four bytes of text as one little-endian word.
export const WORD_NULL: u32 = 0x6c6c756e;
export const WORD_TRUE: u32 = 0x65757274;
export const WORD_ALSE: u32 = 0x65736c61;

// @inline
export function byteAt(at: usize): i32 {
  return load<u8>(at);
}

// @inline
export function isDigit(byte: i32): bool {
  return u32(byte - Byte.Zero) <= 9;
}

/** Writes up to 32 bytes past the end. `memory.copy` leaves the module, which costs more than a short copy. */
// @inline
export function copyBytes(to: usize, from: usize, length: usize): void {
  // Most texts fit the first two blocks, whatever their length, so the branch is rarely mispredicted.
  const second = v128.load(from, 16);
  v128.store(to, v128.load(from));
  v128.store(to, second, 16);
  if (length > 32) copyRest(to, from, length);
}

function copyRest(to: usize, from: usize, length: usize): void {
  for (let done: usize = 32; done < length; done += 32) {
    v128.store(to + done, v128.load(from + done));
    v128.store(to + done, v128.load(from + done, 16), 16);
  }
}

/** The offset of the first byte that differs, or at least `length` if none does. */
export function firstDifference(left: usize, right: usize, length: i32): i32 {
  let at = 0;
  do {
    const differing = i8x16.bitmask(i8x16.eq(v128.load(left + at), v128.load(right + at))) ^ 0xffff;
    if (differing !== 0) return at + ctz(differing);
    at += 16;
  } while (at < length);
  return at;
}

// @inline
export function sameBytes(left: usize, right: usize, length: i32): bool {
  const same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(left), v128.load(right))));
  return same >= length || (same === 16 && firstDifference(left, right, length) >= length);
}

/** Negative, zero or positive. The order of UTF-8 bytes is the order of code points. */
export function compareBytes(left: usize, leftLength: i32, right: usize, rightLength: i32): i32 {
  const shared = min(leftLength, rightLength);
  const at = firstDifference(left, right, shared);
  return at >= shared ? leftLength - rightLength : byteAt(left + at) - byteAt(right + at);
}

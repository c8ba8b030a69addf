// The tariff: what each piece of an evaluation costs against `limits.steps`. Both engines charge by it.
// A part of a program that is not named here costs one step.

/** One turn of a loop, on top of its body. */
export const TURN_STEPS: i32 = 2;
/** A range over a number needs no data to make its turns, so each is dearer: about eight million are allowed. */
export const RANGE_TURN_STEPS: i32 = 6;
/** Building a value costs more than reading one, so that the step limit bounds memory as well as time. */
export const CONTAINER_STEPS: i32 = 8;
export const MEMBER_BUILD_STEPS: i32 = 2;
/** A sum, a product, or another operation that makes a short number. */
export const NUMBER_STEPS: i32 = 3;
/** Dividing or rounding. */
export const DIVISION_STEPS: i32 = 16;

/** Copying, comparing, searching or printing text. */
export function textSteps(length: i32): i32 {
  return length >> 4;
}

/** Reading, adding, comparing, rounding or printing a long number, zeros for alignment included. */
export function digitSteps(digits: i32): i32 {
  return digits >> 1;
}

/** Multiplying or dividing, on top of `digitSteps`. Operands are within the number limit, so this cannot overflow. */
export function productSteps(leftDigits: i32, rightDigits: i32): i32 {
  return (leftDigits * rightDigits) >> 9;
}

/** Visiting one member of a container, or one node of a schema: to compare, copy, conform, sort or print it. */
export const MEMBER_STEPS: i32 = 2;

/** The verdict of a schema on a value is remembered once it has cost this much. */
export const COSTLY_STEPS: i32 = 256;

/** Listing the keys of an object, on top of `MEMBER_STEPS`. In a wide one, each key misses the processor's cache. */
export function keySteps(count: i32): i32 {
  return count * (count < 4096 ? 1 : count < 131072 ? 6 : 16);
}

/** Sorting one key among so many, on top of `keySteps`: it may be compared in full in each round of merging. */
export function sortSteps(keyLength: i32, count: i32): i32 {
  return ((32 - Math.clz32(count >> 1)) as i32) * textSteps(keyLength);
}

/** How deep sub-templates may call each other. */
export const CALL_DEPTH: i32 = 100;

/** Going over text one character at a time: to trim it, change its case outside ASCII, or read a number from it. */
export function scanSteps(length: i32): i32 {
  return length >> 2;
}

/** Each string that `split` or `keys` puts in a list. */
export const PART_STEPS: i32 = 8;
/** Each `%…` of a `printf`, on top of the text that it writes. */
export const DIRECTIVE_STEPS: i32 = 8;
/** The most spaces or zeros that one width, precision or indent may ask for, whatever the limit on output is. */
export const MAX_PADDING: i32 = 0x10000000;
/** Each occurrence that `replace` replaces, on top of the text that it copies. */
export const REPLACEMENT_STEPS: i32 = 4;
/** Compiling a pattern that was computed: for each of its characters, and for each instruction that it becomes. */
export const PATTERN_STEPS: i32 = 64;
/** Handing a string from the core to JavaScript. */
export const HOST_TEXT_STEPS: i32 = 16;

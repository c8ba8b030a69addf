// What work on large values costs against `limits.steps`. Both engines charge by these rules.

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

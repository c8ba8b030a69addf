import { tokenize } from "./shared/tokenize.ts";

let source: usize = 0;
let sourceLength: i32 = 0;
let nextToken: usize = 0;

function unitAt(offset: i32): i32 {
  return offset < sourceLength ? load<u16>(source + (usize(offset) << 1)) : -1;
}

function emit(kind: i32, start: i32, end: i32): void {
  store<i32>(nextToken, kind);
  store<i32>(nextToken, start, 4);
  store<i32>(nextToken, end, 8);
  nextToken += 12;
}

/** Takes UTF-16 units, and gives the address after the last token. There is room for a token a unit, and two more. */
export function tokenizeSource(grammar: i32, units: usize, length: i32, tokens: usize): usize {
  source = units;
  sourceLength = length;
  nextToken = tokens;
  tokenize(grammar, unitAt, emit);
  return nextToken;
}

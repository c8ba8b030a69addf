// Results are written here as UTF-8. So is a string that is being built, which then moves to the arena.

import { FailureCode } from "../shared/failures.ts";
import { Flag, Kind, LEAST_ELEMENT_LENGTH } from "../shared/layout.ts";
import { textSteps } from "../shared/steps.ts";
import { allocate, keepArena, SLACK } from "./arena.ts";
import { copyBytes } from "./bytes.ts";
import { Cell, newText } from "./cell.ts";
import { Evaluation, fail, spend } from "./evaluation.ts";

export class Output {
  static start: usize = 0;
  static at: usize = 0;
  static end: usize = 0;
  /** The offset at which the value that is being written began. An offset, since the buffer may move. */
  static floor: usize = 0;
}

const QUOTES: usize = 2;

export function openOutput(capacity: usize): void {
  Output.start = allocate(capacity + SLACK);
  Output.at = Output.start;
  Output.end = Output.start + capacity;
}

export function outputLength(): usize {
  return Output.at - Output.start;
}

export function checkValueLength(length: usize): void {
  if (length > Evaluation.program.outputLength) fail(FailureCode.OutputLength);
}

export function checkListLength(count: i64): void {
  if (count * LEAST_ELEMENT_LENGTH > i64(Evaluation.program.outputLength)) fail(FailureCode.OutputLength);
}

/** Makes room, and gives the address to write at. The caller moves `Output.at`. */
// @inline
export function reserve(length: usize): usize {
  if (Output.at + length > Output.end) moveOutput(length);
  return Output.at;
}

function moveOutput(more: usize): void {
  const start = Output.start;
  const length = outputLength();
  checkValueLength(length - Output.floor);
  openOutput(length + (length >> 1) + more);
  memory.copy(Output.start, start, length);
  Output.at += length;
  keepArena();
}

export function writeByte(byte: u32): void {
  const to = reserve(1);
  store<u8>(to, byte);
  Output.at = to + 1;
}

// @inline
export function writeBytes(start: usize, length: usize): void {
  const to = reserve(length);
  copyBytes(to, start, length);
  Output.at = to + length;
}

/** Up to eight bytes, given as one little-endian word. */
export function writeWord(word: u64, length: usize): void {
  const to = reserve(length);
  store<u64>(to, word);
  Output.at = to + length;
}

/** Gives what `endText` needs to go back to the value that was being written. */
export function beginText(): usize {
  const outer = Output.floor;
  Output.floor = outputLength();
  return outer;
}

export function endText(outer: usize): Cell {
  const length = outputLength() - Output.floor;
  const text = allocateText(length);
  Output.at -= length;
  Output.floor = outer;
  copyBytes(text, Output.at, length);
  return newText(Kind.String, Flag.Escaped, text, i32(length));
}

export function allocateText(length: usize): usize {
  checkValueLength(length + QUOTES);
  spend(textSteps(i32(length)));
  return allocate(length);
}

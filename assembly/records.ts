// Evaluating one record, and a batch of them. Memory is laid out anew for each call: input, output, then the arena.

import { Arena, resetArena, SLACK } from "./base/arena.ts";
import { Byte, byteAt } from "./base/bytes.ts";
import { Cell } from "./base/cell.ts";
import { beginText, checkValueLength, Output, openOutput, outputLength, writeByte, writeBytes } from "./base/output.ts";
import { fail, Program, Run, report, spend } from "./base/run.ts";
import { objectAround } from "./json/members.ts";
import { refuseJson, Scanner, scan, skipSpace } from "./json/scanner.ts";
import { markStops, mostValues } from "./json/stops.ts";
import { firstBadUtf8 } from "./json/utf8.ts";
import { forgetVerdicts } from "./schema/memo.ts";
import { Why } from "./shared/failures.ts";
import { JsonFault } from "./shared/json-faults.ts";
import { Kind, Status } from "./shared/layout.ts";
import { textSteps } from "./shared/steps.ts";
import { resetCalls } from "./vm/calls.ts";
import { Instruction } from "./vm/instruction.ts";
import { execute } from "./vm/interpreter.ts";

const OUTPUT_CAPACITY: usize = 512 * 1024;

/** The first address that is known not to be UTF-8. */
let badUtf8: usize = 0;
let stops: usize = 0;
let maxValues: u32 = 0;

function open(program: Program, start: usize, end: usize, inLines: bool): void {
  Run.program = program;
  // Zeros on both sides end the scan and the UTF-8 check, and hide whatever an earlier call left there.
  store<u32>(start - 4, 0);
  for (let at = end; at < end + 64; at += 16) v128.store(at, i32x4.splat(0));
  Scanner.inLines = inLines;
  badUtf8 = firstBadUtf8(start, end);
  resetArena((end + SLACK) & ~7);
  stops = markStops(start, end);
  maxValues = min(program.contextValues, mostValues(start, end));
  openOutput(OUTPUT_CAPACITY);
}

/** Writes the record's result. Gives the address of the line feed or `end` that follows it. */
function evaluateRecord(start: usize, end: usize): usize {
  const program = Run.program;
  Run.instruction = 0;
  // Reading the record is bounded by its length, and costs no steps.
  Run.steps = i64.MAX_VALUE;
  Scanner.start = start;
  const record = scan(start, stops, program.dataDepth, maxValues);
  const after = skipSpace(Scanner.end);
  if (after >= badUtf8) refuseJson(JsonFault.NotUtf8, badUtf8);
  if (after !== end && byteAt(after) !== Byte.LineFeed) refuseJson(JsonFault.TrailingText, after);
  const context = program.recordName === 0 ? record : objectAround(changetype<Cell>(program.recordName), record);
  if (context.kind !== Kind.Object) fail(Why.ContextNotObject, context.header);

  Run.steps = i64(program.steps);
  Run.cost = i64(program.cost);
  resetCalls();
  forgetVerdicts();
  store<Cell>(program.contextRegister, context);
  beginText();
  execute(changetype<Instruction>(program.code));
  checkValueLength(outputLength() - Output.floor);
  spend(textSteps(i32(outputLength() - Output.floor)));
  return after;
}

function reportOutput(): void {
  report(Status.OutputStart, Output.start);
  report(Status.OutputLength, outputLength());
}

export function evaluateOne(program: Program, start: usize, end: usize): void {
  open(program, start, end, false);
  evaluateRecord(start, end);
  reportOutput();
}

/** Reports its progress before each record, so that the host has the earlier results if that one fails. */
export function evaluateLines(program: Program, start: usize, end: usize, filters: bool, enoughOutput: usize): void {
  open(program, start, end, true);
  const outputHome = Output.start;
  const arenaStart = Arena.top;
  let at = start;
  for (let lines = 0; ; lines++) {
    reportOutput();
    report(Status.Consumed, min(at, end) - start);
    report(Status.Lines, lines);
    // Output that outgrew its place has moved into the arena, which the next record would overwrite.
    if (at >= end || outputLength() >= enoughOutput || Output.start !== outputHome) return;
    let after = skipSpace(at);
    if (after !== end && byteAt(after) !== Byte.LineFeed) {
      resetArena(arenaStart);
      after = evaluateRecord(at, end);
      if (filters) replaceByLine(at, after);
      else writeByte(Byte.LineFeed);
    }
    at = after + 1;
  }
}

function replaceByLine(start: usize, end: usize): void {
  Output.at = Output.start + Output.floor;
  const verdict = byteAt(Output.at);
  if (verdict === Byte.F) return;
  Run.instruction = 0;
  if (verdict !== Byte.T) fail(Why.ResultNotBoolean, verdict);
  writeBytes(start, end - start - usize(byteAt(end - 1) === Byte.Return));
  writeByte(Byte.LineFeed);
}

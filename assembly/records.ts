// Evaluating one record, and a batch of them, with a program or a rule set.

import { Arena, resetArena } from "./base/arena.ts";
import { Byte, byteAt } from "./base/bytes.ts";
import { Cell, NONE } from "./base/cell.ts";
import { beginText, checkValueLength, Output, outputLength, writeByte, writeBytes } from "./base/output.ts";
import { noteFailure, Program, Run, report, STATUS, spend } from "./base/run.ts";
import { findRecordEnd, Input, openInput, recordTextEnd, scanRecord } from "./input.ts";
import { Scanner, skipSpace } from "./json/scanner.ts";
import { isLogFull, logEntry, openLog, reportLog } from "./log.ts";
import { beginMatching, continueMatching } from "./rules/match.ts";
import { NO_RULES, RuleSet } from "./rules/parts.ts";
import { Matching } from "./rules/subjects.ts";
import { Why } from "./shared/failures.ts";
import { FailureWord, Logged, NO_RULE_NUMBER, Status } from "./shared/layout.ts";
import { textSteps } from "./shared/steps.ts";
import { resetCalls } from "./vm/calls.ts";
import { Instruction } from "./vm/instruction.ts";
import { execute } from "./vm/interpreter.ts";

const NO_PROGRAM = changetype<Program>(0);
const BYTE_ORDER_MARK: u32 = 0xbfbbef;

/** Writes the program's result. False if it failed. */
function writeResult(program: Program, context: Cell): bool {
  Run.program = program;
  Run.steps = i64(program.steps);
  Run.cost = i64(program.cost);
  resetCalls();
  store<Cell>(program.contextRegister, context);
  beginText();
  if (!execute(changetype<Instruction>(program.code))) return false;
  checkValueLength(outputLength() - Output.floor);
  spend(textSteps(i32(outputLength() - Output.floor)));
  return true;
}

function reportOutput(): void {
  report(Status.OutputStart, Output.start);
  report(Status.OutputLength, outputLength());
}

/** False if the record failed without unwinding the core. */
export function evaluateOne(program: Program, start: usize, end: usize): bool {
  Run.explains = true;
  openInput(program, start, end, false);
  const context = scanRecord();
  if (context === NONE || !writeResult(program, context)) return false;
  reportOutput();
  return true;
}

/** All that a batch needs to go on after a failure has unwound the core. */
class Batch {
  static program: Program = changetype<Program>(0);
  /** If there is one, only the records for which it is true are given to the program. */
  static condition: Program = changetype<Program>(0);
  static filters: bool = false;
  /** If there is one, it takes the place of the three above. */
  static rules: RuleSet = changetype<RuleSet>(0);
  static stopsAtFirst: bool = false;
  static isMatching: bool = false;
  static enoughOutput: usize = 0;
  static outputHome: usize = 0;
  static arenaStart: usize = 0;
  /** The length of the output of the records before this one. */
  static written: usize = 0;
}

export function openLines(
  program: Program,
  condition: Program,
  start: usize,
  end: usize,
  filters: bool,
  enoughOutput: usize,
): void {
  openBatch(program, start, end, true, enoughOutput, 1);
  Batch.rules = NO_RULES;
  Batch.program = program;
  Batch.condition = condition;
  Batch.filters = filters;
}

/** Unless `inLines`, the batch is one record. */
export function openRules(
  rules: RuleSet,
  start: usize,
  end: usize,
  inLines: bool,
  first: bool,
  enoughOutput: usize,
): void {
  openBatch(rules.program, start, end, inLines, enoughOutput, rules.positions + 1);
  Batch.rules = rules;
  Batch.stopsAtFirst = first;
}

function openBatch(
  settings: Program,
  start: usize,
  end: usize,
  inLines: bool,
  enoughOutput: usize,
  entries: usize,
): void {
  Run.explains = false;
  openInput(settings, start, end, inLines);
  openLog(entries);
  Batch.isMatching = false;
  Batch.enoughOutput = enoughOutput;
  Batch.outputHome = Output.start;
  Batch.arenaStart = Arena.top;
  Batch.written = 0;
}

/** `resumes` says that a failure has unwound the core since the last call. */
export function runBatch(resumes: bool): void {
  if (resumes) endRecord(Batch.isMatching && finishMatching(true));
  else if (!Scanner.inLines) endRecord(evaluateRecord());
  // Output that outgrew its place has moved into the arena, which the next record would overwrite.
  while (
    Input.record < Input.end &&
    outputLength() < Batch.enoughOutput &&
    Output.start === Batch.outputHome &&
    !isLogFull()
  ) {
    // Files that were joined keep their marks, so any line may start with one.
    if ((load<u32>(Input.record) & 0xffffff) === BYTE_ORDER_MARK) Input.record += 3;
    Input.recordEnd = skipSpace(Input.record);
    Batch.written = outputLength();
    resetArena(Batch.arenaStart);
    endRecord(Input.recordEnd === Input.end || byteAt(Input.recordEnd) === Byte.LineFeed || evaluateRecord());
  }
  reportOutput();
  reportLog();
  report(Status.Consumed, min(Input.record, Input.end) - Input.start);
  report(Status.Lines, Input.lines);
}

// @inline
function endRecord(isSound: bool): void {
  if (!isSound) logFailure();
  Input.record = Input.recordEnd + 1;
  Input.lines++;
}

function logFailure(): void {
  Output.at = Output.start + Batch.written;
  if (Input.recordEnd === 0) findRecordEnd();
  const entry = logEntry(NO_RULE_NUMBER, 0, Batch.written);
  for (let word = 0; word < FailureWord.Size; word++) {
    store<i32>(entry + word * 4, load<i32>(STATUS + word * 4, Status.Failure * 4), Logged.Detail * 4);
  }
  // The host may want to stop at this record, and the next ones may each take as long as it did.
  if (Run.steps < 0 || Run.cost < 0) Batch.enoughOutput = 0;
}

/** False if it failed. */
function evaluateRecord(): bool {
  const context = scanRecord();
  if (context === NONE) return false;
  if (Batch.rules === NO_RULES) return writeLine(context);
  beginMatching(Batch.rules, context, Batch.stopsAtFirst);
  return finishMatching(false);
}

/** Always true: a rule that fails does not fail its record. */
function finishMatching(resumes: bool): bool {
  Batch.isMatching = true;
  continueMatching(resumes);
  Batch.isMatching = false;
  // The host will ask what each subject took on this record.
  if (Matching.steps < 0) Batch.enoughOutput = 0;
  return true;
}

function writeLine(context: Cell): bool {
  if (Batch.condition !== NO_PROGRAM) {
    if (!writeResult(Batch.condition, context)) return false;
    if (!takeTrue()) return wasFalse();
  }
  if (!writeResult(Batch.program, context)) return false;
  if (Batch.filters) {
    if (!takeTrue()) return wasFalse();
    writeBytes(Input.record, recordTextEnd() - Input.record);
  }
  writeByte(Byte.LineFeed);
  return true;
}

/** Takes back the result that was just written, and tells whether it was true. */
function takeTrue(): bool {
  Output.at = Output.start + Output.floor;
  return byteAt(Output.at) === Byte.T;
}

/** For a result that was taken back. One that is no boolean is noted as the failure. */
function wasFalse(): bool {
  if (byteAt(Output.at) === Byte.F) return true;
  Run.instruction = 0;
  return noteFailure(Why.ResultNotBoolean, byteAt(Output.at));
}

// Evaluating one record, and a batch of them, with a program or a rule set.

import { Arena, resetArena } from "./base/arena.ts";
import { Byte, byteAt } from "./base/bytes.ts";
import { Cell, NONE } from "./base/cell.ts";
import { Evaluation, noteFailure, ProgramHead, report, STATUS, spend } from "./base/evaluation.ts";
import { beginText, checkValueLength, Output, outputLength, writeByte, writeBytes } from "./base/output.ts";
import { findRecordEnd, JsonInput, openInput, recordTextEnd, scanRecord } from "./input.ts";
import { Scanner, skipSpace } from "./json/scanner.ts";
import { isLogFull, logEntry, openLog, reportLog } from "./log.ts";
import { beginMatching, continueMatching } from "./rules/match.ts";
import { NO_RULES, RuleSet } from "./rules/parts.ts";
import { Matching } from "./rules/subjects.ts";
import { FailureCode } from "./shared/failures.ts";
import { FailureWord, Logged, NO_RULE_NUMBER, Status } from "./shared/layout.ts";
import { textSteps } from "./shared/steps.ts";
import { resetCalls } from "./vm/calls.ts";
import { Instruction } from "./vm/instruction.ts";
import { execute } from "./vm/interpreter.ts";

const NO_PROGRAM = changetype<ProgramHead>(0);
const BYTE_ORDER_MARK: u32 = 0xbfbbef;

/** Writes the program's result. False if it failed. */
function writeResult(program: ProgramHead, context: Cell): bool {
  Evaluation.program = program;
  Evaluation.steps = i64(program.steps);
  Evaluation.cost = i64(program.cost);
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
export function evaluateOne(program: ProgramHead, start: usize, end: usize): bool {
  Evaluation.explains = true;
  openInput(program, start, end, false);
  const context = scanRecord();
  if (context === NONE || !writeResult(program, context)) return false;
  reportOutput();
  return true;
}

/** All that a batch needs to go on after a failure has unwound the core. */
class BatchState {
  static program: ProgramHead = changetype<ProgramHead>(0);
  /** If there is one, only the records for which it is true are given to the program. */
  static condition: ProgramHead = changetype<ProgramHead>(0);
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
  program: ProgramHead,
  condition: ProgramHead,
  start: usize,
  end: usize,
  filters: bool,
  enoughOutput: usize,
): void {
  openBatch(program, start, end, true, enoughOutput, 1);
  BatchState.rules = NO_RULES;
  BatchState.program = program;
  BatchState.condition = condition;
  BatchState.filters = filters;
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
  BatchState.rules = rules;
  BatchState.stopsAtFirst = first;
}

function openBatch(
  settings: ProgramHead,
  start: usize,
  end: usize,
  inLines: bool,
  enoughOutput: usize,
  entries: usize,
): void {
  Evaluation.explains = false;
  openInput(settings, start, end, inLines);
  openLog(entries);
  BatchState.isMatching = false;
  BatchState.enoughOutput = enoughOutput;
  BatchState.outputHome = Output.start;
  BatchState.arenaStart = Arena.top;
  BatchState.written = 0;
}

/** `resumes` says that a failure has unwound the core since the last call. */
export function runBatch(resumes: bool): void {
  if (resumes) endRecord(BatchState.isMatching && finishMatching(true));
  else if (!Scanner.inLines) endRecord(evaluateRecord());
  // Output that outgrew its place has moved into the arena, which the next record would overwrite.
  while (
    JsonInput.record < JsonInput.end &&
    outputLength() < BatchState.enoughOutput &&
    Output.start === BatchState.outputHome &&
    !isLogFull()
  ) {
    // Files that were joined keep their marks, so any line may start with one.
    if ((load<u32>(JsonInput.record) & 0xffffff) === BYTE_ORDER_MARK) JsonInput.record += 3;
    JsonInput.recordEnd = skipSpace(JsonInput.record);
    BatchState.written = outputLength();
    resetArena(BatchState.arenaStart);
    endRecord(
      JsonInput.recordEnd === JsonInput.end || byteAt(JsonInput.recordEnd) === Byte.LineFeed || evaluateRecord(),
    );
  }
  reportOutput();
  reportLog();
  report(Status.Consumed, min(JsonInput.record, JsonInput.end) - JsonInput.start);
  report(Status.Lines, JsonInput.lines);
}

// @inline
function endRecord(isSound: bool): void {
  if (!isSound) logFailure();
  JsonInput.record = JsonInput.recordEnd + 1;
  JsonInput.lines++;
}

function logFailure(): void {
  Output.at = Output.start + BatchState.written;
  if (JsonInput.recordEnd === 0) findRecordEnd();
  const entry = logEntry(NO_RULE_NUMBER, 0, BatchState.written);
  for (let word = 0; word < FailureWord.Size; word++) {
    store<i32>(entry + word * 4, load<i32>(STATUS + word * 4, Status.Failure * 4), Logged.Detail * 4);
  }
  // The host may want to stop at this record, and the next ones may each take as long as it did.
  if (Evaluation.steps < 0 || Evaluation.cost < 0) BatchState.enoughOutput = 0;
}

/** False if it failed. */
function evaluateRecord(): bool {
  const context = scanRecord();
  if (context === NONE) return false;
  if (BatchState.rules === NO_RULES) return writeLine(context);
  beginMatching(BatchState.rules, context, BatchState.stopsAtFirst);
  return finishMatching(false);
}

/** Always true: a rule that fails does not fail its record. */
function finishMatching(resumes: bool): bool {
  BatchState.isMatching = true;
  continueMatching(resumes);
  BatchState.isMatching = false;
  // The host will ask what each subject took on this record.
  if (Matching.steps < 0) BatchState.enoughOutput = 0;
  return true;
}

function writeLine(context: Cell): bool {
  if (BatchState.condition !== NO_PROGRAM) {
    if (!writeResult(BatchState.condition, context)) return false;
    if (!takeTrue()) return wasFalse();
  }
  if (!writeResult(BatchState.program, context)) return false;
  if (BatchState.filters) {
    if (!takeTrue()) return wasFalse();
    writeBytes(JsonInput.record, recordTextEnd() - JsonInput.record);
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
  Evaluation.instruction = 0;
  return noteFailure(FailureCode.ResultNotBoolean, byteAt(Output.at));
}

// Evaluates a subject of a rule set, with a budget of its own, at most once for each record.

import { Arena, keepArena, releaseArena } from "../base/arena.ts";
import { booleanCell, Cell, NONE } from "../base/cell.ts";
import { Evaluation } from "../base/evaluation.ts";
import { Output, outputLength } from "../base/output.ts";
import { Kind } from "../shared/layout.ts";
import { Instruction } from "../vm/instruction.ts";
import { execute } from "../vm/interpreter.ts";
import { NO_SUBJECT, Subject } from "./parts.ts";

/** The state of the record that is being matched. */
export class Matching {
  /** Counts the records. */
  static stamp: u64 = 0;
  static context: Cell = changetype<Cell>(0);
  static ruleSteps: i64 = 0;
  /** What all the rules together have left. Negative once they have used it up. */
  static steps: i64 = 0;
  /** The length of the outputs that are finished. Whatever a failure leaves after them is dropped. */
  static written: usize = 0;
}

let running = NO_SUBJECT;

export function evaluateSubject(subject: Subject): void {
  const outerProgram = Evaluation.program;
  const outerCost = Evaluation.cost;
  const program = subject.program;
  const mark = Arena.top;
  subject.stamp = Matching.stamp;
  subject.stoppedBy = subject;
  subject.outer = running;
  subject.outerSteps = Evaluation.steps;
  running = subject;
  Evaluation.program = program;
  Evaluation.steps = Matching.ruleSteps;
  Evaluation.cost = i64(program.cost);
  store<Cell>(program.contextRegister, Matching.context);
  store<Cell>(subject.result, NONE);
  if (execute(changetype<Instruction>(program.code))) subject.stoppedBy = NO_SUBJECT;
  finish();
  // Most subjects that build anything are conditions, and nothing that they built is needed again.
  if (subject.value !== NONE && subject.value.isBoolean) {
    subject.value = booleanCell(subject.value.kind === Kind.True);
    releaseArena(mark);
  } else {
    keepArena();
  }
  Evaluation.program = outerProgram;
  Evaluation.cost = outerCost;
}

// @inline
function finish(): void {
  const subject = running;
  subject.value = load<Cell>(subject.result);
  // Work is paid for before it is done, so what went past the budget was never spent.
  subject.steps = Matching.ruleSteps - max(Evaluation.steps, -1);
  Matching.steps -= subject.steps;
  Evaluation.steps = subject.outerSteps;
  running = subject.outer;
}

/** The value of a path, for the subject that is running. A path that has stopped stops that subject too. */
// @inline
export function sharedValue(path: Subject): Cell {
  if (path.stamp !== Matching.stamp) evaluateSubject(path);
  if (path.stoppedBy !== NO_SUBJECT) {
    running.stoppedBy = path.stoppedBy;
    Evaluation.isSound = false;
  }
  return path.value;
}

/** After a failure has unwound the core: ends the subjects that were running. */
export function abandonSubjects(): void {
  const innermost = running;
  while (running !== NO_SUBJECT) {
    running.stoppedBy = innermost;
    finish();
  }
  keepArena();
  dropUnfinishedOutput();
}

export function dropUnfinishedOutput(): void {
  Output.at = Output.start + Matching.written;
  Output.floor = outputLength();
}

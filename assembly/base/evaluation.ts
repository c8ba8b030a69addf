import { FailureCode } from "../shared/failures.ts";
import { FailureWord, Status } from "../shared/layout.ts";
import * as host from "./host.ts";

/** The head of a program's image. */
@unmanaged
export class ProgramHead {
  steps: f64;
  cost: f64;
  outputLength: u32;
  dataDepth: u32;
  contextValues: u32;
  contextRegister: usize;
  code: usize;
  /** The address of the string cell that names the record, or 0 if the record is the context. */
  recordName: usize;
}

/** The state of the record that is being evaluated. */
export class Evaluation {
  static program: ProgramHead = changetype<ProgramHead>(0);
  /** Kept for failures only: the host turns it into a position. */
  static instruction: usize = 0;
  static steps: i64 = 0;
  static cost: i64 = 0;
  /** Whether a failure comes with its keys or its path. A batch leaves them out, and the host asks again if it is read. */
  static explains: bool = false;
  /** False once an instruction has noted a failure. The interpreter then goes no further. */
  static isSound: bool = true;
}

export const STATUS: usize = memory.data((Status.Failure + FailureWord.Size) * 4, 4);
export const NO_DETAIL: i32 = -1;

export function report(field: i32, value: usize): void {
  store<u32>(STATUS + field * 4, value);
}

/** Always false, for a caller that can return with it. */
export function noteFailure(why: FailureCode, first: i32 = NO_DETAIL, second: i32 = NO_DETAIL): bool {
  report(Status.Failure + FailureWord.Code, why);
  report(Status.Failure + FailureWord.Program, changetype<usize>(Evaluation.program));
  report(Status.Failure + FailureWord.Instruction, Evaluation.instruction);
  report(Status.Failure + FailureWord.First, first);
  report(Status.Failure + FailureWord.Second, second);
  return false;
}

/** For the commonest failures. The caller gives any value, and does nothing more for this instruction. */
export function failSoftly(why: FailureCode, first: i32 = NO_DETAIL, second: i32 = NO_DETAIL): void {
  Evaluation.isSound = noteFailure(why, first, second);
}

/** Notes the failure and unwinds the core, so no caller has an error to check for. That takes as long as scanning 1 KB. */
// @inline
export function fail(why: FailureCode, first: i32 = NO_DETAIL, second: i32 = NO_DETAIL): void {
  noteFailure(why, first, second);
  host.unwind();
  unreachable();
}

// @inline
export function spend(steps: i64): void {
  Evaluation.steps -= steps;
  if (Evaluation.steps < 0) fail(FailureCode.Steps);
}

// @inline
export function charge(cost: i32): void {
  Evaluation.cost -= cost;
  if (Evaluation.cost < 0) fail(FailureCode.Cost);
}

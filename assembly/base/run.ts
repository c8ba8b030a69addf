import { Why } from "../shared/failures.ts";
import { Status } from "../shared/layout.ts";
import * as host from "./host.ts";

/** The head of a program's image. */
@unmanaged
export class Program {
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
export class Run {
  static program: Program = changetype<Program>(0);
  /** Kept for failures only: the host turns it into a position. */
  static instruction: usize = 0;
  static steps: i64 = 0;
  static cost: i64 = 0;
}

export const STATUS: usize = memory.data(Status.Size * 4, 4);
export const NO_DETAIL: i32 = -1;

export function report(field: Status, value: usize): void {
  store<u32>(STATUS + field * 4, value);
}

// @inline
export function fail(why: Why, first: i32 = NO_DETAIL, second: i32 = NO_DETAIL): void {
  host.fail(why, Run.instruction, first, second);
  unreachable();
}

// @inline
export function spend(steps: i64): void {
  Run.steps -= steps;
  if (Run.steps < 0) fail(Why.Steps);
}

// @inline
export function charge(cost: i32): void {
  Run.cost -= cost;
  if (Run.cost < 0) fail(Why.Cost);
}

// In CEL a failure is a value, since `&&` and `||` may absorb it.

import { allocate, keepArena } from "../../base/arena.ts";
import { booleanCell, Cell, NONE } from "../../base/cell.ts";
import { Evaluation, failSoftly, NO_DETAIL } from "../../base/evaluation.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { failMissingKey } from "../reads.ts";

@unmanaged
class ErrorCell {
  header: i32;
  why: FailureCode;
  instruction: usize;
  first: Cell;
  second: Cell;
}

export function newError(why: FailureCode, first: Cell = NONE, second: Cell = NONE): Cell {
  const error = changetype<ErrorCell>(allocate(offsetof<ErrorCell>()));
  error.header = Kind.Error;
  error.why = why;
  error.instruction = Evaluation.instruction;
  error.first = first;
  error.second = second;
  return changetype<Cell>(error);
}

// @inline
export function isError(value: Cell): bool {
  return value.kind === Kind.Error;
}

function isUnknown(value: Cell): bool {
  return isError(value) && changetype<ErrorCell>(value).why === FailureCode.Unknown;
}

/** The error among two values, if there is one. A real error beats an unknown, and then the left one wins. */
export function firstError(left: Cell, right: Cell): Cell {
  if (!isError(right)) return left;
  return isError(left) && (!isUnknown(left) || isUnknown(right)) ? left : right;
}

/** The result of an operation that does not take these operands: an operand that is an error, or else a new error. */
export function refuse(left: Cell, right: Cell = NONE): Cell {
  const error = right === NONE ? left : firstError(left, right);
  return isError(error) ? error : newError(FailureCode.WrongKind, left, right);
}

/** `&&` when `decisive` is false and `||` when it is true. Macros fold their turns with it. */
// @inline
export function joinLogic(left: Cell, right: Cell, decisive: Kind): Cell {
  if (right.kind === decisive) return right;
  return left.isBoolean && right.isBoolean ? left : errorOfLogic(left, right);
}

function errorOfLogic(left: Cell, right: Cell): Cell {
  const error = firstError(left.isBoolean ? left : refuse(left), right.isBoolean ? right : refuse(right));
  if (error !== left) keepArena();
  return error;
}

export function celNot(value: Cell): Cell {
  return value.isBoolean ? booleanCell(value.kind === Kind.False) : refuse(value);
}

/** An unknown is false. Any other error fails. */
// @inline
export function celResult(value: Cell): Cell {
  return isError(value) ? raise(value) : value;
}

function raise(value: Cell): Cell {
  const error = changetype<ErrorCell>(value);
  if (error.why === FailureCode.Unknown) return booleanCell(false);
  Evaluation.instruction = error.instruction;
  if (error.why === FailureCode.MissingKey) failMissingKey(error.first);
  else failSoftly(error.why, headerOf(error.first), headerOf(error.second));
  return value;
}

function headerOf(operand: Cell): i32 {
  return operand === NONE ? NO_DETAIL : operand.header;
}

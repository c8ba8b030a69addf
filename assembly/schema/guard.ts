import { Cell, NONE, newCell } from "../base/cell.ts";
import { Evaluation } from "../base/evaluation.ts";
import { constantValue } from "../json/scanner.ts";
import { Kind } from "../shared/layout.ts";
import { complete } from "./complete.ts";
import { conforms, matchesOutline, refuseSoftly, violation } from "./match.ts";
import { recall, remember, UNKNOWN } from "./memo.ts";
import { Schema } from "./schema.ts";
import { isLooselySpelt, Spelling } from "./spelling.ts";

/** How one read is conformed. */
@unmanaged
export class Guard {
  schema: Schema;
  isWhole: i32;
  isRequired: i32;
  /** A bit for each `Kind` that passes with no closer look. `Int` stands for a number that is spelt whole. */
  plainKinds: i32;
  fills: i32;
  hides: i32;
}

export const NO_GUARD = changetype<Guard>(0);

// @inline
export function guardValue(value: Cell, guard: Guard): Cell {
  const kind = value.isSpeltWhole ? Kind.Int : i32(value.kind);
  return ((guard.plainKinds >> kind) & 1) !== 0 ? value : examine(value, guard);
}

function examine(value: Cell, guard: Guard): Cell {
  if (!(guard.isWhole ? conforms(value, guard.schema) : matchesOutline(value, guard.schema))) return refuseSoftly();
  const respells = Spelling.hasLooseInteger && guard.isWhole !== 0 && (value.isContainer || isLooselySpelt(value));
  return respells || (value.isContainer && (guard.fills | guard.hides) !== 0) ? completeOnce(value, guard) : value;
}

/** A loop that reads the same large value on every turn gets the same copy. */
function completeOnce(value: Cell, guard: Guard): Cell {
  const known = recall(value, changetype<usize>(guard));
  if (known !== UNKNOWN) return known.result;
  const stepsBefore = Evaluation.steps;
  const copy = complete(value, guard.schema, guard.hides !== 0);
  remember(value, changetype<usize>(guard), stepsBefore - Evaluation.steps, copy, 0);
  return copy;
}

/** For a value on the way to a member. Null and CEL's errors are left to the read that follows. */
export function guardContainer(value: Cell, guard: Guard): Cell {
  if (value.kind !== Kind.Optional || value.wrapped === NONE) return value.isContainer ? examine(value, guard) : value;
  return newCell(Kind.Optional, changetype<usize>(guardContainer(value.wrapped, guard)));
}

/** What an object gives for a key that it lacks: the default, or nothing. */
export function guardAbsence(object: Cell, guard: Guard): Cell {
  if (guard.isRequired) {
    violation(object, changetype<usize>(guard));
    return refuseSoftly();
  }
  return guard.schema.default === NONE ? NONE : guardValue(constantValue(guard.schema.default), guard);
}

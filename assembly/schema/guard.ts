import { Cell, NONE } from "../base/cell.ts";
import { fail } from "../base/run.ts";
import { reportPath } from "../json/details.ts";
import { constantValue } from "../json/scanner.ts";
import { Why } from "../shared/failures.ts";
import { Flag, Kind } from "../shared/layout.ts";
import { complete } from "./complete.ts";
import { matches, matchesOutline, Violation, violation } from "./match.ts";
import { Schema } from "./schema.ts";

/** How one read is conformed. */
@unmanaged
export class Guard {
  schema: Schema;
  isWhole: i32;
  isRequired: i32;
  /** A bit for each `Kind` that passes with no closer look. `Int` stands for a number that is spelt whole. */
  plainKinds: i32;
}

export const NO_GUARD = changetype<Guard>(0);

function refuse(): void {
  reportPath(Violation.value);
  fail(Why.InvalidContext, i32(Violation.rule), Violation.value.header);
}

export function conformWhole(value: Cell, schema: Schema): void {
  // It has passed already, alone or as a part of something larger.
  if (value.has(Flag.Completed)) return;
  if (!matches(value, schema)) refuse();
  if (!value.isContainer) return;
  complete(value, schema);
  value.mark(Flag.Conformed);
}

// @inline
export function guardValue(value: Cell, guard: Guard): Cell {
  const kind = value.isSpeltWhole ? Kind.Int : i32(value.kind);
  if (((guard.plainKinds >> kind) & 1) === 0) examine(value, guard);
  return value;
}

function examine(value: Cell, guard: Guard): void {
  if (guard.isWhole) conformWhole(value, guard.schema);
  else if (!matchesOutline(value, guard.schema)) refuse();
}

/** What an object gives for a key that it lacks: the default, or nothing. */
export function guardAbsence(object: Cell, guard: Guard): Cell {
  if (guard.isRequired) {
    violation(object, changetype<usize>(guard));
    refuse();
  }
  if (guard.schema.fallback === NONE) return NONE;
  const fallback = constantValue(guard.schema.fallback);
  complete(fallback, guard.schema);
  return fallback;
}

import { Cell, NONE } from "../base/cell.ts";
import { fail } from "../base/run.ts";
import { reportPath } from "../json/details.ts";
import { constantValue } from "../json/scanner.ts";
import { Why } from "../shared/failures.ts";
import { Flag } from "../shared/layout.ts";
import { Rule } from "../shared/rules.ts";
import { complete } from "./complete.ts";
import { Breach, breach, hasKind, matches, matchesOutline } from "./match.ts";
import { Schema } from "./schema.ts";

/** How one read is conformed. */
@unmanaged
export class Guard {
  schema: Schema;
  isWhole: i32;
  isRequired: i32;
}

export const NO_GUARD = changetype<Guard>(0);

function refuse(): void {
  reportPath(Breach.value);
  fail(Why.InvalidContext, i32(Breach.rule), Breach.value.header);
}

export function conformWhole(value: Cell, schema: Schema): void {
  if (value.has(Flag.Conformed)) return;
  if (!matches(value, schema)) refuse();
  if (!value.isContainer) return;
  complete(value, schema);
  value.mark(Flag.Conformed);
}

export function guardValue(value: Cell, guard: Guard): Cell {
  if (value.has(Flag.EmptyHistory)) return value;
  const schema = guard.schema;
  if (!value.isContainer && schema.rules.rule === Rule.End) {
    if (!hasKind(value, schema)) refuse();
  } else if (guard.isWhole) {
    conformWhole(value, schema);
  } else if (!matchesOutline(value, schema)) {
    refuse();
  }
  return value;
}

/** What an object gives for a key that it lacks: the default, or nothing. */
export function guardAbsence(object: Cell, guard: Guard): Cell {
  if (object.has(Flag.EmptyHistory)) return NONE;
  if (guard.isRequired) {
    breach(object, changetype<usize>(guard));
    refuse();
  }
  if (guard.schema.fallback === NONE) return NONE;
  const fallback = constantValue(guard.schema.fallback);
  complete(fallback, guard.schema);
  return fallback;
}

// The checks of arguments. A failure names only the argument at fault.

import type { Site } from "../../../ir/nodes.ts";
import { isArray, kindOf } from "../../../value/kind.ts";
import { isNumeric } from "../../../value/number.ts";
import type { Numeric, Value } from "../../../value/value.ts";
import { MemberReader } from "../members.ts";
import type { State } from "../state.ts";

export function requireString(state: State, site: Site, value: Value): string {
  return typeof value === "string" ? value : state.wrongKind(site, value);
}

export function requireNumber(state: State, site: Site, value: Value): Numeric {
  return isNumeric(value) ? value : state.wrongKind(site, value);
}

export function requireList(state: State, site: Site, value: Value): readonly Value[] {
  return isArray(value) ? value : state.wrongKind(site, value);
}

/** A caller's list may hold what JSON cannot, and a reader is what refuses that, with its path. */
export function elementAt(state: State, site: Site, list: readonly Value[], at: number): Value {
  const element = list[at];
  return kindOf(element) === undefined ? new MemberReader({ site }).element(state, list, at) : element;
}

import type { History } from "../../ir/nodes.ts";
import { getOwn, isObject, keysOf } from "../../value/kind.ts";
import { isNumeric, isZero } from "../../value/number.ts";
import type { Value, ValueObject } from "../../value/value.ts";

/** What `previous` or `best` is before there is any. It is known by identity, and is `{}` to everything else. */
export const EMPTY_HISTORY: ValueObject = /* @__PURE__ */ Object.freeze({});

/** The context with its empty roots marked. The caller's object is left as it was. */
export function settleHistory(context: ValueObject, history: History): ValueObject {
  if (history === "off") return context;
  let settled = context;
  if (isEmpty(getOwn(context, "previous"), history)) settled = { ...settled, previous: EMPTY_HISTORY };
  if (isEmpty(getOwn(context, "best"), history)) settled = { ...settled, best: EMPTY_HISTORY };
  return settled;
}

function isEmpty(root: Value | undefined, history: History): boolean {
  if (root === undefined) return history === "always";
  if (!isObject(root)) return root === null;
  const generation = getOwn(root, "generation");
  return generation === undefined ? keysOf(root).length === 0 : isNumeric(generation) && isZero(generation);
}

import { HISTORY_ROOTS } from "../../ir/history.ts";
import { isError } from "../../source/diagnostic.ts";
import { BOOLEAN, FAILED, OPEN, unionOf } from "../../types/type.ts";
import type { FrontEnd } from "../front-end.ts";
import { typePlace } from "../type-place.ts";
import { checkCel } from "./check.ts";
import { lowerCel } from "./lower.ts";
import { parseCel } from "./parse.ts";
import { rootsOf } from "./queries.ts";

/** CEL on its own, where the result may be any JSON value. */
export const celFrontEnd: FrontEnd = (slot, { limits, budget, builder, context }) => {
  const { tree, faults } = parseCel(slot.text, { limits });
  if (!tree) return { type: FAILED, faults };
  // Short-circuits may keep a run under the estimate, so only a caller who asked for checks is held to it.
  const checked = checkCel(tree, {
    scope: typePlace(context ?? OPEN, budget),
    budget,
    maxCost: context && limits.cost,
  });
  if (checked.faults.some(isError)) return { type: FAILED, faults: checked.faults };

  const roots = rootsOf(tree);
  // A read of history that is not there yet makes the whole result false.
  const type = HISTORY_ROOTS.some((root) => roots.has(root)) ? unionOf([checked.type, BOOLEAN]) : checked.type;
  return { node: lowerCel(tree, checked, slot, builder), type, faults: checked.faults };
};

import { isError } from "../../source/diagnostic.ts";
import { FAILED, OPEN } from "../../types/type.ts";
import { inSourceOrder } from "../faults.ts";
import type { FrontEnd } from "../front-end.ts";
import { typePlace } from "../type-place.ts";
import { checkCel } from "./check.ts";
import { lowerCel } from "./lower.ts";
import { parseCel } from "./parse.ts";

/** CEL on its own, where the result may be any JSON value. */
export const celFrontEnd: FrontEnd = (
  slot,
  { tokenizer, limits, budget, builder, context, hasSchema, names, isCondition },
) => {
  const { tree, faults } = parseCel(slot.text, { tokenizer, limits });
  // Short-circuits may keep a run under the estimate, so only a caller who asked for checks is held to it.
  const checked = checkCel(tree, {
    scope: typePlace(context ?? OPEN, budget),
    budget,
    source: slot.text,
    names,
    isCondition,
    setting: "compile",
    warnsOfNull: hasSchema,
    maxCost: hasSchema ? limits.cost : undefined,
  });
  if (faults.length > 0 || checked.faults.some(isError)) {
    return { type: FAILED, faults: inSourceOrder(faults, checked.faults) };
  }
  return { node: lowerCel(tree, checked, slot, builder), type: checked.type, faults: checked.faults };
};

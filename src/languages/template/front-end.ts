import { isError } from "../../source/diagnostic.ts";
import { FAILED, STRING, UNKNOWN } from "../../types/type.ts";
import { inSourceOrder } from "../faults.ts";
import type { Compilation, FrontEnd, Translated } from "../front-end.ts";
import { typePlace } from "../type-place.ts";
import { checkTemplate } from "./check.ts";
import { lowerTemplate } from "./lower.ts";
import { parseTemplate } from "./parse.ts";
import type { Template } from "./tree.ts";

/** Every slot given to `compile` is a typed one. */
export const templateFrontEnd: FrontEnd = (slot, compilation) => {
  const { tree, faults } = parseTemplate(slot.text, compilation);
  const checked = check(tree, compilation);
  if (faults.length > 0) return { type: FAILED, faults: inSourceOrder(faults, checked.faults) };
  if (checked.faults.some(isError)) return checked;
  return { ...checked, node: lowerTemplate(tree, slot, compilation.builder, "typed") };
};

function check(tree: Template, { context, budget, names }: Compilation): Translated {
  if (!context) return { type: tree.reference ? UNKNOWN : STRING, faults: [] };
  const { type, faults } = checkTemplate(tree, { scope: typePlace(context, budget), surface: "typed", budget, names });
  return { type, faults };
}

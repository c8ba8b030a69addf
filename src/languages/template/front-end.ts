import { isError } from "../../source/diagnostic.ts";
import { FAILED, STRING, UNKNOWN } from "../../types/type.ts";
import type { Compilation, FrontEnd, Translated } from "../front-end.ts";
import { typePlace } from "../type-place.ts";
import { checkTemplate } from "./check.ts";
import { lowerTemplate } from "./lower.ts";
import { parseTemplate } from "./parse.ts";
import type { Template } from "./tree.ts";

/** Every slot given to `compile` is a typed one. */
export const templateFrontEnd: FrontEnd = (slot, compilation) => {
  const { tree, faults } = parseTemplate(slot.text, compilation);
  if (!tree) return { type: FAILED, faults };
  const checked = check(tree, compilation);
  if (checked.faults.some(isError)) return checked;
  return { ...checked, node: lowerTemplate(tree, slot, compilation.builder, "typed") };
};

function check(tree: Template, { context, budget }: Compilation): Translated {
  if (!context) return { type: tree.reference ? UNKNOWN : STRING, faults: [] };
  const { type, faults } = checkTemplate(tree, { scope: typePlace(context, budget), surface: "typed", budget });
  return { type, faults };
}

import { isError } from "../../source/diagnostic.ts";
import { FAILED } from "../../types/type.ts";
import { inSourceOrder } from "../faults.ts";
import type { FrontEnd } from "../front-end.ts";
import { typePlace } from "../type-place.ts";
import { checkTemplate } from "./check.ts";
import { lowerTemplate } from "./lower.ts";
import { parseTemplate } from "./parse.ts";

/** Every slot given to `compile` is a typed one. */
export const templateFrontEnd: FrontEnd = (slot, compilation) => {
  const { context, budget, builder, names } = compilation;
  const parsed = parseTemplate(slot.text, compilation);
  const options = { setting: "compile", surface: "typed" } as const;
  const scope = context && typePlace(context, budget, "open");
  const checked = checkTemplate(parsed.tree, { ...options, scope, budget, names });
  const faults = inSourceOrder(parsed.faults, checked.faults);
  if (faults.some(isError)) return { type: FAILED, faults };
  return { type: checked.type, faults, node: lowerTemplate(parsed.tree, checked, slot, builder, options) };
};

import { isHistoryRoot } from "../../ir/history.ts";
import { isError } from "../../source/diagnostic.ts";
import { FAILED, INTEGER, objectOf, STRING, type Type, UNKNOWN, unionOf, withoutNull } from "../../types/type.ts";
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
  return { type: withEmptyHistory(tree, type), faults };
}

/** Before there is history, its roots read as `{}` and their generation as 0, whatever the schema says. */
function withEmptyHistory({ reference }: Template, declared: Type): Type {
  const [root, member, deeper] = reference?.fields ?? [];
  if (!root || !isHistoryRoot(root.name) || deeper) return declared;
  if (!member) return unionOf([withoutNull(declared), objectOf([])]);
  return member.name === "generation" ? unionOf([declared, INTEGER]) : declared;
}

import type { Conventions } from "../../check-layout.ts";
import type { YamlField } from "../../field.ts";
import { hasType, settle } from "../../layout.ts";
import { NODE, nodeLayout } from "../layout/node.ts";
import type { LoopLayout, LoopTraits } from "../layout/terms.ts";
import { leftEmpty, targetHasNoEdge } from "../messages/graph.ts";
import type { LoopModel } from "../model.ts";
import type { Suggester } from "../suggester.ts";

/** How the layout applies to a Loop whose nodes and edges have been read. */
export function loopConventions(
  { nodes, inputs, successors }: LoopModel,
  suggester: Suggester,
): Conventions<LoopTraits> {
  const kinds = new Map(nodes.map(({ field, kind }) => [field.node, kind]));
  return {
    isUnset,
    // Whether a kind is a tool depends on the catalog too.
    settle: (layout, { node }) => (layout === NODE ? nodeLayout(kinds.get(node)) : undefined),
    amend: (problem, row) => (row.isNeeded ? problem : { ...problem, onlyFailsLint: true }),
    reportMissing: (problem, mapping, key, row, node) => {
      const written = mapping.get(key);
      if (written && (!row.isNeeded || row.marksMapping)) written.reportAtKey(leftEmpty(key, problem));
      else if (node && !row.marksMapping) node.reportAtStart(written ? leftEmpty(key, problem) : problem);
      else mapping.reportAtKey(problem);
    },
    marksKeys: true,
    referenceProblem: ({ text = "" }, { refersTo, code }, node) => {
      if (refersTo === "input") return suggester.unknown("input", text, inputs);
      const targets = refersTo === "successor" && node && successors.get(node.address);
      if (!targets || targets.has(text)) return undefined;
      return targetHasNoEdge(text, code, suggester.about(text, [...targets], "its edges lead to"));
    },
  };
}

/** CompozyOS decodes into Go's structs, where null, a blank string and an empty list are all the same as nothing. */
function isUnset(field: YamlField, row: LoopLayout): boolean {
  if (field.isNull) return true;
  if (row.nonEmpty) return false;
  const isBlank = field.text === undefined ? row.required && field.isEmpty : field.text.trim() === "";
  const layout = isBlank ? settle(row, field.node) : undefined;
  return layout !== undefined && hasType(layout, field.node);
}

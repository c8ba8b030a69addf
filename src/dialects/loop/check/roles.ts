// The rules that hold for a slot because of what it is for.

import type { CheckedCel } from "../../../languages/cel/check.ts";
import { conjunctsOf, pathOf } from "../../../languages/cel/queries.ts";
import type { CelTree } from "../../../languages/cel/tree.ts";
import type { CheckedTemplate } from "../../../languages/template/check.ts";
import type { Template } from "../../../languages/template/tree.ts";
import { type Fault, stopsEvaluation } from "../../../source/diagnostic.ts";
import { summary } from "../../../types/summary.ts";
import { hasKind } from "../../../types/type.ts";
import type { SlotRole } from "../layout/terms.ts";
import { collectionIsConstant, collectionNotList } from "../messages/graph.ts";
import { filterTooBroad, mappingNotDirect } from "../messages/structure.ts";
import type { LoopPart } from "../parts.ts";
import { SESSION_RECORD_KIND } from "../tables/event-kinds.ts";
import { shellFaults } from "./shell/flat-scan.ts";

export function templateRoleFaults(
  role: SlotRole | undefined,
  part: LoopPart,
  template: Template,
  checked: CheckedTemplate,
): Fault[] {
  if (role === "check") return part.holder?.get("type")?.text === "command" ? shellFaults(template) : [];
  if (checked.faults.some(stopsEvaluation)) return [];
  if (role === "collection") return collectionFaults(template, checked);
  return role === "inputMapping" ? mappingFaults(template) : [];
}

function collectionFaults({ reference, span }: Template, { type, reads }: CheckedTemplate): Fault[] {
  if (reads === 0) return [{ ...collectionIsConstant(), span }];
  if (hasKind(type, "array", "string", "unknown")) return [];
  return [{ ...collectionNotList(summary(type)), span: reference?.span ?? span }];
}

/** The scope has already held the first two names to `trigger.payload`. */
function mappingFaults({ reference, span }: Template): Fault[] {
  return reference?.fields.length === 3 ? [] : [{ ...mappingNotDirect(), span }];
}

export function breadthFaults({ owner, holder }: LoopPart, filter: CelTree, checked: CheckedCel): Fault[] {
  const isToEveryRecord = owner.node?.kind === "watch-events" && holder?.get("kind")?.text === SESSION_RECORD_KIND;
  if (!isToEveryRecord || checked.faults.some(stopsEvaluation) || conjunctsOf(filter).some(namesSession)) return [];
  return [{ ...filterTooBroad(), span: filter.span }];
}

function namesSession(operand: CelTree): boolean {
  if (operand.kind !== "call" || operand.name !== "equal") return false;
  return operand.args.some((side) => pathOf(side)?.join(".") === "event.session_id");
}

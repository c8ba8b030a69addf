// What a node or an effect sends to a tool or to a child Loop, held to what that one declares.

import type { Budget } from "../../../source/budget.ts";
import { conflictOf } from "../../../types/overlap.ts";
import { exactType, writtenType } from "../../../types/shape-type.ts";
import { FAILED, OPEN, objectOf, objectsOf, type Type } from "../../../types/type.ts";
import type { Shape } from "../../../value/shape.ts";
import type { YamlField } from "../../field.ts";
import type { Analysis } from "../analysis.ts";
import type { ToolTypes } from "../check/tool-types.ts";
import { typeOfInput } from "../input-values.ts";
import * as messages from "../messages/arguments.ts";
import { type LoopPart, partBelow, type SlotPart } from "../parts.ts";
import { filled } from "../read/fields.ts";
import { shapeOfPart } from "../shapes.ts";
import type { Suggester } from "../suggester.ts";

/** The Loops that were loaded together. */
export interface LoopSet {
  /** The Loop that each name means. */
  readonly byName: ReadonlyMap<string, Analysis>;
  readonly names: readonly string[];
  /** Names in documents whose YAML is broken. */
  readonly unreadable: ReadonlySet<string>;
  readonly suggester: Suggester;
}

export function checkToolCalls(analysis: Analysis, tools: ToolTypes, budget: Budget): void {
  const check = (name: YamlField | undefined, holder: LoopPart, key: string): void => {
    const wanted = name && tools.typeOf(name, "input_schema");
    const given = holder.field.given(key);
    if (!wanted || (given && given.node.kind !== "map")) return;
    const sent = sentBy(partBelow(holder, key), analysis);
    for (const { field, name: argument, type } of sent) {
      const conflict = conflictOf(objectOf([[argument, type]]), wanted, budget);
      if (conflict) field.reportAtKey(messages.toolRefuses(name.text ?? "", conflict));
    }
    const lack = conflictOf(closedObject(sent.map(({ name: argument }) => [argument, OPEN])), wanted, budget);
    if (lack?.path.length === 0 && !mayLackKeys(given ?? holder.field))
      name.report(messages.toolRefuses(name.text ?? "", lack));
  };
  const visit = (part: LoopPart): void => {
    if (part.layout.scope === "effect") {
      for (const effect of part.children.values()) check(filled(effect.field, "tool"), effect, "with");
    } else if (!part.layout.slot) for (const child of part.children.values()) visit(child);
  };
  for (const top of analysis.parts.tops) {
    if (top.owner.node?.kind === "tool") check(top.field.get("kind"), top, "params");
    visit(top);
  }
}

export function checkChildren(analysis: Analysis, set: LoopSet, budget: Budget): void {
  for (const top of analysis.parts.tops) {
    const params = top.owner.node?.kind === "run-loop" ? partBelow(top, "params") : undefined;
    const loop = filled(params?.field, "loop");
    const name = loop?.text?.trim();
    if (!params || !loop || name === undefined || name.includes("{{") || set.unreadable.has(name)) continue;
    const child = set.byName.get(name);
    if (child) checkChildInputs(params, loop, child, analysis, set, budget);
    else if (set.names.length > (set.byName.has(analysis.model.name) ? 1 : 0)) {
      loop.report(messages.unknownLoop(name, set.suggester.about(name, set.names, "the Loops are")));
    }
  }
}

function checkChildInputs(
  params: LoopPart,
  loop: YamlField,
  { model: child }: Analysis,
  analysis: Analysis,
  { suggester }: LoopSet,
  budget: Budget,
): void {
  const given = params.field.given("inputs");
  if (given && given.node.kind !== "map") return;
  const { byName, names } = child.inputs;
  const covered = new Set<string | undefined>();
  for (const { field, name, type } of sentBy(partBelow(params, "inputs"), analysis)) {
    const input = byName.get(name);
    const conflict = input && conflictOf(type, typeOfInput(input), budget);
    const suggestion = input || child.inputs.mayHave(name) ? undefined : suggester.about(name, names, "its inputs are");
    if (conflict) field.reportAtKey(messages.childRefuses(child.name, name, conflict));
    if (suggestion) field.reportAtKey(messages.childLacksInput(child.name, name, suggestion));
    covered.add(suggestion?.meant ?? name);
  }
  budget.spend(names.length);
  const missing = names.filter((name) => {
    const input = byName.get(name);
    return input?.isRequired && input.default === undefined && !covered.has(name);
  });
  if (missing.length > 0 && !mayLackKeys(given ?? params.field))
    (given ?? loop).reportAtKey(messages.childInputsMissing(child.name, missing));
}

/** A half-typed key may be the one that seems to be missing. */
function mayLackKeys({ node }: YamlField): boolean {
  return node.isUnchecked === true;
}

/** Each key of a mapping of slots, with the type of its value. */
function sentBy(mapping: LoopPart | undefined, analysis: Analysis): { field: YamlField; name: string; type: Type }[] {
  const typeOf = (shape: Shape<SlotPart>): Type => {
    if (shape.isUnchecked) return FAILED;
    if (shape.kind === "object") return closedObject(shape.entries.map(([key, member]) => [key, typeOf(member)]));
    if (shape.kind === "array") {
      return writtenType({ kind: "array", items: shape.items.map((slot) => ({ kind: "slot", slot })) }, typeOf);
    }
    if (shape.kind === "constant") return exactType(shape.value);
    // Text with no template in it keeps its exact value, to be held to an enum or a pattern.
    const { text } = shape.slot.slot.text;
    return text.includes("{{") ? analysis.checked(shape.slot).type : exactType(text);
  };
  return (mapping?.field.entries() ?? []).map(([name, field]) => {
    const part = mapping?.children.get(name);
    return { field, name, type: part ? typeOf(shapeOfPart(part)) : exactType(field.value()) };
  });
}

/** An object that is known to have no other key, so that the lack of one is certain. */
function closedObject(entries: readonly (readonly [string, Type])[]): Type {
  return { members: objectsOf(objectOf(entries)).map((member) => ({ ...member, closed: true })) };
}

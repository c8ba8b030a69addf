import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { typeOfSchema } from "../../../types/from-schema.ts";
import type { Schema } from "../../../types/schema.ts";
import { reachableSchemas } from "../../../types/schema-graph.ts";
import { typesBelow } from "../../../types/to-schema.ts";
import { type Member, objectsOf, type Type } from "../../../types/type.ts";
import { type ActionModel, isChildAction, type Payload, type ProcessModel } from "../model.ts";
import { emptiedObject } from "./messages.ts";

/** Warns of each object that arrives with all its keys dropped, if one of the `passedOn` types holds it. */
export function warnOfEmptiedObjects(model: ProcessModel, passedOn: () => readonly Type[], budget: Budget): void {
  if (model.keylessObjects.size === 0) return;
  const arriving = arrivingSchemas(model);
  const emptied = [...model.keylessObjects].filter(([schema]) => arriving.has(schema));
  const held = emptied.length > 0 ? membersWithin(passedOn(), budget) : new Set();
  for (const [schema, typeField] of emptied) {
    if (objectsOf(typeOfSchema(schema)).some((member) => held.has(member))) typeField.report(emptiedObject());
  }
}

/** Every part of the schemas that data from outside is conformed to. */
export function arrivingSchemas(model: ProcessModel): Set<Schema> {
  const incoming = [model.input, ...model.tasks.flatMap(({ action }) => answersOf(action))];
  return reachableSchemas({
    allOf: incoming.flatMap((declared) => (declared && !declared.filledFrom && declared.schema) || []),
  });
}

function answersOf(action: ActionModel | undefined): (Payload | undefined)[] {
  if (action?.type === "fetch") return [...(action.responses?.values() ?? [])];
  const answering = isChildAction(action) ? action.calls : action?.type === "external" ? [action] : [];
  return answering.flatMap(({ result, raises }) => [result, ...raises.values()]);
}

function membersWithin(types: readonly Type[], budget: Budget): Set<Member> {
  const found = new Set(types.flatMap(({ members }) => members));
  for (const member of found) {
    const below = typesBelow(member);
    budget.spend(below.length * MEMBER_STEPS);
    for (const type of below) for (const inner of type.members) found.add(inner);
  }
  return found;
}

import { typeOfSchema } from "../../../types/from-schema.ts";
import { arrayOf, FAILED, NULL, objectOf, type Type, unionOf } from "../../../types/type.ts";
import { entryForStatus, statusesOf } from "../literals/status.ts";
import type { ActionModel, ChildCallModel, DeclaredSchema, Fetch, Payload } from "../model.ts";
import { noResult, undeclaredResponses, undeclaredResult } from "./messages.ts";
import type { NameLookup } from "./reading.ts";

export function typeOfDeclaration(declaration: DeclaredSchema): Type {
  if (declaration.type) return declaration.type;
  const { schema } = declaration;
  return schema ? typeOfSchema(schema) : FAILED;
}

/** The union of some payloads, in which one that is null or was never declared counts as null. */
export function typeOfPayloads(payloads: Iterable<Payload | undefined>): Type {
  return unionOf(Array.from(new Set(payloads), (payload) => (payload ? typeOfDeclaration(payload) : NULL)));
}

/** The type of `self.result`, or why there is none. */
export function resultOf(action: ActionModel | undefined): NameLookup {
  switch (action?.type) {
    case undefined:
    case "delay":
      return { problem: noResult(action !== undefined) };
    case "unreadable":
      return { type: FAILED };
    case "fetch":
      return fetchResult(action);
    case "external":
      return declaredResult(action.result);
    case "child":
      return declaredResult(action.calls[0].result);
    case "child_list":
      return declaredResult(action.calls[0].result, arrayOf);
    case "child_map":
      return mapResult(action.calls);
  }
}

function declaredResult(result: DeclaredSchema | undefined, wrap = (type: Type): Type => type): NameLookup {
  return result ? { type: wrap(typeOfDeclaration(result)) } : { problem: undeclaredResult() };
}

function mapResult(calls: readonly ChildCallModel[]): NameLookup {
  const entries = calls.flatMap(({ key, result }) => (result ? [[key, typeOfDeclaration(result)] as const] : []));
  return entries.length > 0 ? { type: objectOf(entries) } : { problem: undeclaredResult() };
}

function fetchResult({ accepted, responses }: Fetch): NameLookup {
  if (!responses) return { type: FAILED };
  const payloads = accepted
    ? accepted.flatMap(statusesOf).map((status) => entryForStatus(responses, status))
    : [...responses.values(), undefined];
  const isDeclared = payloads.some((payload) => payload !== undefined);
  return isDeclared ? { type: typeOfPayloads(payloads) } : { problem: undeclaredResponses() };
}

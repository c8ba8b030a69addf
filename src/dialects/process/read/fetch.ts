import { hasUncheckedPart } from "../../../document/convert.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { YamlField } from "../../field.ts";
import type { ACTIONS } from "../layout.ts";
import { acceptedByDefault, isStatusPattern, isSuccessPattern } from "../literals/status.ts";
import type { Fetch, Payload, SlotModel, TaskMoment } from "../model.ts";
import { leavesOf, literalOf } from "../shapes.ts";
import type { Keys } from "./keys.ts";
import { badStatusPattern, mixedStatusKey, repeatedStatus } from "./messages.ts";
import type { Readers } from "./readers.ts";
import type { DeclaredSchemaReader } from "./schemas.ts";
import { readTimeout } from "./time.ts";

export function readFetch(
  keys: Keys<typeof ACTIONS.fetch>,
  task: Keys,
  moment: TaskMoment,
  { slots, schemas }: Readers,
): Fetch {
  const request = { ...slots.readAll(keys, moment), timeout: readTimeout(keys, task, moment, slots) };
  const responses = keys.isGuessed("responses") ? undefined : readResponses(keys.get("responses"), schemas);
  const { accepted, isValid } = request.accepted_status
    ? readAccepted(request.accepted_status)
    : { accepted: acceptedByDefault(responses?.keys() ?? []), isValid: true };
  return { type: "fetch", ...request, accepted, responses: isValid ? responses : undefined };
}

function readResponses(field: YamlField | undefined, schemas: DeclaredSchemaReader): Map<string, Payload> | undefined {
  const responses = new Map<string, Payload>();
  let isValid = field === undefined || (field.node.kind === "map" && !field.node.isUnchecked);
  for (const [key, entry] of field?.entries() ?? []) {
    if (key.startsWith("x-")) continue;
    const patterns = key.split(",").map((pattern) => pattern.trim());
    const problem = statusKeyProblem(key, patterns, responses);
    if (problem) entry.reportAtKey(problem);
    isValid &&= !problem;
    const payload = schemas.payload(entry);
    for (const pattern of patterns) responses.set(pattern, payload);
  }
  return isValid ? responses : undefined;
}

function statusKeyProblem(key: string, patterns: string[], earlier: ReadonlyMap<string, Payload>): Problem | undefined {
  const seen = new Set<string>();
  for (const pattern of patterns) {
    if (!isStatusPattern(pattern)) return badStatusPattern(pattern);
    if (earlier.has(pattern) || seen.has(pattern)) return repeatedStatus(pattern);
    seen.add(pattern);
  }
  return patterns.some(isSuccessPattern) && !patterns.every(isSuccessPattern) ? mixedStatusKey(key) : undefined;
}

/** A literal that is not a string is left to the check of the slot's type. */
function readAccepted({ shape, field }: SlotModel): { accepted?: string[]; isValid: boolean } {
  if (hasUncheckedPart(field.node)) return { isValid: false };
  const hasMarker = leavesOf(shape).some((slot) => literalOf({ kind: "slot", slot }) === undefined);
  if (shape.kind !== "array") return { isValid: hasMarker };
  const accepted = new Set<string>();
  let isValid = true;
  for (const [index, item] of shape.items.entries()) {
    const literal = literalOf(item);
    if (typeof literal === "string" && isStatusPattern(literal)) accepted.add(literal);
    else if (typeof literal === "string") field.nearest([index]).report(badStatusPattern(literal));
    isValid &&= literal === undefined ? item.kind === "slot" : typeof literal === "string" && accepted.has(literal);
  }
  return { accepted: hasMarker ? undefined : [...accepted], isValid };
}

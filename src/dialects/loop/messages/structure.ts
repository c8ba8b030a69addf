import type { Problem } from "../../../source/diagnostic.ts";
import { quote, suggestName } from "../../../source/names.ts";
import { classOfKind, KINDS, type NodeClass, TOOL_ID } from "../tables/kinds.ts";

const EFFECT_FORMS = "an effect is { emit: { kind, payload } } or { tool, with }";
const ID_FORM = "use a-z, 0-9 and _, and start with a letter";

export function idMalformed(id: string): Problem {
  const snake = id
    .replace(/(?<=[a-z\d])(?=[A-Z])|[-. ]/g, "_")
    .toLowerCase()
    .match(/^[a-z][a-z0-9_]*$/)?.[0];
  return {
    code: "node_id_invalid",
    message: `${quote(id)} is not a valid node id`,
    help: snake === undefined ? ID_FORM : `write ${quote(snake)}: ${ID_FORM}`,
  };
}

export function idReserved(id: string): Problem {
  return { code: "node_id_invalid", message: `the id ${quote(id)} is reserved`, help: "choose another" };
}

export function unknownKind(nodeClass: NodeClass, name: string | undefined): Problem {
  const home = TOOL_ID.test(name ?? "") ? "action" : classOfKind(name ?? "");
  const tools = nodeClass === "action" ? ", and tool ids such as compozy__…, ext__… and mcp__…" : "";
  const { help, meant } = suggestName(name ?? "", KINDS[nodeClass], `the ${nodeClass} kinds are`);
  const kinds = `${help}${tools}`;
  return {
    code: `unknown_${nodeClass}_kind`,
    message: name === undefined ? 'this node has no "kind"' : `${quote(name)} is not a kind of ${nodeClass}`,
    help: home === undefined ? kinds : `it needs class: ${home}; ${kinds}`,
    meant: home === undefined ? meant : undefined,
  };
}

export function policyInvalid(allowed: readonly string[]): Problem {
  return {
    code: "eval_error_policy_invalid",
    message: `on_eval_error can only be ${allowed.join(" or ")} here`,
    help: "use that, or leave it out",
  };
}

export function policyWithoutCondition(): Problem {
  return {
    code: "eval_error_policy_invalid",
    message: "this node has no condition or filter for on_eval_error to apply to",
    help: "remove it; on_error handles the failure of the node itself",
  };
}

export function policyUnpublishable(): Problem {
  return {
    code: "eval_error_policy_invalid",
    message: "CompozyOS takes no on_eval_error for the condition of a review or the filter of a wait",
    help: "remove it",
    onlyFailsLint: true,
  };
}

export function eventsMisplaced(): Problem {
  return {
    code: "watch_events_shape_invalid",
    message: 'only a watch-events node has "events"',
    help: "use class: source with kind: watch-events, or params.event of a wait",
  };
}

export function filterTooBroad(): Problem {
  return {
    code: "watch_events_filter_too_broad",
    message: "this subscription is to the records of every session, which CompozyOS refuses",
    help: "make event.session_id == … the filter, or an operand of its top-level &&",
    onlyFailsLint: true,
  };
}

export function emitHasWith(): Problem {
  return { code: "effect_shape_invalid", message: '"with" goes with "tool", not with "emit"', help: EFFECT_FORMS };
}

export function transformEntryEmpty(): Problem {
  return {
    code: "invalid_definition",
    message: "this key of the transform gets no value",
    help: "give it one of from (a path), template or value",
  };
}

export function templateInLiteral(): Problem {
  return {
    code: "template_in_literal",
    message: "a transform's value is never evaluated, so these braces are output as they are",
    help: "use template: for text, or from: for a path",
  };
}

export function mappingOnSchedule(): Problem {
  return {
    code: "start_input_mapping_invalid",
    message: "a schedule has no payload to map from",
    help: 'give fixed values under "inputs"',
  };
}

export function mappingNotDirect(): Problem {
  return {
    code: "start_input_mapping_invalid",
    message: "a mapping must be exactly {{ .trigger.payload.<field> }}, with one field and nothing around it",
    help: 'give fixed values under "inputs"',
  };
}

export function schemaAmbiguous(key: string): Problem {
  return {
    code: "schema_ambiguous",
    message: `lint reads "${key}" as a field, but CompozyOS validates answers against this mapping as JSON Schema`,
    help: "write type: object, and list the fields under properties",
  };
}

export function catalogSchemaInvalid(tool: string, place: string, problem: Problem): Problem {
  return { ...problem, message: `in the tool catalog, at ${place} of ${quote(tool)}: ${problem.message}` };
}

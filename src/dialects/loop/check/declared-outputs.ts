import { hasUncheckedPart } from "../../../document/convert.ts";
import type { Budget } from "../../../source/budget.ts";
import { FAILED, type Type } from "../../../types/type.ts";
import { reportSchemaFaults, schemaLocator, type YamlField } from "../../field.ts";
import { typeOfInput } from "../input-values.ts";
import type { LoopModel, LoopNode } from "../model.ts";
import { DECLARE_PROPERTIES, FOLLOWED_OUTPUTS, type Followed, RUNTIME_INPUT } from "../scope/followed.ts";
import type { KindName } from "../tables/kinds.ts";
import { FIXED_OUTPUTS, TEXT_FILE } from "../tables/types.ts";
import { isEmptySchema, readDeclaration } from "./schemas.ts";
import type { ToolTypes } from "./tool-types.ts";

const SCHEMA_PARAMS: Readonly<Partial<Record<KindName, string>>> = {
  "run-agent": "output_schema",
  goal: "output_schema",
  ask: "expect",
};

export interface DeclaredOutput {
  /** Absent when the output is undeclared, or is that of a transform. */
  readonly type?: Type;
  readonly followed?: Followed;
}

/** Reads an output that needs no slot to be checked first, and reports the faults of its schemas. */
export function declaredOutput(node: LoopNode, model: LoopModel, tools: ToolTypes, budget: Budget): DeclaredOutput {
  const { field, kind } = node;
  const param = kind && SCHEMA_PARAMS[kind];
  // The schema in the params is read even when `produces` replaces it, since it is sent to an agent or a person.
  const inParams = writtenOutput(param ? field.given("params")?.given(param) : undefined, budget);
  const written = writtenOutput(field.given("produces"), budget) ?? inParams;
  const isBeingTyped =
    field.mayHide("produces") || (param && (field.mayHide("params") || field.get("params")?.mayHide(param)));
  return written ?? (isBeingTyped ? { type: FAILED } : outputOfKind(node, model, tools));
}

function writtenOutput(schema: YamlField | undefined, budget: Budget): DeclaredOutput | undefined {
  if (!schema) return undefined;
  if (schema.node.kind !== "map" || hasUncheckedPart(schema.node)) return { type: FAILED };
  const declaration = schema.value();
  if (isEmptySchema(declaration)) return undefined;
  const { type, faults } = readDeclaration(declaration, budget, schemaLocator(schema));
  reportSchemaFaults(schema, faults);
  return { type, followed: { declaration, help: DECLARE_PROPERTIES } };
}

function outputOfKind({ kind, field }: LoopNode, { inputs }: LoopModel, tools: ToolTypes): DeclaredOutput {
  switch (kind) {
    case undefined:
      return { type: FAILED };
    case "tool":
      return { type: tools.typeOf(field.nearest(["kind"]), "output_schema") };
    case "input": {
      const input = inputs.byName.get(field.get("input_ref")?.text ?? "");
      return {
        type: input ? typeOfInput(input) : FAILED,
        followed: input?.form === "runtime" ? RUNTIME_INPUT : undefined,
      };
    }
    case "file-import":
      return { type: field.get("parse")?.text === "text" ? TEXT_FILE : undefined };
    default:
      return { type: FIXED_OUTPUTS[kind], followed: FOLLOWED_OUTPUTS[kind] };
  }
}

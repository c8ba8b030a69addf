import type { Budget } from "../../../source/budget.ts";
import { formatPath } from "../../../source/path.ts";
import { FAILED, type Type } from "../../../types/type.ts";
import { toJson } from "../../../value/json.ts";
import { isObject, keysOf } from "../../../value/kind.ts";
import type { Value } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import type { DialectOptions } from "../../definition.ts";
import { reportSchemaFaults, type YamlField } from "../../field.ts";
import { typeOfInput } from "../input-values.ts";
import { catalogSchemaInvalid } from "../messages/structure.ts";
import type { LoopModel, LoopNode } from "../model.ts";
import type { KindName } from "../tables/kinds.ts";
import { FIXED_OUTPUTS, TEXT_FILE } from "../tables/types.ts";
import { readDeclaration } from "./schemas.ts";

const SCHEMA_PARAMS: Readonly<Partial<Record<KindName, string>>> = {
  "run-agent": "output_schema",
  goal: "output_schema",
  ask: "expect",
};

/** Reads the outputs that need no slot to be checked first, and reports the faults of their schemas. */
export class DeclaredOutputs {
  readonly #ofTools = new Map<string, Type>();

  constructor(
    private readonly model: LoopModel,
    private readonly tools: DialectOptions["tools"],
    private readonly budget: Budget,
  ) {}

  /** Undefined when the output is undeclared, or is that of a transform. */
  of(node: LoopNode): Type | undefined {
    const param = node.kind && SCHEMA_PARAMS[node.kind];
    // The schema in the params is read even when `produces` replaces it, since it is sent to an agent or a person.
    const inParams = this.#written(param ? node.field.given("params")?.given(param) : undefined);
    return this.#written(node.field.given("produces")) ?? inParams ?? this.#ofKind(node);
  }

  #ofKind({ kind, field }: LoopNode): Type | undefined {
    switch (kind) {
      case undefined:
        return FAILED;
      case "tool":
        return this.#ofTool(field.nearest(["kind"]));
      case "input": {
        const input = this.model.inputs.byName.get(field.get("input_ref")?.text ?? "");
        return input ? typeOfInput(input) : FAILED;
      }
      case "file-import":
        return field.get("parse")?.text === "text" ? TEXT_FILE : undefined;
      default:
        return FIXED_OUTPUTS[kind];
    }
  }

  #written(schema: YamlField | undefined): Type | undefined {
    if (!schema) return undefined;
    if (schema.node.kind !== "map") return FAILED;
    const value = schema.value();
    if (isEmptySchema(value)) return undefined;
    const { type, faults } = readDeclaration(value, this.budget);
    reportSchemaFaults(schema, faults);
    return type;
  }

  /** A fault in the catalog is reported where the tool is first used, since the catalog has no lines. */
  #ofTool(use: YamlField): Type | undefined {
    const id = use.text ?? "";
    const schema = this.tools.get(id);
    if (schema === undefined || isEmptySchema(schema)) return undefined;
    return cached(this.#ofTools, id, () => {
      // The host's object may have a cycle, which the copy refuses.
      const { type, faults } = readDeclaration(toJson(schema, this.budget), this.budget);
      for (const fault of faults) {
        use.report(catalogSchemaInvalid(id, formatPath(["output_schema", ...fault.path]), fault));
      }
      return type;
    });
  }
}

function isEmptySchema(value: Value): boolean {
  return isObject(value) && keysOf(value).length === 0;
}

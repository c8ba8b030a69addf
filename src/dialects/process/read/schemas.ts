import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { readSchema, readSharedDefs, type SharedDefs } from "../../../types/read-schema.ts";
import type { Schema } from "../../../types/schema.ts";
import { reachableSchemas } from "../../../types/schema-graph.ts";
import { reportSchemaFaults, type YamlField } from "../../field.ts";
import type { Declaration, Payload } from "../model.ts";
import { openDeclaration } from "./messages.ts";

/** Reads the schemas of one definition, each of which may refer to its root `$defs`. */
export class SchemaReader {
  readonly #shared: SharedDefs | undefined;

  constructor(
    defs: YamlField | undefined,
    readonly budget: Budget,
  ) {
    if (!defs) return;
    const { shared, faults } = readSharedDefs(defs.value(), { budget, limits: budget.limits });
    this.#shared = shared;
    reportSchemaFaults(defs, faults);
  }

  read(field: YamlField | undefined): Declaration | undefined {
    if (!field) return undefined;
    return { field, schema: readStrictSchema(field, this.budget, { shared: this.#shared }) };
  }

  payload(field: YamlField): Payload {
    return field.isNull ? null : (this.read(field) ?? null);
  }

  /** A schema that states the type of the slot beside it, and so must name every key. */
  ofSlot(field: YamlField | undefined): Declaration | undefined {
    const declaration = this.read(field);
    if (!field || !declaration?.schema || this.#isClosed(declaration.schema)) return declaration;
    const written = schemasIn(field).flatMap((part) => part.get("additionalProperties") ?? []);
    for (const culprit of written.length > 0 ? written : [field]) culprit.reportAtKey(openDeclaration());
    return { field };
  }

  #isClosed(root: Schema): boolean {
    const reached = [...reachableSchemas(root)];
    this.budget.spend(reached.length * MEMBER_STEPS);
    return reached.every((schema) => !schema.additionalProperties);
  }
}

/** Undefined when it has a fault. */
export function readStrictSchema(
  field: YamlField,
  budget: Budget,
  options: { shared?: SharedDefs; secrets?: boolean },
): Schema | undefined {
  const { schema, faults } = readSchema(field.value(), { ...options, strict: true, budget, limits: budget.limits });
  reportSchemaFaults(field, faults);
  return schema;
}

/** A schema and every one that is written inside it. */
function schemasIn(root: YamlField): YamlField[] {
  const found = [root];
  for (const schema of found) {
    const single = ["items", "additionalProperties"].flatMap((keyword) => schema.get(keyword) ?? []);
    const grouped = ["properties", "$defs", "anyOf", "oneOf"].flatMap((keyword) => membersOf(schema.get(keyword)));
    for (const part of [...single, ...grouped]) found.push(part);
  }
  return found;
}

function membersOf(field: YamlField | undefined): YamlField[] {
  if (field?.node.kind === "map") return field.entries().map(([, member]) => member);
  return field?.node.kind === "list" ? field.items() : [];
}

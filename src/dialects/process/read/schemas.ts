import type { Budget } from "../../../source/budget.ts";
import { readSchema, readSharedDefs, type SchemaOptions, type SharedDefs } from "../../../types/read-schema.ts";
import type { Schema } from "../../../types/schema.ts";
import { reportSchemaFaults, schemaLocator, type YamlField } from "../../field.ts";
import type { DeclaredSchema, Payload, ProcessModel } from "../model.ts";
import type { ExpandedProcess } from "../sources/expand.ts";
import { SchemaValues } from "./schema-value.ts";

/** Reads the schemas of one definition, each of which may refer to its root `$defs`. */
export class DeclaredSchemaReader {
  /** The schemas of type `object` that declare no key, each with its `type`. */
  readonly keylessObjects = new Map<Schema, YamlField>();
  readonly #filled: ExpandedProcess["filled"];
  readonly #values: SchemaValues;
  readonly #options: SchemaOptions;
  readonly #shared: SharedDefs | undefined;

  constructor(defs: YamlField | undefined, filled: ExpandedProcess["filled"], budget: Budget) {
    const values = new SchemaValues(defs?.node.isUnchecked ? new Set(defs.keys()) : undefined);
    this.#filled = filled;
    this.#values = values;
    this.#options = {
      strict: true,
      budget,
      limits: budget.limits,
      isUnchecked: (written) => values.unchecked.has(written),
      onRead: (written, schema) => {
        const type = values.keyless.get(written);
        if (type) this.keylessObjects.set(schema, type);
      },
    };
    if (!defs) return;
    const { shared, faults } = readSharedDefs(values.named(defs), { ...this.#options, locate: schemaLocator(defs) });
    this.#shared = shared;
    reportSchemaFaults(defs, faults);
  }

  read(field: YamlField | undefined): DeclaredSchema | undefined {
    if (!field) return undefined;
    const filled = this.#filled.get(field.node);
    if (!filled) return { field, schema: this.#schema(field, { shared: this.#shared }) };
    // The child has not been checked yet, so its types are asked for only when they are needed.
    return {
      field,
      filledFrom: filled.filledFrom,
      get type() {
        return filled.type;
      },
      get schema() {
        return filled.schema;
      },
    };
  }

  filledFrom(field: YamlField | undefined): ProcessModel | undefined {
    return field && this.#filled.get(field.node)?.filledFrom;
  }

  payload(field: YamlField): Payload {
    return field.isNull ? null : (this.read(field) ?? null);
  }

  /** Undefined when it has a fault. */
  config(field: YamlField): Schema | undefined {
    return this.#schema(field, { secrets: true });
  }

  #schema(field: YamlField, options: SchemaOptions): Schema | undefined {
    const value = this.#values.schema(field, options.secrets);
    const { schema, faults } = readSchema(value, { ...this.#options, ...options, locate: schemaLocator(field) });
    reportSchemaFaults(field, faults);
    return schema;
  }
}

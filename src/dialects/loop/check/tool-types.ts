import type { Budget } from "../../../source/budget.ts";
import { formatPath } from "../../../source/path.ts";
import type { Type } from "../../../types/type.ts";
import { toJson } from "../../../value/json.ts";
import { cached } from "../../cached.ts";
import type { DialectOptions, ToolSchemas } from "../../definition.ts";
import type { YamlField } from "../../field.ts";
import { catalogSchemaInvalid } from "../messages/structure.ts";
import { isEmptySchema, readDeclaration } from "./schemas.ts";

/** Reads the schemas of the catalog's tools as one Loop comes to use them. */
export class ToolTypes {
  readonly #types = new Map<string, Type>();
  readonly #tools: DialectOptions["tools"];
  readonly #budget: Budget;

  constructor(tools: DialectOptions["tools"], budget: Budget) {
    this.#tools = tools;
    this.#budget = budget;
  }

  /** `use` names the tool. A fault of the schema is reported at its first use, since the catalog has no lines. */
  typeOf(use: YamlField, key: keyof ToolSchemas): Type | undefined {
    const id = use.text ?? "";
    const schema = this.#tools.get(id)?.[key];
    if (schema === undefined || isEmptySchema(schema)) return undefined;
    return cached(this.#types, `${key} ${id}`, () => {
      // The host's object may have a cycle, which the copy refuses.
      const { type, faults } = readDeclaration(toJson(schema, this.#budget), this.#budget);
      for (const fault of faults) {
        if (fault.code === "schema_ambiguous") continue;
        const problem = catalogSchemaInvalid(id, formatPath([key, ...fault.path]), fault);
        use.report({ ...problem, onlyFailsLint: key === "input_schema" });
      }
      return type;
    });
  }
}

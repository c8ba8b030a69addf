import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { IrBuilder } from "../../src/ir/builder.ts";
import { celFrontEnd } from "../../src/languages/cel/front-end.ts";
import { exprFrontEnd } from "../../src/languages/expr/front-end.ts";
import { templateFrontEnd } from "../../src/languages/template/front-end.ts";
import { Budget } from "../../src/source/budget.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";
import { looseSlot } from "../../src/source/span.ts";
import { typeOfSchema } from "../../src/types/from-schema.ts";
import { requireSchema } from "../../src/types/read-schema.ts";

const FRONT_ENDS = { expr: exprFrontEnd, template: templateFrontEnd, cel: celFrontEnd };

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const string = { type: "string" };

export const ORDER_SCHEMA = object(
  {
    input: object({
      name: { ...string, description: "Who ordered." },
      count: { type: "integer" },
      ok: { type: "boolean" },
      state: { ...string, enum: ["open", "done"] },
      "ship-to": string,
    }),
    lines: { type: "array", items: object({ sku: string }) },
    note: string,
  },
  ["input", "lines"],
);

export const contextOf = (schema) => typeOfSchema(requireSchema(schema, new Budget(DEFAULT_LIMITS)));

/** What a language's front end makes of a source, with the names that it uses. */
export function translate(syntax, source, context) {
  const names = [];
  const limits = DEFAULT_LIMITS;
  const compilation = { tokenizer: portableTokenizer, limits, builder: new IrBuilder(), budget: new Budget(limits) };
  return { ...FRONT_ENDS[syntax](looseSlot(source), { ...compilation, context, names }), names };
}

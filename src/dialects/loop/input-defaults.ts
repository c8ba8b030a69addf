// A slot that is evaluated by its address sees the defaults of the inputs that its context leaves out, as in a run.

import { Budget } from "../../source/budget.ts";
import type { Limits } from "../../source/limits.ts";
import { requireSchema } from "../../types/read-schema.ts";
import type { Schema } from "../../types/schema.ts";
import { getOwn, isObject } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import type { LoopModel } from "./model.ts";

export function defaultsOf({ inputs }: LoopModel): ValueObject {
  const entries = Array.from(inputs.byName, ([name, input]) => [name, input.default]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A schema of the context that fills in the defaults, and says nothing else about an input. */
export function schemaWithInputs(defaults: ValueObject, limits: Limits): Schema {
  const properties = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { default: value }]));
  const inputs = { type: "object", properties, default: {} };
  return requireSchema({ type: "object", properties: { inputs } }, new Budget(limits, "compile"));
}

export function withInputs(context: Value, defaults: ValueObject): Value {
  if (!isObject(context)) return context;
  const inputs = getOwn(context, "inputs") ?? {};
  return isObject(inputs) ? { ...context, inputs: { ...defaults, ...inputs } } : context;
}

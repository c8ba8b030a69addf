import { Budget } from "../../../source/budget.ts";
import { once } from "../../../source/once.ts";
import { requireSchema } from "../../../types/read-schema.ts";
import { schemaOfType } from "../../../types/to-schema.ts";
import { NULL, type Type, unionOf } from "../../../types/type.ts";
import type { Json } from "../../../value/value.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import { isFullyRead } from "../check/errors.ts";
import type { DeclaredSchema, FaultRoute } from "../model.ts";

type FilledSchema = Omit<DeclaredSchema, "field">;

/** What `$process` takes from a child. Its types may be asked for once the child has been checked. */
export interface ChildContract {
  readonly name: string;
  readonly input?: FilledSchema;
  readonly result?: FilledSchema;
  readonly raises: ReadonlyMap<string, FilledSchema | null>;
  /** Whether `raises` has every code. */
  readonly isComplete: boolean;
}

export function contractOf(child: ProcessAnalysis): ChildContract {
  const { model, budget } = child;
  const { input, output } = model;
  const inferred = (infer: () => Type): FilledSchema => {
    const type = once(infer);
    // Only a run needs the schema, so it is made on a budget of its own, and its defaults keep their spelling.
    const schema = once(() => {
      const own = new Budget(budget.limits, "compile");
      const printed = schemaOfType(type(), own, (value) => value as Json);
      return requireSchema(printed, own);
    });
    return {
      filledFrom: model,
      get type() {
        return type();
      },
      get schema() {
        return schema();
      },
    };
  };
  const payloadOf = (routes: readonly FaultRoute[]): FilledSchema | null =>
    routes.some(({ data }) => data)
      ? inferred(() => unionOf(routes.map(({ data }) => (data ? child.typeOf(data) : NULL))))
      : null;
  const codes = [...model.raises].filter(([code]) => code !== "");
  const written = ({ schema }: DeclaredSchema): FilledSchema => ({ schema, filledFrom: model });
  return {
    name: model.name,
    input: input && written(input),
    result: output && (output.declared ? written(output.declared) : inferred(() => child.typeOf(output))),
    raises: new Map(codes.map(([code, routes]) => [code, payloadOf(routes)])),
    isComplete: isFullyRead(model),
  };
}

// Calls of CEL's functions, generated from the table, so that a new row is tried with no change here.
import fc from "fast-check";
import { rowsOf } from "../../src/ir/functions/table.ts";

export const celRows = rowsOf("cel");

const pick = fc.constantFrom;

/** `sources` has CEL for each kind of argument; under `any`, for every place; and under `body`, for one that reads `v`. */
export function celOperatorsOf({ name, isMethod, parameters }, sources) {
  const declares = parameters.some((parameter) => parameter.name === "item" || parameter.name === "name");
  const argumentOf = ({ name: role, takes = Object.keys(sources).filter((kind) => kind !== "body") }) => {
    if (role === "item" || role === "name") return pick("v");
    if (role === "x.field") return pick(...sources.any.map((source) => `(${source}).a`));
    if (declares && (role === "test" || role === "result")) return pick(...sources.body);
    return fc.oneof(
      { arbitrary: pick(...takes.flatMap((kind) => sources[kind] ?? sources.any)), weight: 9 },
      pick(...sources.any),
    );
  };
  const parts = parameters.map((parameter) =>
    fc.array(argumentOf(parameter), { minLength: parameter.isOptional ? 0 : 1, maxLength: parameter.repeats ? 3 : 1 }),
  );
  return fc.tuple(...parts).map((given) => {
    const [first, ...others] = given.flat();
    return isMethod ? `(${first}).${name}(${others.join(", ")})` : `${name}(${given.flat().join(", ")})`;
  });
}

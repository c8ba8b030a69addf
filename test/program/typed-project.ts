// Compiled by typed.test.ts as a user's strict project, against the built declarations. Nothing in it is cast.

import { compile, Decimal, environment, type Json, type Program } from "slotwise";
import { z } from "zod";

const Order = z.object({
  id: z.number(),
  qty: z.number().default(1),
  lines: z.array(z.object({ sku: z.string(), at: z.tuple([z.number(), z.string()]).optional() })),
  name: z.string().transform((name) => name.length),
});
const orders = environment({ schema: Order });
const big = orders.compile("$: qty > 5", { expect: z.boolean() });

export const verdict: boolean = big.evaluate({ id: Decimal.from("1"), lines: [{ sku: "a", at: [1, "b"] }], name: "a" });
export const plain: Json = orders.compile("$: id").evaluate({ id: 1, lines: [], name: "a" });
export const long: boolean = big.evaluate({ id: 9007199254740993n, lines: [{ sku: "a", at: [1n, "b"] }], name: "a" });
export const id: number | Decimal = orders.conform({}).id;
export const sku: string = orders.conform({}).lines[0].sku;

// @ts-expect-error The id is a number.
big.evaluate({ id: "1", lines: [], name: "a" });
// @ts-expect-error A key is misspelt.
big.evaluate({ id: 1, lines: [{ skew: "a" }], name: "a" });
// @ts-expect-error Transforms never run, so the name is still a string.
big.evaluate({ id: 1, lines: [], name: 1 });
// @ts-expect-error The context cannot be left out.
big.evaluate();
// @ts-expect-error The result is a boolean.
export const text: string = big.evaluate({ id: 1, lines: [], name: "a" });

const double = compile("$: n * 2", { root: "n", schema: z.number(), expect: z.number() });
export const exact: number | Decimal = double.evaluate(2n);
// @ts-expect-error A number may come back as a Decimal.
export const rounded: number = double.evaluate(2);
// @ts-expect-error The record is a number.
double.evaluate({ n: 2 });

// A JSON Schema gives no types, whether it is written out or parsed.
export const untyped: Program[] = [
  compile("a"),
  compile("a", { schema: { type: "object" }, expect: { type: "string" } }),
  compile("a", { schema: JSON.parse("{}"), expect: JSON.parse("{}") }),
];
export const nothing: Json = compile("a").evaluate();
export const recursive = compile("$: a", { schema: z.object({ a: z.json() }) }).evaluate({ a: [{ b: 1 }] });

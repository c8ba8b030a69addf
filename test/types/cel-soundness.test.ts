import fc from "fast-check";
import { expect, test } from "vitest";
import { conform } from "../../src/index.ts";
import { celFormOf } from "../../src/ir/functions/words.ts";
import { outcome } from "../support/cases.ts";
import { cel } from "../support/cel.ts";
import { celOperatorsOf, celRows } from "../support/cel-calls.ts";
import { integer, listOf, nullable, number, record, string } from "./support.ts";

const schema = record({
  i: integer,
  n: number,
  s: string,
  maybe: nullable(number),
  is: listOf(integer),
  ns: listOf(nullable(number)),
  ss: listOf(string),
  o: record({ "a?": integer, "b?": nullable(string) }),
});

const pick = fc.constantFrom;
const [whole, decimal, text] = [fc.integer({ min: 0, max: 3 }), pick(0, 2, -2.5, 0.1), pick("", "1", "1s", "a,b")];
const context = fc.record({
  i: whole,
  n: decimal,
  s: text,
  maybe: fc.option(decimal, { freq: 2 }),
  is: fc.array(whole, { maxLength: 2 }),
  ns: fc.array(fc.option(decimal), { maxLength: 2 }),
  ss: fc.array(text, { maxLength: 2 }),
  o: fc.record({ a: whole, b: fc.option(text) }, { requiredKeys: [] }),
});

const SOURCES = {
  any: ["o", "maybe", "s", "i", "o.?b.orValue(n)"],
  body: ["v", "v != null", "[v]", "o.?a", "true"],
  number: ["i", "n", "1", "0.5", "maybe", "i * 0.5", "maybe != null ? maybe : i"],
  double: ["n", "i", "0.5", "maybe"],
  integer: ["i", "1", "size(s)"],
  string: ["s", "'1'", "o.?b.orValue('')"],
  boolean: ["i > 1"],
  bytes: ["b'a'"],
  timestamp: ["timestamp(i)"],
  duration: ["duration('1s')"],
  optional: ["o.?a", "o.?b", "is[?i]", "optional.none()", "optional.of(o.?a)"],
  object: ["o", "{'a': o.?a}"],
  array: ["is", "ns", "ss", "[i, 0.5]", "[o.?a, o.?b]", "ns.filter(x, x != null)", "ss.map(x, duration('1s'))"],
};

test.each(celRows.map((row) => [celFormOf(row), row]))(
  "%s gives its type, and fails on null only after a warning",
  (_form, row) => {
    let compiled = 0;
    const uses = pick(
      (call) => call,
      (call) => `[${call}, ${call} + 1]`,
      (call) => `{'k': ${call}}`,
    );
    const property = fc.property(
      celOperatorsOf(row, SOURCES),
      uses,
      fc.array(context, { minLength: 4, maxLength: 4 }),
      (call, use, contexts) => {
        const program = outcome(() => cel(use(call), { schema })).value;
        if (!program) return;
        compiled++;
        for (const given of contexts) {
          try {
            conform(program.type, program.evaluate(given));
          } catch (error) {
            const [{ code, message }] = error.diagnostics;
            expect(code).not.toBe("invalid_context");
            if (/got .*null|is null/.test(message) && row.name !== "optional.unwrap")
              expect(program.warnings).not.toEqual([]);
          }
        }
      },
    );
    fc.assert(property, { seed: Number(process.env.SEED ?? 4), numRuns: 30 * Number(process.env.TIMES ?? 1) });
    expect(compiled).toBeGreaterThan(0);
  },
);

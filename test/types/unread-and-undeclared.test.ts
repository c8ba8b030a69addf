import { describe, expect, test } from "vitest";
import { environment } from "../../src/index.ts";
import { engines, outcome } from "../support/cases.ts";
import { integer, listOf, number, record, string } from "./support.ts";

const syntaxOf = (source) => (source.startsWith("$") ? "expr" : source.includes("{{") ? "template" : "cel");

describe.each(engines)("on the %s engine", (engine) => {
  /** The value or the error's code, which `evaluate` and `evaluateJson` must agree on. */
  function run(source, options, context) {
    const [fromText, fromValue] = [
      (program) => JSON.parse(program.evaluateJson(JSON.stringify(context))),
      (program) => program.evaluate(context),
    ].map((method) => {
      const found = outcome(() => {
        const program = environment({ ...options, engine }).compile(source, { syntax: syntaxOf(source) });
        expect(program.engine).toBe(engine);
        return method(program);
      });
      return found.code ?? found.value;
    });
    expect(fromValue).toEqual(fromText);
    return fromText;
  }

  describe("elements that a filter, a sort or a grouping has gathered", () => {
    const schema = record({
      xs: listOf(record({ k: string, n: number, "q?": { ...integer, default: 5 }, bad: integer })),
    });
    const xs = [
      { k: "b", n: 2, bad: "x" },
      { k: "a", n: 1, q: 1, bad: "x" },
    ];
    test.each([
      ["xs.filter(x, x.n > 1).size()", 1],
      ["xs.filter(x, x.n > 0).map(x, x.q)", [5, 1]],
      ["xs.filter(x, x.n > 0).filter(x, x.q == 5)[0].k", "b"],
      ["cel.bind(big, xs.filter(x, x.n > 1), big.size() + big[0].q)", 6],
      ["(has(xs) ? xs : []).map(x, x.q)", [5, 1]],
      ["$: sortBy(xs, x => x.n)[0].k", "a"],
      ["$: map(slice(reverse(sortBy(xs, x => x.n)), 0, 1), x => x.q)", [5]],
      ["$: keys(groupBy(xs, x => x.k))", ["a", "b"]],
      [
        "$: map(values(groupBy(xs, x => x.k)), g => [len(g), sum(g, x => x.q)])",
        [
          [1, 1],
          [1, 5],
        ],
      ],
      ["$: map(xs, x => keys(x))[0]", ["bad", "k", "n", "q"]],
    ])("are checked only for what is read: %s", (source, result) =>
      expect(run(source, { schema }, { xs })).toEqual(result),
    );

    test("an empty list in the place of a missing one adds no check", () => {
      const options = { root: "e", schema: { ...schema, required: [] } };
      expect(run("e.?xs.orValue([]).map(x, x.q)", options, { xs })).toEqual([5, 1]);
      expect(run("e.?xs.orValue([]).map(x, x.q)", options, {})).toEqual([]);
      expect(run("e.?xs.orValue([]).map(x, x.bad)", options, { xs })).toBe("invalid_context");
    });

    test.each([
      "xs.filter(x, x.n > 1)",
      "xs.filter(x, x.n > 1)[0]",
      "xs.filter(x, x.n > 1).map(x, x.bad)",
      "xs.size() > 0 ? xs.filter(x, x.n > 1) : []",
      "$: groupBy(xs, x => x.k)",
      "$: values(groupBy(xs, x => x.k))[0]",
      "$: reverse(sortBy(xs, x => x.n))[0].bad",
    ])("are checked where they are used: %s", (source) =>
      expect(run(source, { schema }, { xs })).toBe("invalid_context"),
    );
  });

  describe("a key that only a condition names, in a member that is declared", () => {
    const more = { properties: { b: number } };
    const schema = record(
      {
        kind: string,
        o: record({ a: number, in: record({ a: number }) }),
        xs: listOf(record({ a: number })),
        open: { type: "object" },
      },
      {
        if: { properties: { kind: { const: "x" } } },
        // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
        then: { properties: { o: { allOf: [more], properties: { in: more } }, xs: { items: more }, open: more } },
      },
    );
    const context = (kind, b) => ({ kind, o: { a: 1, b, in: { a: 1, b } }, xs: [{ a: 1, b }], open: { z: 1 } });
    test.each(["$: o.b", "o.b", "{{ .o.b }}", "$: o.in.b", "$: map(xs, x => x.b)[0]", "xs[0].b"])(
      "can be read: %s",
      (source) => {
        expect(run(source, { schema }, context("x", 2))).toBe(2);
        expect(run(source, { schema }, context("x", "two"))).toBe("invalid_context");
        expect(run(source, { schema }, context("y", "two"))).toBe("two");
      },
    );
    test("lets no typo pass, and leaves an open object open", () => {
      expect(run("$: o.c", { schema }, context("x", 2))).toBe("unresolvable_path");
      expect(run("$: open.z", { schema }, context("x", 2))).toBe(1);
      expect(run("$: o", { schema }, context("x", 2))).toEqual(context("x", 2).o);
    });
    test("may recur", () => {
      const extra = { properties: { b: number, next: { $ref: "#/$defs/extra" } } };
      const chain = record(
        { a: number, "next?": { $ref: "#" } },
        { if: false, else: { $ref: "#/$defs/extra" }, $defs: { extra } },
      );
      expect(run("$: next.next.b", { schema: chain }, { a: 1, next: { a: 1, next: { a: 1, b: 3 } } })).toBe(3);
      expect(environment({ schema: chain }).check("$: next").type).not.toEqual({});
    });
  });

  test("hasKey on the context sees the constants and the record", () => {
    const source = '{{ hasKey . "limit" }} {{ hasKey . "a" }} {{ hasKey $ "b" }}';
    expect(run(source, { constants: { limit: 1 } }, { a: 1 })).toBe("true true false");
  });
});

describe("a default that breaks its own schema", () => {
  const bad = { type: "number", default: "5" };
  const fields = {
    "n?": bad,
    "ref?": { $ref: "#/$defs/bad", minimum: 0 },
    xs: listOf(record({ "n?": bad })),
    "good?": { ...number, default: 5 },
  };
  const env = environment({ schema: record(fields, { $defs: { bad } }) });
  const check = (source) => env.check(source, { syntax: syntaxOf(source) });

  test.each(["$: n ?? 0", "$: ref ?? 0", "$: map(xs, x => x.n)", "xs.map(x, x.n)", "{{ .n | default 0 }}"])(
    "is a warning in %s",
    (source) => {
      expect(check(source)).toMatchObject({
        ok: true,
        diagnostics: [
          { code: "default_ignored", severity: "warning", message: expect.stringContaining("must be number") },
        ],
      });
    },
  );

  test("hides no error, however often it is read", () => {
    expect(check(`$: [${"n, ".repeat(300)}typo]`).ok).toBe(false);
  });

  test("is no concern of a program that does not read it", () => {
    expect(check("$: good + len(xs)").diagnostics).toEqual([]);
  });
});

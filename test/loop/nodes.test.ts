import { describe, expect, test } from "vitest";
import { ConditionError, Decimal } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";
import { agent, control, document, fanOut, tool, validLoop } from "./support.ts";

const INPUTS = "inputs: { n: { type: number }, s: { type: string } }";

describe("materializeNode", () => {
  const context = { inputs: { n: 9007199254740993n, s: "x" }, generation: 2 };
  const big = Decimal.from("9007199254740993");
  const materialized = (node, id = "a") => validLoop(document([node], "", INPUTS)).materializeNode(id, context);

  test("typed slots keep their types, text slots give text, and the rest is as authored", () => {
    const schema = "{ type: object, description: '{{ .inputs.s }}' }";
    const params = `{ agent: '{{ .inputs.s }}', prompt: p, max_turns: ' {{ .inputs.n }} ', deep: [1, null, { k: '{{ .generation }}!' }], output_schema: ${schema} }`;
    const rest =
      "review: { when: generation > 1, prompt: '{{ .generation }}' }, timeout: '{{ x', on_retry: [{ tool: t, with: { a: '{{ .effect.attempt.number }}' } }]";
    expect(materialized(`{ id: a, class: action, kind: run-agent, params: ${params}, ${rest} }`)).toEqual({
      id: "a",
      class: "action",
      kind: "run-agent",
      params: {
        agent: "x",
        prompt: "p",
        max_turns: big,
        deep: [1, null, { k: "2!" }],
        output_schema: { type: "object", description: "{{ .inputs.s }}" },
      },
      review: { when: "generation > 1", prompt: "2" },
      timeout: "{{ x",
      on_retry: [{ tool: "t", with: { a: "{{ .effect.attempt.number }}" } }],
    });
  });

  test("a transform's from becomes value", () => {
    const map =
      "{ a: { from: inputs.n, template: t, value: 1 }, b: { template: '{{ .generation }}' }, c: { value: { from: inputs.n } } }";
    expect(materialized(`{ id: a, class: action, kind: transform, params: { map: ${map} } }`).params.map).toEqual({
      a: { value: big },
      b: { template: "2" },
      c: { value: { from: "inputs.n" } },
    });
  });

  test("a goal's judges are criteria", () => {
    const judge = "[{ rubric: '{{ .generation }}', inputs: { g: '{{ .generation }}' }, expect: '{{ .generation }}' }]";
    expect(materialized(`{ id: a, class: action, kind: goal, params: { judge: ${judge} } }`).params.judge).toEqual([
      { rubric: "2", inputs: { g: 2 }, expect: "{{ .generation }}" },
    ]);
  });

  test("a body's nodes are materialized one by one", () => {
    const outer = control("o", "sub-loop", `body: { nodes: [${agent("i", "{{ .inputs.s }}")}] }`);
    expect(materialized(outer, "o.body.nodes.i").params.prompt).toBe("x");
    expect(materialized(outer, "o").body.nodes[0].params.prompt).toBe("{{ .inputs.s }}");
  });

  test("history that is left out is empty", () => {
    const prompt = "{{ with .previous }}again{{ end }}{{ .best.generation }}{{ json .best }}";
    expect(materialized(agent("a", prompt)).params.prompt).toBe("0{}");
  });

  test("a node that has not run is {}", () => {
    const loop = validLoop(document([agent("a", "{{ .nodes.a.status }}")]));
    expect(failureOf(() => loop.materializeNode("a", { nodes: { a: {} } })).code).toBe("missing_key");
  });

  test.each([
    ["fxi", 'did you mean "fix"'],
    ["fix.params", "is not a node"],
  ])("%s is no node", (id, words) => {
    const error = failureOf(() => materialized(agent("fix"), id));
    expect(error).toMatchObject({ code: "unknown_address", message: expect.stringContaining(words) });
  });

  test("the slots of one call share its steps, and the next call starts afresh", () => {
    const spin = "'{{ range .inputs.n }}{{ . }}{{ end }}'";
    const nodes = [tool("one", `params: [${spin}]`), tool("many", `params: [${Array(40).fill(spin)}]`)];
    const loop = validLoop(document(nodes, "", INPUTS), { limits: { steps: 20_000 } });
    expect(failureOf(() => loop.materializeNode("many", { inputs: { n: 1000 } })).code).toBe("limit_exceeded");
    expect(loop.materializeNode("one", { inputs: { n: 1000 } }).params[0]).toMatch(/^0123.*999$/);
  });
});

describe("lanes", () => {
  const lanes = (more, rows) =>
    validLoop(
      document([tool("t", "produces: { rows: array }"), fanOut("f", ".nodes.t.output.rows", more)], "t>f", INPUTS),
    ).lanes("f", {
      inputs: { n: 1 },
      item: "outer",
      nodes: { t: { output: { rows } } },
    });

  test.each([
    [
      "one lane an element",
      "",
      ["a", null],
      [
        { item: "a", index: 0 },
        { item: null, index: 1 },
      ],
    ],
    ["no element, no lane", "batch_size: 2", [], []],
    ["index counts before the filter", "filter: item > inputs.n", [1, 2], [{ item: 2, index: 1 }]],
    [
      "batches come after the filter, and the last may be short",
      "batch_size: 2, filter: index != 0 && item != 3",
      [1, 2, 3, 4, 5],
      [
        { item: [2, 4], index: 1 },
        { item: [5], index: 4 },
      ],
    ],
    [
      "aliases, in the filter too",
      "bind_as: row, index_as: at, filter: row > at",
      [0, 7],
      [{ item: 7, index: 1, row: 7, at: 1 }],
    ],
    [
      "a string that holds a list, read exactly",
      "",
      "[9007199254740993]",
      [{ item: Decimal.from("9007199254740993"), index: 0 }],
    ],
  ])("%s", (_rule, more, rows, expected) => expect(lanes(more, rows)).toEqual(expected));

  test.each([[null], [{}], ["hunter2"], ['"[]"']])("%j is no collection", (rows) => {
    const error = failureOf(() => lanes("", rows));
    expect(error.diagnostics).toMatchObject([{ code: "type_mismatch", address: "nodes.f.collection" }]);
    expect(error.message).not.toContain("hunter2");
  });

  test.each([
    ["", "fail"],
    [", on_eval_error: exit", "exit"],
  ])("a filter that fails throws its outcome%s", (policy, outcome) => {
    const error = failureOf(() => lanes(`filter: item.ok == true${policy}`, [{ ok: true }, {}]));
    expect(error).toBeInstanceOf(ConditionError);
    expect(error).toMatchObject({ code: "predicate_evaluation_failed", outcome });
  });

  test("only a fan-out has lanes", () => {
    expect(failureOf(() => validLoop(document([agent("a")])).lanes("a", {})).code).toBe("unknown_address");
  });
});

import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";
import { agent, document, validLoop } from "./support.ts";

const TOP = `inputs:
  slug: { type: string, required: true }
  mode: { type: string, enum: [fast, slow], default: fast }
  n: { type: number, default: 1.50 }
  dry: { type: boolean }
  rt: { type: runtime }
  __proto__: { type: file }
contract:
  goal: "{{ .inputs.n }}"
  definition_of_done: " {{ .inputs.slug }} "
  constraints: ["{{ .inputs.mode }}", ""]
  boundaries: ["{{ len .inputs.slug }}"]
  stop_when: generation > 1
  verification: [{ type: human, prompt: "{{ .inputs.slug }}" }]
  on_done: [{ tool: t, with: { s: "{{ .inputs.slug }}" } }]
  iteration_cap: 3
start:
  - { kind: webhook, inputs: { slug: fixed, dry: true }, input_mapping: { slug: "{{ .trigger.payload.ref }}", n: "{{.trigger.payload.id}}" } }
  - { kind: cli, inputs: { slug: "{{ .x }}" } }
  - { kind: cli }`;
const loop = validLoop(document([agent("a")], "", TOP));

describe("effective inputs", () => {
  test("the run wins, then the workspace, the global default and the definition", () => {
    const defaults = { workspace: { slug: "w", mode: "slow" }, global: { slug: 1, mode: "fast", dry: false } };
    expect(loop.effectiveInputs({ slug: "r" }, defaults)).toEqual({ slug: "r", mode: "slow", dry: false, n: 1.5 });
  });

  test("an optional input with no value stays absent", () => {
    expect(Object.keys(loop.effectiveInputs({ slug: "", dry: undefined }))).toEqual(["slug", "mode", "n"]);
  });

  test("numbers stay exact, and __proto__ is a name like any other", () => {
    const inputs = loop.effectiveInputs({ slug: "s", n: 9007199254740993n, ["__proto__"]: "f" });
    expect(inputs.n).toEqual(Decimal.from("9007199254740993"));
    expect(Object.entries(inputs).at(-1)).toEqual(["__proto__", "f"]);
  });

  test.each([
    ["unknown_input", "slgu", { slug: "s", slgu: "hunter2" }],
    ["required", "slug", {}],
    ["type_mismatch", "n", { slug: "s", n: "hunter2" }],
    ["type_mismatch", "n", { slug: "s", n: Number.NaN }],
    ["type_mismatch", "mode", { slug: "s", mode: null }],
    ["type_mismatch", "rt", { slug: "s", rt: "hunter2" }],
    ["enum_mismatch", "mode", { slug: "s", mode: "hunter2" }],
    ["invalid_kind_payload", "rt", { slug: "s", rt: { heat: "hunter2" } }],
    ["invalid_kind_payload", "rt", { slug: "s", rt: { model: 1 } }],
  ])("%s for %s", (reason, name, values) => {
    const error = failureOf(() => loop.effectiveInputs(values));
    expect(error).toMatchObject({ phase: "evaluate", code: "input_validation" });
    expect(error.diagnostics).toMatchObject([
      { address: `inputs.${name}`, message: expect.stringContaining(`${reason}: the input "${name}"`) },
    ]);
    expect(error.message).not.toContain("hunter2");
  });

  test("every fault is reported, with the layer that it came from", () => {
    const { diagnostics } = failureOf(() => loop.effectiveInputs({}, { global: { n: true, m: 1 } }));
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'unknown_input: the global default for "m" is not declared',
      'required: the input "slug" has no value and no default',
      'type_mismatch: the global default for "n" must be a number, but is boolean',
    ]);
  });

  test("the values must be an object", () =>
    expect(failureOf(() => loop.effectiveInputs([])).code).toBe("input_validation"));
});

describe("the contract", () => {
  test("the four narrative fields become text, and the rest is untouched", () => {
    const { executed_definition, materialized_contract } = loop.materialize({ slug: "s" });
    expect(executed_definition).toEqual(loop.definition);
    expect(executed_definition.contract.goal).toBe("{{ .inputs.n }}");
    expect(materialized_contract).toEqual({
      ...loop.definition.contract,
      goal: "1.50",
      definition_of_done: " s ",
      constraints: ["fast", ""],
      boundaries: ["1"],
    });
  });

  test("a missing input fails before any slot", () =>
    expect(failureOf(() => loop.materialize({})).code).toBe("input_validation"));

  test("reading an absent optional input fails the whole step", () => {
    const optional = validLoop(
      document([agent("a")], "", "inputs: { x: { type: string } }\ncontract: { goal: '{{ .inputs.x }}' }"),
    );
    expect(failureOf(() => optional.materialize({})).diagnostics).toMatchObject([
      { code: "missing_key", address: "contract.goal" },
    ]);
  });

  test("what a caller is given is its own", () => {
    loop.materialize({ slug: "s" }).materialized_contract.verification.pop();
    loop.definition.graph.nodes.pop();
    expect(loop.materialize({ slug: "s" })).toMatchObject({
      materialized_contract: { verification: [{}] },
      executed_definition: { graph: { nodes: [{}] } },
    });
  });

  test("a Loop with no contract", () => {
    expect(validLoop(document([agent("a")])).materialize().materialized_contract).toEqual({});
  });
});

describe("starts", () => {
  test("mapped values keep their types, over the static inputs", () => {
    expect(loop.resolveStart("webhook", { ref: null, id: 9007199254740993n, more: 1 })).toEqual({
      slug: null,
      dry: true,
      n: Decimal.from("9007199254740993"),
    });
  });

  test.each([[{ ref: "a" }], [undefined], ["text"]])("the payload %j lacks a field", (payload) => {
    expect(failureOf(() => loop.resolveStart(0, payload)).code).toBe("start_input_mapping_invalid");
  });

  test("static inputs are data", () => expect(loop.resolveStart(1)).toEqual({ slug: "{{ .x }}" }));

  test.each([
    ["cli", "one of 1, 2"],
    ["manual", "its starts are"],
    [3, "position 3"],
  ])("%s names no single start", (start, words) => {
    expect(failureOf(() => loop.resolveStart(start))).toMatchObject({
      code: "unknown_address",
      message: expect.stringContaining(words),
    });
  });
});

test("braces in an input stay data in the contract, in params and in effects", () => {
  const both = "{ direct: '{{ .inputs.a }}', text: '<{{ .inputs.a }}>' }";
  const node = `{ id: n, class: action, kind: mcp__x__y, params: ${both}, on_success: [{ tool: t, with: ${both} }] }`;
  const top = "inputs: { a: { type: string }, other: { type: string } }\ncontract: { goal: '{{ .inputs.a }}' }";
  const onePass = validLoop(document([node], "", top));
  const inputs = onePass.effectiveInputs({ a: "{{ .inputs.other }}", other: "no" });
  const rendered = { direct: "{{ .inputs.other }}", text: "<{{ .inputs.other }}>" };
  expect(onePass.materialize(inputs).materialized_contract.goal).toBe("{{ .inputs.other }}");
  expect(onePass.materializeNode("n", { inputs }).params).toEqual(rendered);
  expect(onePass.renderEffects("nodes.n.on_success", { inputs })[0].with).toEqual(rendered);
});

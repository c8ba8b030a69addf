import { describe, expect, test } from "vitest";
import { byValue, engines, failureOf, outcome, readCases } from "../support/cases.ts";
import { control, document, tool, validLoop } from "./support.ts";

const NODES = [
  tool("draft", "produces: { words: integer, ok: boolean }"),
  control("quality", "gate", "criteria: [{ id: c, type: human, prompt: Good }]"),
];

describe.each(engines)("%s engine", (engine) => {
  function run(syntax, source, context) {
    const slot = JSON.stringify(source);
    const reader =
      syntax === "cel" ? control("r", "branch", `condition: ${slot}`) : tool("r", `params: { v: ${slot} }`);
    const loop = validLoop(document([...NODES, reader], "draft>quality>r", "inputs: { k: { type: string } }"), {
      engine,
    });
    const program = loop.compile(syntax === "cel" ? "nodes.r.condition" : "nodes.r.params.v");
    expect(program.engine).toBe(engine);
    return program.evaluateJson(context);
  }

  test.each(readCases("loop-history"))("$name", ({ syntax, source, context, result, error }) => {
    const got = outcome(() => byValue(run(syntax, source, context)));
    expect(got).toEqual(error ? { phase: error, code: "missing_key" } : { value: byValue(result) });
  });

  describe.each([
    ["left out", {}],
    ["null", { best: null }],
    ["{}", { best: {} }],
    ["of generation 0", { best: { generation: 0, score: 1 } }],
  ])("history that is %s", (_name, history) => {
    const context = JSON.stringify({
      generation: 5,
      inputs: { k: "generation" },
      previous: { generation: 4 },
      ...history,
    });

    test.each([
      ["size(best) == 0 && !('score' in best) && !has(best.nodes.draft.output.words)", "true"],
      ["best.generation == 0 && previous.generation == 4", "true"],
      ["best[inputs.k] == 0", "true"],
      ["best.score >= 0.9", "false"],
      ["best.score <= 0.1", "false"],
      ["!(best.score > 0.1)", "false"],
      ["best.score >= 0.9 || generation >= 5", "true"],
      ["(generation > 1 ? best : previous).generation == 0", "true"],
      ["[previous, best].exists_one(h, h.generation == 0)", "true"],
    ])("%s is %s", (condition, result) => expect(run("cel", condition, context)).toBe(result));

    test.each(["best.score > 0.5 || nodes.draft.output.ok", "best.score > nodes.draft.output.words"])(
      "a real error wins in %s",
      (condition) => expect(failureOf(() => run("cel", condition, context)).message).toContain('no key "nodes"'),
    );

    test.each([
      ["{{ .best }}", "{}"],
      ["{{ .best.generation }} {{ .previous.generation }}", '"0 4"'],
      ["{{ with .best }}{{ .score }}{{ else }}none{{ end }}", '"none"'],
    ])("%s is %s", (source, result) => expect(run("template", source, context)).toBe(result));

    test("an unguarded read fails, and the help shows the guard", () => {
      const [diagnostic] = failureOf(() => run("template", "{{ .best.score }}", context)).diagnostics;
      expect(diagnostic).toMatchObject({ code: "missing_key", help: expect.stringContaining("{{ with .best }}") });
    });
  });

  test("history that is there is read as it is given", () => {
    expect(run("cel", "best.score >= 0.9", '{"best":{"generation":1,"score":1}}')).toBe("true");
    expect(run("cel", "best.score >= 0.9", '{"best":{"score":1}}')).toBe("true");
    expect(failureOf(() => run("cel", "best.score >= 0.9", '{"best":{"generation":1}}')).code).toBe("missing_key");
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { conform, load } from "../../src/index.ts";

const IDS = ["a", "b", "c"];
const holding = (v, required) => ({ type: "object", properties: { v }, required });
const INTEGER = { type: "integer" };

const path = fc.constantFrom("input.v", "self.previous.v", ...IDS.map((id) => `outputs.${id}.v`));
const use = (paths) =>
  fc.oneof(
    fc.constantFrom("1", "0.5", "'s'", "null"),
    paths,
    paths.map((p) => `${p} + 1`),
    paths.map((p) => `(${p} ?? 0) % 2`),
    paths.map((p) => `${p} == null ? 0 : ${p} + 1`),
    fc.tuple(paths, paths).map(([p, q]) => `${p} ?? ${q}`),
    fc.tuple(paths, paths).map(([p, q]) => `(${p} ?? ${q}) + 1`),
  );
const target = fc.constantFrom("end", ...IDS.map((id) => `$${id}`));
const condition = fc.tuple(fc.oneof(path, fc.constant("self.output.v")), fc.constantFrom("== null", "!= null", "> 1"));
const task = fc.record(
  {
    output: use(fc.oneof(path, fc.constant("self.result.v"))).map((v) => ({ v: `$: ${v}` })),
    output_schema: fc.constantFrom(undefined, undefined, holding(INTEGER, []), holding(INTEGER, ["v"])),
    on_error: fc.array(fc.record({ goto: target }), { maxLength: 1 }),
    switch: fc.array(fc.record({ case: condition.map((words) => words.join(" ")), goto: target }), { maxLength: 1 }),
  },
  { noNullPrototype: true },
);

function definitionOf(tasks, output) {
  const action = { type: "external", result_schema: holding(INTEGER, []) };
  const last = (index) => ({ goto: index === tasks.length - 1 ? "end" : "next" });
  return {
    name: "p",
    input_schema: holding(INTEGER, []),
    tasks: tasks.map((rest, index) => ({ id: IDS[index], action, ...rest, switch: [...rest.switch, last(index)] })),
    output: `$: ${output}`,
  };
}

/** Most random definitions have faults, so each slot that has one is replaced by a constant until none is left. */
function repaired(definition) {
  for (;;) {
    const process = load({ "p.json": JSON.stringify(definition) }).process("p");
    const errors = process.diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length === 0) return process;
    for (const { address } of errors) {
      const [, id, key] = address.split(".");
      const faulty = definition.tasks[IDS.indexOf(id)];
      if (!faulty) definition.output = 0;
      else if (key === "switch") faulty.switch[0].case = "false";
      else faulty.output = { v: 1 };
    }
  }
}

test("a process that passes lint meets no evaluate error, and its output has the inferred type", () => {
  const data = fc.constantFrom({}, { v: 1 }, { v: 2 });
  const history = fc.tuple(data, fc.array(fc.option(data, { freq: 3 }), { minLength: 10, maxLength: 10 }));
  const tasks = fc.array(task, { minLength: 3, maxLength: 3 });
  const ending = use(path.filter((p) => !p.startsWith("self")));
  const isSound = fc.property(tasks, ending, fc.array(history, { minLength: 8 }), (chosen, output, histories) => {
    const process = repaired(definitionOf(structuredClone(chosen), output));
    for (const [input, answers] of histories) {
      const run = process.start(input);
      for (const result of answers) {
        if (run.pending && result) run.resolve({ result });
        else if (run.pending) run.reject({ code: "external.lost" });
      }
      expect(run.fault?.code ?? "external.lost").toBe("external.lost");
      if (run.status === "completed") expect(conform(process.typeAt("output"), run.output)).toEqual(run.output);
    }
  });
  fc.assert(isSound, { seed: 11, numRuns: 60 });
});

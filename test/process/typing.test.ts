import { describe, expect, test } from "vitest";
import { expectMarkedFaults, object, processOf, workspaceOf } from "./support.ts";

const MAYBE = `input_schema: ${object({ "n?": "integer", "s?": "string", go: "boolean" })}`;
const N = object({ n: "integer" });
const AGAIN = (id) => `[{ case: input.go, goto: $${id} }, { goto: end }]`;

describe("facts from routing", () => {
  test.each([
    [
      "a case's raise knows that the case was true",
      `
      ${MAYBE}
      tasks:
        - id: a
          switch:
            - { case: "input.n != null", raise: { code: big, message: "\${input.n}" } }
            - raise: { code: none, message: "\${input.n}" } #! nullable_value`,
    ],
    [
      "a rule knows its own case, and nothing of earlier rules",
      `
      ${MAYBE}
      tasks:
        - id: a
          action: { type: external }
          on_error:
            - { case: "input.n != null", retry: { retries: "$: input.n" }, goto: $b }
            - { case: "input.s == null", goto: end }
            - raise: { code: x, message: "$: input.s" } #! nullable_value
          switch: end
        - { id: b, output: "$: input.n + 1", switch: end } #! nullable_value`,
    ],
    [
      "facts travel over several edges, error edges too, and to an ending",
      `
      ${MAYBE}
      tasks:
        - { id: a, switch: [{ case: "input.n == null || input.s == null", panic: { code: x, message: m } }, { goto: next }] }
        - { id: b, action: { type: external }, on_error: [{ goto: $c }], switch: $b }
        - { id: c, output: "\${input.s}", switch: end }
      output: "$: input.n + 1"`,
    ],
    [
      "a fact holds if two different edges each prove it",
      `
      ${MAYBE}
      tasks:
        - { id: a, switch: [{ case: "input.go && input.n != null", goto: $c }, { goto: next }] }
        - { id: b, switch: [{ case: "input.n != null", goto: $c }, { goto: end }] }
        - { id: c, output: "$: input.n + 1", switch: end }`,
    ],
    [
      "a fact about the previous output does not pass to the new one",
      `
      ${MAYBE}
      tasks:
        - id: a
          output: { n: "$: input.n" }
          switch: [{ case: "outputs.a.n != null", goto: next }, { goto: $a }]
        - { id: b, output: "$: outputs.a.n + 1", switch: end } #! nullable_value`,
    ],
    [
      "entering a task drops the facts about its output",
      `
      ${MAYBE}
      tasks:
        - { id: gate, switch: [{ case: "outputs.a.n != null", goto: $a }, { goto: end }] }
        - { id: a, output: { n: "$: input.n" }, switch: next }
        - { id: b, output: "$: outputs.a.n + 1", switch: $gate } #! nullable_value`,
    ],
    [
      "facts about a result stay in their task",
      `
      tasks:
        - id: a
          action: { type: external, result_schema: ${object({ "n?": "integer" })} }
          output: "$: self.result"
          switch: [{ case: "self.result.n == null", goto: end }, { case: "self.result.n > 1", goto: next }, { goto: end }]
        - { id: b, output: "$: outputs.a.n + 1", switch: end } #! nullable_value`,
    ],
  ])("%s", (_rule, text) => expectMarkedFaults(text));
});

describe("scopes and endings", () => {
  test.each([
    [
      "a list with a fallback can be mapped at an ending that never publishes it",
      `
      tasks:
        - { id: a, action: { type: external }, output: { xs: [1], none: [] }, on_error: [{ goto: end }], switch: end }
      output:
        fallback: "$: map(outputs.a.xs ?? [], x => x + 1)"
        tested: "$: map(outputs.a == null ? [] : outputs.a.xs, x => x + 1)"
        typo: "$: map(outputs.a.xs ?? [], x => x.y)" #! unresolvable_path
        bare: "$: map([], x => x)" #! type_mismatch`,
    ],
    [
      "a fault in one config variable hides none in another",
      `
      config_schema:
        type: object
        properties:
          a: { type: string, default: 1 } #! invalid_schema
          b: { type: [string, "null"] } #! invalid_schema
          c: { enum: [x] } #! invalid_schema
          d: { type: strng } #! invalid_schema
          e: { tpye: string } #! invalid_schema
      tasks: [{ id: a, switch: end }]`,
    ],
    [
      "reading what is always null is a warning",
      `
      tasks:
        - id: a
          output:
            one: "$: self.previous" #! always_null
            two: "$: last_error" #! always_null
          switch: end`,
    ],
    [
      "last_error at a rule's ending is the error just caught",
      `
      tasks:
        - { id: a, action: { type: external, raises: { no: ${N} } }, on_error: [{ code: [no], goto: end }], switch: end }
      output: "$: last_error.data.n ?? 0"`,
    ],
    [
      "a fault at several endings is reported once",
      `
      ${MAYBE}
      tasks:
        - { id: a, switch: [{ case: input.go, goto: end }, { goto: next }] }
        - { id: b, output: 1, switch: [{ case: input.go, goto: end }, { goto: next }] }
        - { id: c, output: 1, switch: [{ raise: { code: x, message: m } }] }
      output:
        a: "$: input.n + outputs.b" #! nullable_value
        c: "$: outputs.c" #! unknown_reference`,
    ],
    [
      "a rule's ending does not carry its task's output",
      `
      tasks:
        - { id: a, action: { type: external }, output: 1, on_error: [{ goto: end }], switch: end }
      output: "$: outputs.a + 1" #! nullable_value`,
    ],
    [
      "input with no schema cannot be navigated, and config has no keys",
      `
      tasks:
        - id: a
          output:
            - "$: input.a" #! unresolvable_path
            - "$: config.a" #! unknown_reference
            - "$: config"
          switch: end`,
    ],
    [
      "a failed output causes nothing in its readers",
      `
      ${MAYBE}
      tasks:
        - { id: a, output: { n: "$: self.previous.n + 1", ok: 1 }, switch: [{ case: input.go, goto: $a }, { goto: next }] } #! nullable_value
        - { id: b, output: "$: outputs.a.n.deeper + outputs.a.ok", switch: end }`,
    ],
  ])("%s", (_rule, text) => expectMarkedFaults(text));
});

describe("results and errors", () => {
  const typeOf = (action, address, expression, rule = "") => {
    const process = workspaceOf(
      `tasks: [{ id: a, action: { ${action} }, on_error: [{ ${rule} }], switch: end }]`,
    ).process("p");
    return process.typeAt(`tasks.a.${address}`, expression).type;
  };
  const fetch = (keys) => `type: fetch, url: u, ${keys}`;
  const [S, I] = ["{ type: string }", "{ type: integer }"];

  test.each([
    ["declared successes are the only ones accepted", `responses: { 200: ${S}, 404: ${I} }`, "string"],
    ["an exact status joins its range", `responses: { 2xx: ${S}, 201: ${I} }`, ["string", "integer"]],
    ["an exact status beats its range", `accepted_status: ['201'], responses: { 2xx: ${S}, 201: ${I} }`, "integer"],
    [
      "an accepted status with no entry adds null",
      `accepted_status: [2xx], responses: { 200: ${S} }`,
      ["string", "null"],
    ],
    ["an accepted failure is a result", `accepted_status: ['404'], responses: { 200: ${S}, 404: ${I} }`, "integer"],
    [
      "a marker makes every entry count",
      `accepted_status: ['\${200}'], responses: { 200: ${S}, 404: ${I} }`,
      ["string", "integer", "null"],
    ],
    ["a null entry alone gives null", "responses: { 204: null }", "null"],
  ])("%s", (_rule, keys, type) => expect(typeOf(fetch(keys), "result")).toEqual(type));

  test.each([
    ["a range covers a wildcard", fetch(`responses: { 4xx: ${S} }`), "code: ['http.4%']", "string"],
    ["no code also matches a timeout", fetch(`responses: { 4xx: ${S} }`), "", ["string", "null"]],
    [
      "two codes unite",
      fetch(`responses: { 404: ${S}, 409: ${I} }`),
      "code: [http.404, http.409]",
      ["string", "integer"],
    ],
    [
      "a marker puts a success on the error side",
      fetch(`accepted_status: "$: ['200']", responses: { 200: ${S} }`),
      "code: [http.200]",
      "string",
    ],
    [
      "a code with no payload adds null",
      `type: external, raises: { a: ${S}, b: null }`,
      "code: [a, b]",
      ["string", "null"],
    ],
    [
      "a child outside the set may raise anything",
      `type: child, name: x, raises: { a: ${S} }`,
      "code: ['a%']",
      ["string", "null"],
    ],
  ])("%s", (_rule, action, rule, type) => expect(typeOf(action, "on_error.0", "error.data", rule)).toEqual(type));

  test("last_error.data unites the rules that route to a task", () => {
    const process = processOf(`
      tasks:
        - id: a
          action: { type: external, raises: { one: ${S} } }
          on_error: [{ code: [one], goto: $b }, { goto: end, code: [two] }, { code: [external.lost], goto: $b }]
          switch: end
        - { id: b, switch: end }`);
    expect(process.typeAt("tasks.b.last_error")).toEqual({ type: ["string", "null"] });
  });
});

describe("loops", () => {
  const outputOf = (output) =>
    processOf(`${MAYBE}\ntasks: [{ id: a, output: ${output}, switch: ${AGAIN("a")} }]`).typeAt("tasks.a.output");

  test.each([
    ["a counter is an integer", `"$: (self.previous ?? 0) + 1"`, { type: "integer" }],
    ["a half makes it a number", `"$: (self.previous ?? 0) + 0.5"`, { type: "number" }],
    ["an output that only repeats itself is null", `"$: self.previous"`, { type: "null" }],
  ])("%s", (_rule, output, type) => expect(outputOf(output)).toEqual(type));

  test.each([`{ prev: "$: self.previous" }`, `"$: [self.previous]"`, `"$: self"`, `"$: outputs"`])(
    "%s is a recursive type",
    (output) => expect(JSON.stringify(outputOf(output))).toContain('"$ref"'),
  );

  test("a widening travels against the order of the tasks", () => {
    const process = processOf(`
      ${MAYBE}
      tasks:
        - { id: a, output: "$: outputs.b ?? 0", switch: next }
        - { id: b, output: "$: outputs.c ?? outputs.a", switch: next }
        - { id: c, output: "$: outputs.b / 2", switch: ${AGAIN("a")} }`);
    expect(process.typeAt("tasks.a.output")).toEqual({ type: "number" });
  });
});

describe("declared schemas and children", () => {
  const CHILD = `
      ---
      name: child
      input_schema: ${object({ n: "integer" })}
      tasks:
        - id: t
          switch:
            - { case: "input.n < 0", raise: { code: low, message: m, data: { n: "$: input.n" } } }
            - { case: "input.n > 9", raise: { code: high, message: m } }
            - { case: "input.n == 5", panic: { code: odd, message: m } }
            - goto: end
      output: { state: done }`;

  test.each([
    [
      "a declared output is checked against the outputs that it reads",
      `
      tasks:
        - { id: a, output: { n: 1, s: x }, switch: next }
        - { id: b, output: { n: "$: outputs.a.typo" }, output_schema: ${N}, switch: next } #! unresolvable_path
        - { id: c, output: { n: "$: outputs.a.s" }, output_schema: ${N}, switch: next } #! type_mismatch
        - { id: d, output: { n: "$: outputs.c.s" }, output_schema: ${N}, switch: next } #! unresolvable_path
        - { id: e, output: { n: "$: self.previous.n + 1" }, output_schema: ${N}, switch: $e } #! nullable_value`,
    ],
    [
      "a misspelt code is not also reported as data that is missing",
      `
      name: p
      tasks:
        - id: a
          action: { type: child, name: child, input: { n: 1 }, raises: { low: ${N} } }
          on_error:
            - { code: [lwo], case: "error.data.n > 1", goto: end } #! unraisable_code
            - { code: [high], case: "error.data.n > 1", goto: end } #! unresolvable_path
          switch: next
        - id: b
          action: { type: child, name: child, input: { n: 1 }, raises: { lwo: ${N} } } #! unraisable_code
          on_error: [{ code: [low], case: "error.data.n > 1", goto: end }]
          switch: end${CHILD}`,
    ],
    [
      "a declaration replaces the inferred type",
      `
      tasks:
        - { id: a, output: { n: 1 }, output_schema: ${object({ n: "number" })}, switch: next }
        - { id: b, output: "$: outputs.a.n % 2", switch: end } #! type_mismatch`,
    ],
    [
      "an undeclared key is refused at any depth, and a required one takes no null",
      `
      ${MAYBE}
      tasks:
        - id: a
          output:
            inner:
              n: "$: input.n" #! nullable_value
              extra: #! type_mismatch
                a: 1
          output_schema: { type: object, properties: { inner: ${N} } }
          switch: end`,
    ],
    [
      "a misspelt key is not also a missing one, and one expression is one fault",
      `
      ${MAYBE}
      tasks:
        - { id: a, output: { nn: 1 }, output_schema: ${N}, switch: next } #! type_mismatch
        - { id: b, output: "$: input", output_schema: ${N}, switch: end } #! type_mismatch`,
    ],
    [
      "each check of a call points at its own key",
      `
      name: p
      tasks:
        - id: a
          action: #! child_mismatch
            type: child
            name: child
            result_schema: ${object({ state: { type: "string", enum: ["done"] } })}
            raises:
              low: ${N}
              high: ${N} #! child_mismatch
              odd: null #! unraisable_code
          on_error:
            - code: ["lo%", output.invalid]
            - code: ["http.%"] #! unraisable_code
          switch: end${CHILD}`,
    ],
    [
      "a child_list sends each element, and a child_map matches the codes of any child",
      `
      name: p
      tasks:
        - id: a
          action:
            type: child_list
            name: child
            over: "$: [{ n: 'one' }]" #! child_mismatch
          switch: next
        - id: b
          action:
            type: child_map
            children:
              me: { name: p }
              it:
                name: child
                input: #! child_mismatch
                  n: 1.5
          on_error: [{ code: [high] }]
          switch: end${CHILD}`,
    ],
    [
      "a declared input is what the child is sent",
      `
      name: p
      tasks:
        - id: a
          action:
            type: child
            name: child
            input: { n: 1 } #! child_mismatch
            input_schema: ${object({ "n?": "integer" })}
          switch: end${CHILD}`,
    ],
    [
      "nothing is said of the codes of a child outside the set",
      `
      tasks:
        - id: a
          action: { type: child, name: elsewhere } #! unknown_process
          on_error: [{ code: [anything] }]
          switch: end`,
    ],
  ])("%s", (_rule, text) => expectMarkedFaults(text));
});

test.each([
  ["a misspelt output", "$: outputs.frist", 'did you mean "first"'],
  ["a misspelt root", "$: inptu", 'did you mean "input"'],
  ["a misspelt member of self", "$: self.previuos", 'did you mean "previous"'],
  ["an id with hyphens", "$: outputs.my-first-task.v", '["my-first-task"]'],
  ["a header with a hyphen", "$: self.headers.content-type", '["content-type"]'],
  ["a nullable operand", "$: input.n + 1", "(input.n ?? 0)"],
  ["a result with no declaration", "$: self.result", "responses"],
  ["an output that is not there yet", "$: self.output", "switch"],
])("%s comes with a way out", (_fault, source, help) => {
  const { diagnostics } = workspaceOf(`
    ${MAYBE}
    tasks:
      - { id: first, output: 1, switch: next }
      - { id: a, action: { type: fetch, url: u }, output: { v: "${source}" }, switch: end }`);
  expect(diagnostics).toMatchObject([{ address: "tasks.a.output.v", help: expect.stringContaining(help) }]);
});

test.each([
  ["a nullable slot", '{ action: { type: fetch, url: "$: input.s" } }', '(x ?? "")'],
  ["a missing key", "{ action: { type: fetch } }", "url: https://"],
  ["a missing type", "{ action: { url: u } }", "fetch, external"],
  ["data with no schema", '{ action: { type: external }, on_error: [{ case: "error.data == 1" }] }', "raises"],
  ["a slip in a child's input", "{ action: { type: child, name: p, input: { Go: true } } }", '"Go"'],
])("%s comes with a way out", (_fault, task, help) => {
  const { diagnostics } = workspaceOf(`${MAYBE}\ntasks: [{ id: a, switch: end, <<: ${task} }]`);
  expect(diagnostics).toMatchObject([{ help: expect.stringContaining(help) }]);
});

test.each([
  ["$: outputs.a.typo + 1", "unresolvable_path", "tasks.a.switch"],
  ["${outputs.a}", "type_mismatch", "tasks.a.switch"],
  ["$: outputs.a.v + 1", "nullable_value", "tasks.a.on_error.0"],
])("the process output %s is one fault, which names its ending", (source, code, ending) => {
  const { diagnostics } = workspaceOf(`
    tasks: [{ id: a, action: { type: external }, output: { v: 1 }, on_error: [{ goto: end }], switch: end }]
    output: "${source}"`);
  expect(diagnostics).toMatchObject([{ code, message: expect.stringContaining(`ends at ${ending}`) }]);
});

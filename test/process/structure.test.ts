import { describe, expect, test } from "vitest";
import { expectMarkedFaults, object, workspaceOf } from "./support.ts";

const FETCH = "{ type: fetch, url: u }";
const codesOf = (text) => workspaceOf(text).diagnostics.map(({ code }) => code);
const inTask = (keys) => codesOf(`tasks: [{ id: a, switch: end, ${keys} }]`);
const inRule = (keys, more = "") => inTask(`action: ${FETCH}, ${more} on_error: [{ ${keys} }]`);
const inAction = (keys) => inTask(`action: { ${keys} }`);
const atRoot = (keys) => codesOf(`tasks: [{ id: a, switch: end }]\n${keys}`);
const config = (properties, more = "") =>
  atRoot(`config_schema: { type: object, properties: { ${properties} }, ${more} }`);
const only = (code) => (code ? [code] : []);

describe("one fault gives one code", () => {
  test.each([
    ["an unknown action type", "type: fetchh, url: u", "invalid_definition"],
    ["an action with no type", "url: u", "invalid_definition"],
    ["a misspelt type key", "typ: fetch, url: u", "unknown_key"],
    ["a fetch with no url", "type: fetch", "invalid_definition"],
    ["a misspelt url is not also missing", "type: fetch, urll: u", "unknown_key"],
    ["a url that is a list", "type: fetch, url: [u]", "invalid_definition"],
    ["a key of another action type", "type: external, url: u", "unknown_key"],
    ["a timeout inside a delay", "type: delay, for: 1s, timeout: 1s", "unknown_key"],
    ["a delay with no time", "type: delay", "invalid_definition"],
    ["a negative delay", "type: delay, for: -1", "invalid_definition"],
    ["a bad until", "type: delay, until: soon", "invalid_definition"],
    ["a bad zone", "type: delay, until: '08:00', tz: CET", "invalid_definition"],
    ["a delay that computes a string", `type: delay, for: "$: '5s'"`, "type_mismatch"],
    ["until in Unix milliseconds", "type: delay, until: 1900000000000"],
    ["until on a fetch", "type: fetch, url: u, timeout: { until: '08:00' }", "invalid_definition"],
    ["for on a fetch", "type: fetch, url: u, timeout: { for: 5s }"],
    ["a status given twice", "type: fetch, url: u, responses: { 200: {}, '201, 200': {} }", "invalid_definition"],
    ["a status that is no pattern", "type: fetch, url: u, responses: { 6xx: {} }", "invalid_definition"],
    ["an exact status beside its range", "type: fetch, url: u, responses: { 2xx: {}, 204: null, '404, 5xx': {} }"],
    ["an accepted status that is a number", "type: fetch, url: u, accepted_status: [200]", "type_mismatch"],
    ["an accepted status that is no list", "type: fetch, url: u, accepted_status: '200'", "type_mismatch"],
    ["null headers", "type: fetch, url: u, headers: null", "nullable_value"],
    ["a raises key that is no fault code", "type: external, raises: { Bad: null }", "invalid_definition"],
    ["a child_map with no children", "type: child_map, children: {}", "invalid_definition"],
    ["a type on an entry of children", "type: child_map, children: { a: { name: p, type: child } }", "unknown_key"],
    ["a version that is not whole", "type: child, name: p, version: 1.5", "invalid_definition"],
    ["a version", "type: child, name: p, version: 3"],
    ["a child_list with no over", "type: child_list, name: p", "invalid_definition"],
    ["an over that is no array", "type: child_list, name: p, over: text", "type_mismatch"],
  ])("%s", (_rule, keys, code?) => expect(inAction(keys)).toEqual(only(code)));

  test.each([
    ["a timeout with no action", "timeout: 5s", "invalid_definition"],
    ["a timeout on a child's task", "timeout: 5s, action: { type: child, name: p }", "invalid_definition"],
    ["a timeout in both places", "timeout: 5s, action: { type: external, timeout: 5s }", "invalid_definition"],
    ["only_once that is a string", "only_once: 'yes'", "invalid_definition"],
    ["output: null", "output: null"],
    ["round", "output: '$: round(1.5, 0)'", "invalid_syntax"],
    ["a directive is a literal", "output: '$import: ./x.ts'"],
    ["an x- key in a shape is data", "output: { x-a: '$: nope' }", "unknown_reference"],
    ["a key that additionalProperties admits", "output: { a: 1 }, output_schema: { additionalProperties: {} }"],
    [
      "one that it does not",
      "output: { a: 1 }, output_schema: { additionalProperties: { type: string } }",
      "type_mismatch",
    ],
    ["a slot's schema with no slot", `output_schema: ${object({ a: "string" })}`, "nullable_value"],
  ])("%s", (_rule, keys, code?) => expect(inTask(keys)).toEqual(only(code)));

  test.each([
    ["retry: 0", "retry: 0"],
    ["a negative retry", "retry: -1", "invalid_definition"],
    ["a bare expression as retry", "retry: '$: 2'", "invalid_definition"],
    ["no retries in the mapping form", "retry: { retries: 0 }", "invalid_definition"],
    ["a mapping with no count", "retry: { delay: 1s }", "invalid_definition"],
    ["retries and attempts", "retry: { retries: 1, attempts: 1 }", "invalid_definition"],
    ["a quoted count", "retry: { retries: '2' }", "invalid_definition"],
    ["a factor below 1", "retry: { retries: 1, factor: 0.5 }", "invalid_definition"],
    ["a delay in days", "retry: { retries: 1, delay: 1d }", "invalid_definition"],
    ["a delay of nothing", "retry: { retries: 1, delay: 0s }", "invalid_definition"],
    ["max_delay below delay", "retry: { retries: 1, delay: 1m, max_delay: 5s }", "invalid_definition"],
    ["max_delay below the default delay", "retry: { retries: 1, max_delay: 5ms }", "invalid_definition"],
    ["max_delay beside a computed delay", "retry: { retries: 1, delay: '$: 1', max_delay: 5ms }"],
    ["an empty pattern", "code: ['']", "invalid_definition"],
    ["a code that is no list", "code: http.404", "invalid_definition"],
    ["goto: next", "goto: next", "invalid_route"],
    ["goto and raise", "goto: end, raise: { code: a, message: m }", "invalid_definition"],
    ["a raise with no message", "raise: { code: a }", "invalid_definition"],
    ["a block in a case", "case: '${error.code}'", "invalid_syntax"],
  ])("in a rule: %s", (_rule, keys, code?) => expect(inRule(keys)).toEqual(only(code)));

  test.each([
    ["no code", "retry: 1", "unsafe_retry"],
    ["an expression", "code: [http.500], retry: { retries: '$: 0' }", "unsafe_retry"],
    ["a wildcard, even if not reached", "code: ['http.5%'], retry: 1, not_reached: true", "unsafe_retry"],
    ["a timeout, even if not reached", "code: [http.timeout], retry: 1, not_reached: true", "unsafe_retry"],
    ["an interruption", "code: [only_once.interrupted], retry: 1, not_reached: true", "unsafe_retry"],
    ["one unsafe code among safe ones", "code: [pre.error, http.500], retry: 1", "unsafe_retry"],
    ["no retries at all", "retry: 0"],
  ])("on an only_once task: %s", (_rule, keys, code?) => expect(inRule(keys, "only_once: true,")).toEqual(only(code)));

  test.each([
    ["a variable with no type", "a: {}"],
    ["a variable with two types", "a: { type: [string, 'null'] }"],
    ["a $ref", "a: { $ref: '#/$defs/a' }"],
    ["an anyOf", "a: { anyOf: [{ type: string }] }"],
    ["a name with a dash", "a-b: { type: string }"],
    ["two names for one variable", "apiUrl: { type: string }, api_url: { type: string }"],
    ["a required name that is not declared", "a: { type: string }", "required: [b]"],
    ["a secret on the root", "a: { type: string }", "secret: true"],
  ])("in config: %s", (_rule, properties, more?) => expect(config(properties, more)).toEqual(["invalid_schema"]));

  test.each([
    ["a config that is no object", "config_schema: { type: string }", "invalid_schema"],
    ["a secret outside config", "input_schema: { type: string, secret: true }", "invalid_schema"],
    ["a $ref to nothing", "input_schema: { $ref: '#/$defs/a' }", "invalid_schema"],
    [
      "a faulty def, however often it is used",
      "$defs: { a: { type: text } }\ninput_schema: { $ref: '#/$defs/a' }",
      "invalid_schema",
    ],
  ])("%s", (_rule, keys, code) => expect(atRoot(keys)).toEqual([code]));

  test.each([
    "tasks: []",
    "tasks: 5",
    "tasks: [5]",
    "name: p",
    "name: ''\ntasks: [{ id: a, switch: end }]",
    "tasks: [{ id: 5, switch: end }]",
    "tasks: [{ id: a, switch: [] }]",
    "tasks: [{ id: a, switch: [{}] }]",
  ])("%j is an invalid definition", (text) => expect(codesOf(text)).toEqual(["invalid_definition"]));
});

test.each([
  ["timeout_ms", `action: ${FETCH}, timeout_ms: 5`, '"timeout"'],
  ["retries on a rule", `action: ${FETCH}, on_error: [{ retries: 2 }]`, '"retry"'],
  [
    "result_schema on a fetch",
    "action: { type: fetch, url: u, result_schema: {} }, output: '$: self.result.a'",
    '"responses"',
  ],
  ["error outside a rule", "output: '$: error.code'", "last_error"],
])("the retired %s names its replacement", (_spelling, keys, replacement) => {
  const { diagnostics } = workspaceOf(`tasks: [{ id: a, switch: end, ${keys} }]`);
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(replacement)]);
});

test.each([
  [
    "every fault is reported in one run",
    `
    tasks:
      - id: a
        action:
          type: fetch #! invalid_definition
          headers:
            one: 1 #! type_mismatch
            two: true #! type_mismatch
        colour: red #! unknown_key
        output: "$: nope + inputs" #! unknown_reference unknown_reference
        switch: end
      - id: b #! unreachable_task
        switch: end`,
  ],
  [
    "a misspelt key stands in for the one that was meant",
    `
    tasks:
      - id: a
        action: ${FETCH}
        ouput: { v: 1 } #! unknown_key
        on_eror: [{ goto: $c }] #! unknown_key
        swtich: next #! unknown_key
      - { id: b, output: "$: outputs.a.v + 1", switch: end }
      - { id: c, output: "\${last_error.code}", switch: end }`,
  ],
  [
    "a bad route does not make its target unreachable",
    `
    tasks:
      - { id: a, output: 1, switch: $shipp } #! invalid_route
      - { id: ship, output: "$: outputs.a + 1", switch: finish } #! invalid_route
      - { id: finish, switch: $elsewhere } #! invalid_route
      - { id: last, output: "$: outputs.a + 1", switch: end }`,
  ],
  [
    "of a chain that is cut off, the first task is reported",
    `
    tasks:
      - { id: a, switch: end }
      - { id: c, output: "$: outputs.b + 1", switch: end }
      - { id: b, output: 1, switch: $c } #! unreachable_task
      - { id: d, switch: $d } #! unreachable_task
    output: "$: outputs.c"`,
  ],
  [
    "a catch-all must be last",
    `
    tasks:
      - id: a
        action: ${FETCH}
        on_error:
          - goto: end #! invalid_route
          - code: [http.404]
        switch:
          - goto: end #! invalid_route
          - { case: "true", goto: end }`,
  ],
  [
    "a code is raised or panicked, not both",
    `
    tasks:
      - id: a
        switch:
          - { case: "true", raise: { code: late, message: m } }
          - panic: { code: late, message: m } #! invalid_definition`,
  ],
  [
    "a fault under an anchor is reported once",
    `
    tasks:
      - { id: a, output: &o "$: nope", switch: next } #! unknown_reference
      - { id: b, output: *o, switch: end }`,
  ],
  [
    "two processes with one name",
    `
    name: p
    tasks: [{ id: a, switch: end }]
    ---
    name: p #! duplicate_id
    tasks: [{ id: a, switch: end }]`,
  ],
])("%s", (_rule, text) => expectMarkedFaults(text));

import { describe, expect, test } from "vitest";
import { agent, control, document, fanOut, marks, tool, validLoop } from "./support.ts";

const SLUG = "inputs: { slug: { type: string, required: true } }";
const branch = (id, condition) => control(id, "branch", `condition: ${JSON.stringify(condition)}`);
const transform = (id, map) => `{ id: ${id}, class: action, kind: transform, params: { map: ${map} } }`;

describe("what is a slot", () => {
  const BAD = "'{{ .nope }}'";
  test.each([
    ["a harvest", agent("a", "Go.", `harvest: { responder: ${BAD}, window: ${BAD} }`), 1],
    ["a review", agent("a", "Go.", `review: { prompt: ${BAD}, when: nope, other: ${BAD} }`), 2],
    ["an ask", control("a", "ask", `params: { prompt: ${BAD}, context: { x: [${BAD}] }, responders: ${BAD} }`), 2],
    ["a wait", control("a", "wait", `params: { until: ${BAD}, for: ${BAD} }`), 1],
    [
      "a criterion",
      control("a", "gate", `criteria: [{ id: ${BAD}, expect: ${BAD}, contains: ${BAD}, tool: ${BAD} }]`),
      2,
    ],
    ["a watch", `{ id: a, class: source, kind: watch-source, watch: { x: { y: ${BAD} } } }`, 1],
    ["a pattern", `{ id: a, class: source, kind: file-import, pattern: ${BAD} }`, 1],
    ["a tool's output_schema is a param like any other", tool("a", `params: { output_schema: ${BAD} }`), 1],
    [
      "neither keys nor names of effects",
      tool("a", `on_cancel: [{ tool: ${BAD}, with: { ${BAD}: 1 } }, { emit: { kind: ${BAD} } }]`),
      0,
    ],
    ["only the first source of a transform", transform("a", `{ k: { from: generation, template: ${BAD} } }`), 0],
  ])("%s", (_rule, node, count) => {
    expect(marks(document([node])).filter((mark) => mark === "unknown_reference nope")).toHaveLength(count);
  });
});

describe("output schemas", () => {
  const reading = (produces, prompt) =>
    marks(document([tool("t", `produces: ${produces}`), agent("a", prompt)], "t>a"));
  test.each([
    [
      "a shorthand list",
      "{ rows: [{ id: integer }] }",
      "{{ range .nodes.t.output.rows }}{{ .id }}{{ .di }}{{ end }}",
      ["unresolvable_path di"],
    ],
    [
      "any other word is any value",
      "{ x: anything }",
      "{{ .nodes.t.output.x }}{{ .nodes.t.output.x.y }}",
      ["unresolvable_path y"],
    ],
    [
      "JSON Schema inside shorthand",
      "{ x: { type: object, properties: { y: { type: string } } } }",
      "{{ .nodes.t.output.x.y }}",
      [],
    ],
    [
      "keywords that decide nothing are fields",
      "{ title: string, required: boolean }",
      "{{ .nodes.t.output.title }}",
      [],
    ],
    [
      "an extension key keeps it JSON Schema",
      "{ type: string, x-note: a }",
      "{{ .nodes.t.output.type }}",
      ["unresolvable_path type"],
    ],
    [
      "a branch of allOf, which CompozyOS does not follow",
      "{ allOf: [{ properties: { a: {} } }, { properties: { b: {} } }] }",
      "{{ .nodes.t.output.b }}",
      ["unresolvable_path b"],
    ],
    [
      "a map of a schema",
      "{ type: object, additionalProperties: { type: string } }",
      "{{ .nodes.t.output.k.deeper }}",
      ["unresolvable_path k", "unresolvable_path deeper"],
    ],
    ["an empty schema is undeclared", "{}", "{{ .nodes.t.output }}", ["?output_undeclared output"]],
    ["a faulty schema is one fault", "{ type: strng }", "{{ .nodes.t.output.x }}", ["invalid_schema strng"]],
    ["a schema that is no mapping", "string", "{{ .nodes.t.output.x }}", ["invalid_definition string"]],
  ])("%s", (_rule, produces, prompt, expected) => expect(reading(produces, prompt)).toEqual(expected));

  test("a fault in the catalog is reported where the tool is used", () => {
    const tools = { ext__acme__do: { output_schema: { type: "strng" } } };
    expect(marks(document([tool("a"), tool("b")]), { tools })).toEqual(["invalid_schema ext__acme__do"]);
  });

  test("a transform takes its types through later nodes, items and history", () => {
    const nodes = [
      agent("a"),
      transform(
        "one",
        "{ row: { from: item }, past: { from: previous.nodes.two.output }, own: { from: best.nodes.one.output.own } }",
      ),
      fanOut("f", ".nodes.t.output.rows"),
      tool("t", "produces: { rows: [{ id: integer }] }"),
      transform("two", "{ n: { value: 1 } }"),
    ];
    const loop = validLoop(document(nodes, "t>f>one>a>two"));
    expect(loop.typeAt("nodes.one.output.row.id")).toEqual({ type: "integer" });
    expect(loop.typeAt("nodes.one.output.past.n")).toEqual({ type: "integer" });
    expect(loop.typeAt("nodes.one.output.own")).toEqual({});
  });

  test("a text file has text", () => {
    const file = "{ id: f, class: source, kind: file-import, pattern: a, parse: text }";
    expect(marks(document([file, agent("a", "{{ .nodes.f.output.txet }}")], "f>a"))).toEqual([
      "unresolvable_path txet",
    ]);
  });
});

describe("order and fan-outs", () => {
  const rows = tool("t", "produces: { rows: [{ id: integer, meta: object, tags: [string] }] }");
  const outer = fanOut("f", ".nodes.t.output.rows", "bind_as: row, index_as: at");
  const inner = fanOut("g", ".item.tags");
  test.each([
    ["a node's own output", [agent("a", "{{ .nodes.a.output }}")], "", ["node_not_upstream output"]],
    ["status needs no order", [agent("a", "{{ .nodes.b.status }}"), agent("b")], "a>b", []],
    [
      "three warnings on one read",
      [rows, outer, tool("x"), agent("a", "{{ .nodes.x.output.k }}")],
      "t>f>x",
      ["?node_not_upstream output", "?fanout_lane_ambiguous output", "?output_undeclared output"],
    ],
    [
      "progress is only on a fan-out",
      [agent("a", "{{ .nodes.a.progress.total }}")],
      "",
      ["unknown_reference progress"],
    ],
    [
      "progress is not read whole",
      [rows, outer, agent("a", "{{ json .progress }}")],
      "t>f>a",
      ["unresolvable_path progress"],
    ],
    [
      "an object under item that lists nothing is open",
      [rows, outer, agent("a", "{{ .row.meta.any.path }} {{ .at }}")],
      "t>f>a",
      [],
    ],
    [
      "item means the nearest, and an alias the outer",
      [rows, outer, inner, agent("a", "{{ .row.id }} {{ .item.id }}")],
      "t>f>g>a f>a",
      ["unresolvable_path id"],
    ],
    [
      "a collect closes every fan-out",
      [rows, outer, inner, control("c", "collect"), agent("a", "{{ .index }}")],
      "t>f>g>c>a",
      ["item_outside_fanout index"],
    ],
    [
      "a path round the collect stays inside",
      [rows, outer, control("c", "collect"), agent("a", "{{ .index }}")],
      "t>f>c>a f>a",
      [],
    ],
    [
      "a bad collection does not fault its filter",
      [fanOut("f", ".inputs.slgu", "filter: item.ok == true")],
      "",
      ["unknown_reference slgu"],
    ],
    ["a fan-out is not in itself", [fanOut("f", ".item")], "", ["item_outside_fanout item"]],
    [
      "a filter sees one element of a batch",
      [rows, fanOut("f", ".nodes.t.output.rows", "batch_size: 3, bind_as: row, filter: row.id > index")],
      "t>f",
      [],
    ],
    [
      "a filter has no progress",
      [rows, fanOut("f", ".nodes.t.output.rows", "filter: progress.total > 1")],
      "t>f",
      ["item_outside_fanout progress"],
    ],
    [
      "an effect has no item",
      [rows, outer, tool("a", "on_retry: [{ tool: x, with: { i: '{{ .item }}' } }]")],
      "t>f>a",
      ["unknown_reference item"],
    ],
    ["a macro variable hides a root", [branch("b", "[1].all(generation, generation > 0)")], "", []],
    ["inputs take no computed key", [branch("b", "inputs[inputs.slug] == 1")], "", ["unknown_reference inputs.slug"]],
  ])("%s", (_rule, nodes, edges, expected) => expect(marks(document(nodes, edges, SLUG))).toEqual(expected));
});

describe("sub-loops", () => {
  const subLoop = (inner, more = "") => control("s", "sub-loop", `body: { nodes: [${inner}] }, ${more}`);
  test.each([
    [
      "a body cannot see the outer nodes",
      [agent("a"), subLoop(agent("i", "{{ .nodes.a.status }}"))],
      ["unknown_reference a"],
    ],
    ["nor they its nodes", [subLoop(agent("i")), agent("a", "{{ .nodes.i.status }}")], ["unknown_reference i"]],
    [
      "its contract sees the body",
      [agent("a"), subLoop(agent("i"), "contract: { stop_when: nodes.i.status == nodes.a.status }")],
      ["unknown_reference a"],
    ],
    ["an id may be used again in it", [agent("a"), subLoop(agent("a", "{{ .inputs.slug }}"))], []],
  ])("%s", (_rule, nodes, expected) => expect(marks(document(nodes, "", SLUG))).toEqual(expected));
});

describe("history", () => {
  const reading = (prompt) => marks(document([agent("a", prompt), control("g", "gate")]));
  test.each([
    ["generation needs no guard", "{{ .previous.generation }} {{ .best.generation }}", []],
    [
      "every prefix may be read whole",
      "{{ with .previous }}{{ json .nodes }}{{ json .nodes.a }}{{ json .nodes.a.output }}{{ json .verdicts.g }}{{ end }}",
      [],
    ],
    ["the other root is no guard", "{{ if .previous }}{{ .best.score }}{{ end }}", ["?history_unguarded score"]],
    ["nor is the else arm", "{{ if .best }}{{ else }}{{ .best.score }}{{ end }}", ["?history_unguarded score"]],
    [
      "a field of an undeclared output is an error",
      "{{ with .best }}{{ .nodes.a.output.x }}{{ end }}",
      ["unresolvable_path x"],
    ],
    ["best has no status", "{{ with .best }}{{ .nodes.a.status }}{{ end }}", ["unknown_reference status"]],
    [
      "nothing below a verdict's lists",
      "{{ with .previous }}{{ range .verdicts.g.criteria }}{{ .id }}{{ end }}{{ end }}",
      ["unresolvable_path id"],
    ],
    [
      "no contract verdict without verification",
      "{{ with .previous }}{{ .verdicts.contract }}{{ end }}",
      ["unknown_reference contract"],
    ],
  ])("%s", (_rule, prompt, expected) => expect(reading(prompt)).toEqual(expected));
});

describe("event filters", () => {
  const watch = (kind, filter) =>
    `{ id: w, class: source, kind: watch-events, events: [{ kind: ${kind}, filter: "${filter}" }] }`;
  const wait = (kind, filter) => control("w", "wait", `params: { event: { kind: ${kind}, filter: "${filter}" } }`);
  test.each([
    ["an index into the payload is not checked", watch("loop.terminal", "event.payload['x'] == 1"), []],
    ["a listed field is open", watch("loop.terminal", "event.payload.details.a.b == 1"), []],
    ["a syntax error has the filter's code", watch("loop.terminal", "nope(1)"), ["watch_events_filter_invalid nope"]],
    ["no generation", watch("loop.terminal", "generation > 1"), ["watch_events_filter_invalid generation"]],
    [
      "an unknown kind does not fault its filter",
      watch("x.y", "event.payload.z == 1"),
      ["watch_events_kind_unknown x.y"],
    ],
    ["an unlisted kind has an open payload", wait("x.y", "event.payload.z == 1"), ["watch_events_kind_unknown x.y"]],
    [
      "a wait is held to a listed kind",
      wait("loop.terminal", "event.payload.z == 1"),
      ["watch_events_filter_invalid z"],
    ],
    ["the session either way round", watch("event.post_record", "true && 'a' == event.session_id"), []],
    [
      "the session under || is too broad",
      watch("event.post_record", "true || event.session_id == 'a'"),
      ["watch_events_filter_too_broad true || event.session_id == 'a'"],
    ],
    ["no filter is too broad", watch("event.post_record", ""), ["watch_events_filter_too_broad event.post_record"]],
  ])("%s", (_rule, node, expected) => expect(marks(document([node]))).toEqual(expected));
});

describe("starts", () => {
  const starting = (start, prompt = "Go.") => marks(document([agent("a", prompt)], "", `${SLUG}\nstart: [${start}]`));
  test.each([
    [
      "a schedule's rule goes first",
      "{ kind: schedule, input_mapping: { nope: '{{ .x }}', slug: a } }",
      ["start_input_mapping_invalid nope"],
    ],
    ["a constant", "{ kind: webhook, input_mapping: { slug: 3 } }", ["start_input_mapping_invalid 3"]],
    [
      "the whole payload",
      "{ kind: webhook, input_mapping: { slug: '{{ .trigger.payload }}' } }",
      ["start_input_mapping_invalid {{ .trigger.payload }}"],
    ],
    [
      "a mapping has no inputs",
      "{ kind: webhook, input_mapping: { slug: '{{ .inputs.slug }}' } }",
      ["unknown_reference inputs"],
    ],
    ["static inputs are no templates", "{ kind: cli, inputs: { slug: '{{ .x' } }", []],
  ])("%s", (_rule, start, expected) => expect(starting(start)).toEqual(expected));

  test("a node may read trigger only if a start has one", () => {
    expect(starting("{ kind: webhook }", "{{ .trigger.payload.a.b }}")).toEqual(["?trigger_outside_mapping trigger"]);
    expect(starting("{ kind: cli }", "{{ .trigger.payload.a }}")).toEqual(["unknown_reference trigger"]);
  });
});

describe("conditions", () => {
  const checking = (condition) =>
    marks(document([tool("in", "produces: { n: integer, x: number }"), branch("b", condition)], "in>b", SLUG));
  test.each([
    ["a keyword in brackets", "nodes['in'].output.n > 1.5 && nodes['in'].output.x != null", []],
    ["an optional input can be asked for", "has(inputs.slug)", []],
    ["an integer and a number add up", "nodes['in'].output.n + nodes['in'].output.x > 1", ["?number_type_varies +"]],
    ["history needs no guard", "best.score > 0.5", []],
  ])("%s", (_rule, condition, expected) => expect(checking(condition)).toEqual(expected));

  test("the host may change the cost limit", () => {
    const text = document([branch("b", "generation + 1 + 2 + 3 > 0")]);
    expect(marks(text, { limits: { cost: 3 } })).toEqual(["condition_too_costly generation + 1 + 2 + 3 > 0"]);
  });
});

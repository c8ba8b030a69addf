// Definitions that try to take too much, when they are checked, queried or run.

import { load, SlotwiseError } from "slotwise";
import { loopText, processText } from "../../../bench/definitions.js";
import { chainedDefs, filled, joined, MIB, nested, times } from "./makers.js";

/** The one definition of a file. Its first error is thrown. */
function checked(content) {
  return firstOf({ "hostile.yaml": typeof content === "string" ? content : JSON.stringify(content) });
}

function firstOf(files) {
  const workspace = load(files);
  const fault = workspace.diagnostics.find(({ severity }) => severity === "error");
  if (fault) throw new SlotwiseError("compile", [fault]);
  return workspace.definitions[0];
}

const processOf = (tasks, more) => checked({ name: "p", tasks, ...more });
const chain = (count, make, more) =>
  processOf(
    times(count, (n) => ({ id: `t${n}`, switch: n < count - 1 ? "next" : "end", ...make(n) })),
    more,
  );
const forever = (task, more) =>
  processOf([{ id: "t", switch: [{ case: "1 > 2", goto: "end" }, { goto: "$t" }], ...task }], more);
const doubling = (count) =>
  chain(count, (n) => ({ output: n ? { l: `$: outputs.t${n - 1}`, r: `$: outputs.t${n - 1}` } : 1 }), {
    output: `$: outputs.t${count - 1}`,
  });
const keyed = (count, make) => Object.fromEntries(times(count, (n) => [`k${n}`, make(n)]));
const both = (ref) => ({ type: "object", properties: { l: ref, r: ref } });
const printed = (definition) => JSON.stringify([definition.summaries("type"), definition.schemas("type")]);

/** Files that each take their child's keys from the file that `next` numbers, if it gives one. */
function linked(count, next) {
  const file = (n) => {
    const action = next(n) < count ? `, action: {type: child, <<: "$process: ./p${next(n)}.genroc.yaml"}` : "";
    return [`p${n}.genroc.yaml`, `name: p${n}\ntasks: [{id: a, switch: end${action}}]\noutput: 1`];
  };
  return firstOf(Object.fromEntries(times(count, file)));
}

const loopOf = (nodes, more) => checked({ meta: { name: "l" }, graph: { nodes }, ...more });
const agent = (id, prompt) => ({ id, class: "action", kind: "run-agent", params: { agent: "a", prompt } });
const tool = (id, more) => ({ id, class: "action", kind: "ext__acme__do", ...more });
const shellCheck = (check) =>
  loopOf([{ id: "g", class: "control", kind: "gate", criteria: [{ id: "c", type: "command", check }] }]);
const effects = (count, text) =>
  loopOf([tool("a")], { contract: { on_failed: Array(count).fill({ emit: { kind: "k", payload: { text } } }) } });
const failure = (cause) => ({ effect: { failure: { cause } } });
const BUSY = "{{ range 7000000 }}{{ end }}";

/** Name, the limit or code that refuses it or "passes", and the calls. */
const ROWS = [
  ["a file of 100 MiB", "fileLength", () => checked("#".repeat(100 * MIB))],
  ["a million brackets in YAML", "sourceDepth", () => checked("[".repeat(MIB))],
  ["500,000 nested dashes", "sourceDepth", () => checked("- ".repeat(500_000))],
  ["1,500 levels of indentation", "sourceDepth", () => checked(joined(1500, (n) => `${" ".repeat(n)}a:`, "\n"))],
  [
    "aliases that double",
    "fileLength",
    () => checked(`a0: &a0 [1]\n${joined(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`, "\n")}`),
  ],
  ["many aliases of a long text", "fileLength", () => checked(`- &a ${"x".repeat(MIB)}\n${"- *a\n".repeat(99_000)}`)],
  [
    "aliases that nest",
    "sourceDepth",
    () => checked(`- &a0 1\n${joined(20, (n) => `- &a${n + 1} ${nested(200, "[", `*a${n}`, "]")}`, "\n")}`),
  ],
  ["150,000 documents", "missing_field|fileLength", () => checked("---\nname: a\n".repeat(150_000))],
  [
    "30,000 small processes",
    "passes|fileLength",
    () => checked(joined(30_000, (n) => `{name: p${n}, tasks: [{id: a, switch: end}]}`, "\n---\n")),
  ],
  ["90,000 unknown keys", "unknown_key", () => chain(1, () => keyed(90_000, () => 1))],
  [
    "50,000 unknown directives",
    "unknown_directive",
    () => chain(1, () => ({ output: times(50_000, (n) => `$imprt${n}: ./a.ts`) })),
  ],
  ["a chain of 5,000 $process files", "passes", () => linked(5000, (n) => n + 1)],
  ["a ring of 5,000 $process files", "directive_cycle", () => linked(5000, (n) => (n + 1) % 5000)],

  ["a process of 4,000 tasks", "passes", () => checked(processText(4000))],
  ["a chain of 15,000 outputs", "passes|steps", () => chain(15_000, (n) => ({ output: n && `$: outputs.t${n - 1}` }))],
  [
    "5,000 tasks that each read all outputs",
    "passes|steps",
    () => chain(5000, () => ({ action: { type: "external", input: "$: outputs" }, output: 1 })),
  ],
  [
    "outputs that each hold all before",
    "passes|steps|dataDepth",
    () => printed(chain(2000, () => ({ output: "$: outputs" }))),
  ],
  [
    "outputs that each nest the one before",
    "passes|steps|dataDepth",
    () => printed(chain(10_000, (n) => ({ output: n && `$: [outputs.t${n - 1}]` }))),
  ],
  [
    "a ring of 3,000 outputs, read backwards",
    "passes|steps",
    () =>
      chain(3000, (n) => ({
        output: `$: outputs.t${(n + 1) % 3000} ?? {k${n}: 1}`,
        switch: [{ case: "1 > 2", goto: "$t0" }, { goto: n < 2999 ? "next" : "end" }],
      })),
  ],
  [
    "150 tasks that each go to every other",
    "passes|steps",
    () =>
      chain(150, () => ({
        output: 1,
        switch: [...times(150, (n) => ({ case: `outputs.t${n} == null`, goto: `$t${n}` })), { goto: "end" }],
      })),
  ],
  [
    "5,000 endings and a wide output",
    "passes|steps",
    () =>
      chain(
        5000,
        (n) => ({ output: 1, switch: [{ case: "1 > 2", goto: "end" }, { goto: n < 4999 ? "next" : "end" }] }),
        {
          output: keyed(5000, (n) => `$: outputs.t${n}`),
        },
      ),
  ],
  [
    "20,000 slips among 10,000 tasks",
    "unknown_reference|steps",
    () => chain(10_000, (n) => ({ output: [`$: outputs.tx${n}`, `$: outputs.ty${n}`] })),
  ],
  ["20,000 routes to nowhere", "invalid_route|steps", () => chain(20_000, (n) => ({ switch: `$tx${n}` }))],
  [
    "two slots of 1 MiB",
    "passes",
    () => chain(2, () => ({ output: filled("1+1,", "$: [", "]").replace(/(1\+1,){99}/, "") })),
  ],
  ["task outputs that double, printed", "passes", () => printed(doubling(40))],
  ["task outputs that double, run", "steps|outputLength", () => doubling(40).start({}).output],
  [
    "definitions that double, fitted and printed",
    "passes",
    () => {
      const { $defs, ...schema } = chainedDefs(40, { type: "string" }, both);
      printed(chain(1, () => ({ output: "$: input", output_schema: schema }), { $defs, input_schema: schema }));
    },
  ],
  ["a process that loops for ever", "steps", () => forever({}).start({})],
  ["a process that counts for ever", "steps", () => forever({ output: "$: (self.previous ?? 0) + 1" }).start({})],
  ["a process that nests for ever", "steps", () => forever({ output: { inner: "$: self.previous" } }).start({})],
  [
    "a process that keeps a long text on each turn",
    "steps",
    () =>
      forever(
        { output: { inner: "$: self.previous", text: "注${input}", same: '$: input + "x" == input + "y"' } },
        { input_schema: { type: "string" } },
      ).start("x".repeat(MIB)),
  ],
  [
    "a process that conforms a large input on each turn",
    "steps",
    () =>
      forever(
        { output: "$: input", output_schema: { type: "array", items: { type: "integer" } } },
        { input_schema: { type: "array", items: { type: "integer" } } },
      ).start(Array(1e6).fill(1)),
  ],
  [
    "a pattern for error codes that could backtrack",
    "passes",
    () =>
      chain(1, () => ({
        action: { type: "external" },
        on_error: [{ code: [`${"%a".repeat(5000)}b`], goto: "end" }],
      }))
        .start({})
        .reject({ code: "a".repeat(100_000), message: "no" }),
  ],

  ["a Loop of 6,000 nodes", "passes", () => checked(loopText(6000))],
  ["two prompts of 1 MiB", "passes", () => loopOf(times(2, (n) => agent(`n${n}`, "{{.generation}}".repeat(69_000))))],
  [
    "a shell command of 25,000 actions",
    "passes",
    () => shellCheck("echo 'a' {{ shellQuote .generation }}; ".repeat(25_000)),
  ],
  [
    "a shell command whose arms spell any word",
    "unsafe_command_interpolation",
    () => shellCheck(`${"{{ if 1 }}e{{ else }}v{{ end }}".repeat(30_000)} {{ shellQuote .generation }}`),
  ],
  [
    "a shell command that hands a value up through 50,000 variables",
    "unsafe_command_interpolation",
    () => shellCheck(`${times(50_000, (n) => `v${n}=$v${n + 1};`).join("")}v50000={{ shellQuote .generation }}`),
  ],
  [
    "a shell command of 20,000 quoted scripts",
    "passes",
    () => shellCheck(`x={{ shellQuote .generation }}; ${`sh -c 'eval "echo \`:\`"; echo "$x"'; `.repeat(20_000)}`),
  ],
  [
    "5,000 nodes that each print all nodes",
    "unknown_reference",
    () => loopOf(times(5000, (n) => agent(`n${n}`, "{{ json .nodes }}"))),
  ],
  [
    "15,000 conditions with slow patterns",
    "steps",
    () =>
      loopOf(
        times(15_000, (n) => ({
          id: `n${n}`,
          class: "control",
          kind: "branch",
          condition: `"".matches("\\\\pL{900}${n}")`,
        })),
      ),
  ],
  [
    "1,000 busy slots in one node",
    "steps",
    () => loopOf([tool("a", { params: keyed(1000, () => BUSY) })]).materializeNode("a", {}),
  ],
  ["1,000 busy effects", "passes|steps", () => effects(1000, BUSY).renderEffects("contract.on_failed", failure(""))],
  ...[
    ["letters", "a"],
    ["bearers", "Bearer "],
    ["URLs", "a://b:"],
    ["keys", "token:"],
    ["tags", "<token>a"],
  ].map(([what, unit]) => [
    `30 MiB of ${what}, redacted`,
    "passes|steps",
    () =>
      effects(1, "{{ .effect.failure.cause }}").renderEffects(
        "contract.on_failed",
        failure(unit.repeat((30 * MIB) / unit.length)),
        { secrets: ["a", `${"a".repeat(5000)}b`] },
      ),
  ]),
  [
    "a million lanes, filtered",
    "passes|steps",
    () =>
      loopOf([
        tool("a", { produces: { ids: ["integer"] } }),
        {
          id: "each",
          class: "control",
          kind: "fan-out",
          collection: "{{ .nodes.a.output.ids }}",
          filter: "item > 0",
          max_fan_out: 9,
        },
      ]).lanes("each", { nodes: { a: { output: { ids: Array(1e6).fill(1) } } } }),
  ],
];

export const inputs = ROWS.map(([name, outcome, run]) => ({ name, outcome, run: (timed) => timed(run) }));

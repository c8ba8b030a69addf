import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { failureOf } from "../support/cases.ts";

const PROJECT = `resolvers:
  - { name: import, phase: typed, ext: [.ts], command: [node, bundle.mjs] }
  - { name: text, phase: typed, command: [cat] }
  - { name: any, phase: structural, command: [node, any.mjs] }
`;
const PRICE = `name: price
$defs: { sku: { type: string } }
input_schema: { properties: { sku: { $ref: "#/$defs/sku" }, count: { type: integer, default: 1 } }, required: [sku] }
tasks:
  - id: look
    switch:
      - { case: input.count > 9, raise: { code: too_many, message: m, data: { limit: 9 } } }
      - { case: input.count < 1, raise: { code: none, message: m } }
      - goto: end
output: { total: "$: input.count * 5" }
`;
const CALL = 'type: child, <<: "$process: ./price.genroc.yaml"';
const shop = (task, root = "") => `name: shop\ntasks: [{ id: a, switch: end, ${task} }]\n${root}`;
const loadShop = (text, others = {}) =>
  load({ "shop.genroc.yaml": text, "price.genroc.yaml": PRICE, ".genroc": PROJECT, ...others });
const codes = (text, others?) => loadShop(text, others).diagnostics.map(({ code }) => code);
const places = (files) => load(files).diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);
const caller = (name, ...paths) =>
  `name: ${name}\ntasks:\n${paths.map((path, at) => `  - { id: t${at}, switch: ${at + 1 < paths.length ? "next" : "end"}, action: { type: child, <<: "$process: ${path}" } }\n`).join("")}`;

describe("how a directive is written", () => {
  test.each([
    ['output: "$text:"'],
    ["output: \"  $text: 'a b'  c \""],
    ['output: "$import: pkg/a.TS"'],
    ['output: "$text: ./absent.txt"'],
    ['output: "$nope: a\\nb"'],
    ["output: { $gt: 5 }"],
    ['output: { "$nope: a": 1 }'],
    ['output: "$text: \'a"', "invalid_definition"],
    ["output: '$text: \"a\"'", "invalid_definition"],
    ["output: '$text: a\\b'", "invalid_definition"],
    ['output: "$import:"', "invalid_definition"],
    ['output: "$import: ../absent.ts"', "missing_file"],
    ['x-mine: "$nope: a"', "unknown_directive"],
    ['output_schema: { description: "$nope: a" }', "unknown_directive"],
    ["output: [$text: a]", "unquoted_slot"],
    ["output: { code: $nope: a }", "unquoted_slot"],
  ])("%s", (task, code?) => expect(codes(shop(task))).toEqual(code ? [code] : []));

  test("the help names the nearest resolver and the escape", () => {
    expect(loadShop(shop('output: "$imprt: a"')).diagnostics[0].help).toMatch(/did you mean "import".*\$\$imprt:/);
  });

  test("an escaped one loses a $, in a slot or not, and a typed one is its own text", () => {
    const root = `input_schema: { properties: { d: { type: string, default: "$$a: b" } } }
output: ["$$a: \${1}", "$: input.d", "$text: \${x} $$"]`;
    expect(loadShop(shop("", root)).process("shop").start({}).output).toEqual(["$a: 1", "$a: b", "$text: ${x} $$"]);
  });

  test("a Loop has none", () => {
    const text = "kind: Loop\nmeta: { name: a, description: '$nope: a' }";
    expect(
      load({ text })
        .loop("a")
        .diagnostics.map(({ code }) => code),
    ).not.toContain("unknown_directive");
  });
});

describe("$process", () => {
  test.each([
    [`action: { ${CALL} }`, "type_mismatch"],
    [`action: { ${CALL}, input: { sku: a }, raises: { none: null } }`],
    [
      `action: { ${CALL}, input: { sku: 1 }, input_schema: { properties: { sku: { type: integer } } } }`,
      "child_mismatch",
    ],
    [`action: { ${CALL}, input: { sku: a } }, on_error: [{ code: [nope], goto: end }]`, "unraisable_code"],
    [
      `action: { ${CALL}, input: { sku: a } }, on_error: [{ code: [none], case: error.data == 1 }]`,
      "unresolvable_path",
    ],
    [`action: { ${CALL}, <<: "$any: b", input: { sku: a } }`, "invalid_definition"],
    [`action: { ${CALL.replace("<<", '"<<"')}, input: { sku: a } }`],
    [`x-call: &call { ${CALL} }, action: { <<: *call, input: { sku: a } }, output: "$: self.result.total"`],
    [
      `x-own: &own { result_schema: {} }, action: { ${CALL}, <<: *own, input: { sku: a } }, output: "$: self.result.total"`,
      "unresolvable_path",
    ],
    ['action: { type: child_map, children: { k: "$process: ./price.genroc.yaml" } }', "type_mismatch"],
    ['x-kept: "$process: ./price.genroc.yaml"'],
    ['x-kept: "$process: ./absent.genroc.yaml"', "missing_file"],
    ['action: "$process: ./price.genroc.yaml", output: "$: self.result.a"', "invalid_definition"],
    ['output: { x-a: "$process: ./price.genroc.yaml" }', "invalid_definition"],
    ['<<: "$process: ./price.genroc.yaml"', "invalid_definition"],
    ['action: { type: child, <<: "$process: ./price.genroc.yaml b" }', "invalid_definition"],
    ['action: { type: chlid, <<: "$process: ./price.genroc.yaml" }', "invalid_definition"],
  ])("%s", (task, code?) => expect(codes(shop(task))).toEqual(code ? [code] : []));

  test("a run conforms the input, the result and a fault's data to what was filled", () => {
    const rule = '{ code: [too_many], raise: { code: no, message: "${error.data.limit}" } }';
    const task = `action: { ${CALL}, input: { sku: a } }, on_error: [${rule}], output: "$: self.result"`;
    const process = loadShop(shop(task, 'output: "$: outputs.a"')).process("shop");
    const [good, bad, raised] = [process.start(), process.start(), process.start()];
    expect(good.pending.action).toEqual({ type: "child", name: "price", input: { sku: "a", count: 1 } });
    good.resolve({ result: { total: 5, more: 1 } });
    bad.resolve({ result: { total: "5" } });
    raised.reject({ code: "too_many", message: "m", data: { limit: 9 } });
    expect([good.output, bad.fault.code, raised.fault.message]).toEqual([{ total: 5 }, "result.invalid", "9"]);
  });

  test("a child's own directives resolve first, whatever the order of the files", () => {
    const passesOn = (name, child) =>
      shop(
        `action: { type: child, <<: "$process: ./${child}.genroc.yaml" }, output: "$: self.result"`,
        'output: "$: outputs.a"',
      ).replace("shop", name);
    const files = {
      "a.genroc.yaml": passesOn("a", "b"),
      "b.genroc.yaml": passesOn("b", "c"),
      "c.genroc.yaml": shop("", "output: 1"),
    };
    expect(load(files).process("a").typeAt("output")).toEqual({ type: "integer" });
  });

  test("a cycle is reported once, in the file that sorts first", () => {
    const files = {
      "c.genroc.yaml": caller("c", "./b.genroc.yaml"),
      "d.genroc.yaml": caller("d", "./c.genroc.yaml"),
      "b.genroc.yaml": caller("b", "./e.genroc.yaml", "./d.genroc.yaml"),
      "a.genroc.yaml": caller("a", "./b.genroc.yaml"),
      "e.genroc.yaml": shop(""),
    };
    expect(places(files)).toEqual(["b.genroc.yaml:4 directive_cycle"]);
    expect(load(files).diagnostics[0].message).toMatch(
      /b.genroc.yaml → d.genroc.yaml → c.genroc.yaml → b.genroc.yaml$/,
    );
  });

  test.each([
    ["broken YAML", "name: k\ntasks:\n\t- a", "k.genroc.yaml:3 invalid_definition"],
    ["nothing", "", "a.genroc.yaml:3 invalid_definition"],
    ["no definition", "password: hunter2", "a.genroc.yaml:3 invalid_definition"],
  ])("a file that holds %s is one fault", (_what, content, place) => {
    expect(places({ "a.genroc.yaml": caller("a", "k.genroc.yaml"), "k.genroc.yaml": content })).toEqual([place]);
  });
});

describe("a typed directive", () => {
  test.each([
    ['action: { type: delay, for: "$text: a", tz: "$text: b" }'],
    ['action: { type: fetch, url: "$text: a", method: "$text: b", accepted_status: ["$text: c"] }'],
    ['action: { type: fetch, url: a }, on_error: [{ code: ["$text: a"], goto: "$text: b" }]'],
    ['output: "$text: a", output_schema: { type: string, enum: [x], minLength: 99 }'],
    ['output: {}, output_schema: { properties: { a: { type: string, enum: [x], default: "$text: a" } } }'],
    ['output: "$text: a", output_schema: { type: integer }', "type_mismatch"],
    ['output: 1, output_schema: "$text: a"', "invalid_schema"],
    ['only_once: "$text: a"', "invalid_definition"],
    ['action: { type: fetch, url: a, headers: "$text: a" }', "type_mismatch"],
    ['action: { type: fetch, url: a }, on_error: [{ retry: { retries: "$text: a" } }]', "invalid_definition"],
    ['action: { type: fetch, <<: "$text: a" }', "invalid_definition"],
  ])("%s", (task, code?) => expect(codes(shop(task))).toEqual(code ? [code] : []));
});

describe("a structural directive", () => {
  const INPUT = "input_schema: { properties: { n: { type: integer }, ";

  test.each([
    ["a value", shop('output: { a: "$any: x", b: 1 }', 'output: "$: outputs.a.a.z + outputs.a.b"')],
    ["an action", shop('action: "$any: x", timeout: 1s, output: "$: self.result.a + self.status"')],
    [
      "a task",
      'name: shop\ntasks: [{ id: a, switch: $b }, "$any: x", { id: c, switch: end }]\noutput: "$: outputs.b.z"',
    ],
    ["all the tasks", 'name: shop\ntasks: "$any: x"'],
    ["the keys of a process", '<<: "$any: x"\noutput: "$: input.a + config.b"'],
    [
      "the keys of a task",
      'name: shop\ntasks: [{ id: a, <<: "$any: x" }, { id: b, switch: end, output: "$: outputs.a.z" }]',
    ],
    ["a route", 'name: shop\ntasks: [{ id: a, switch: "$any: x" }, { id: b, switch: end }]'],
    ["a condition", `name: shop\ntasks: [{ id: a, switch: [{ case: "$any: x", goto: end }, { goto: end }] }]`],
    [
      "the codes of a worker",
      shop('action: { type: external, raises: "$any: x" }, on_error: [{ code: [z], case: error.data.ok }]'),
    ],
    ["a property's schema", shop('output: "$: input.p.q.r"', `${INPUT}p: "$any: x" } }`)],
    ["more properties", shop('output: "$: input.p.q"', `${INPUT}<<: "$any: x" }, required: [p] }`)],
    ["the definitions", shop('output: "$: input.p.q"', `$defs: "$any: x"\n${INPUT}p: { $ref: "#/$defs/p" } } }`)],
    ["the config", shop('output: "$: config.a + 1"', 'config_schema: "$any: x"')],
    ["the keys of a shape", shop('output: { <<: "$any: x" }, output_schema: { properties: { a: {} }, required: [a] }')],
  ])("for %s passes every check, and stops a run", (_what, text) => {
    const { diagnostics, definitions } = loadShop(text);
    expect(diagnostics).toEqual([]);
    expect(failureOf(() => definitions[0].start({})).code).toBe("unresolved_directive");
  });

  test.each([
    [shop('output: "$: input.n.q"', `${INPUT}p: "$any: x" } }`), "unresolvable_path"],
    [shop('output: "$: input.n.q"', `${INPUT}<<: "$any: x" } }`), "unresolvable_path"],
    [shop("", 'input_schema: { <<: "$any: x", format: a }'), "invalid_schema"],
    [shop('action: { <<: "$any: x", body: "$: nope" }'), "unknown_reference"],
    [shop('action: { <<: "$any: x", type: fetch, bdy: 1 }'), "unknown_key"],
  ])("the rest of %j is still checked", (text, code) => expect(codes(text)).toEqual([code]));

  test("at the root, it does not hide that the check ran out of steps", () => {
    const files = { a: shop('output: "$: 1 + 1"', '<<: "$any: x"'), ".genroc": PROJECT };
    expect(load(files, { limits: { steps: 1 } }).diagnostics).toMatchObject([{ code: "limit_exceeded" }]);
  });

  test("only a slot that holds one cannot be compiled", () => {
    const process = loadShop(shop('output: { a: "$any: x", b: "$: 1 + 1" }')).process("shop");
    expect(process.compile("tasks.a.output.b").evaluate({})).toBe(2);
    expect(failureOf(() => process.compile("tasks.a.output")).code).toBe("unresolved_directive");
  });
});

describe("the project file", () => {
  const uses = shop('output: "$embed: ./a.ts"');
  const embed = "{ name: embed, phase: typed, command: [a] }";

  test.each([
    ["above a path that starts with ..", { "../.genroc": `resolvers: [${embed}]`, "p/a.yaml": uses }, []],
    ["at the root of absolute paths", { "/.genroc": `resolvers: [${embed}]`, "/p/a.yaml": uses }, []],
    ["with ./ in its name", { "./.genroc": `resolvers: [${embed}]`, "a.yaml": uses }, []],
    [
      "that is empty assumes no import",
      { ".genroc": "", "a.yaml": shop('output: "$import: a"') },
      ["a.yaml:2 unknown_directive"],
    ],
    [
      "beats the older name",
      { ".genroc": "", "genroc.yaml": `resolvers: [${embed}]`, "a.yaml": uses },
      ["a.yaml:2 unknown_directive"],
    ],
    ["is no genroc.yaml with tasks", { "genroc.yaml": uses }, ["genroc.yaml:2 unknown_directive"]],
    ["with broken YAML", { ".genroc": "resolvers: [", "a.yaml": uses }, [".genroc:1 invalid_definition"]],
    [
      "with no command",
      { ".genroc": "resolvers:\n  - { name: a, phase: code }", "a.yaml": uses },
      [".genroc:2 invalid_definition"],
    ],
    ["that is a list", { ".genroc": "- a", "a.yaml": uses }, [".genroc:1 invalid_definition"]],
    [
      "can replace $process",
      {
        ".genroc": "resolvers: [{ name: process, phase: structural, command: [a] }]",
        "a.yaml": caller("a", "absent.genroc.yaml"),
      },
      [],
    ],
  ])("%s", (_rule, files, expected) => expect(places(files)).toEqual(expected));

  test("a file that only a resolver's directive names may hold anything", () => {
    const files = {
      "a.yaml": shop('output: "$import: ./a.ts b.bin"'),
      "a.ts": "a: b: c",
      "b.bin": new Uint8Array([255]),
    };
    expect(places(files)).toEqual([]);
  });
});

import { describe, expect, test } from "vitest";
import { nodeAt } from "../../src/document/convert.ts";
import { read } from "./support.ts";

describe("values", () => {
  test.each([
    ["a large integer keeps every digit", "a: 9007199254740993", '{"a":9007199254740993}'],
    ["a JSON number keeps its spelling", "[1.50, 1e3, -0, 1E+2, 1e400]", "[1.50,1e3,-0,1E+2,1e400]"],
    ["other numbers become decimal", "[0x1F, 0o17, .5, 1., -.5e1]", "[31,15,0.5,1,-0.5e1]"],
    ["a hexadecimal of 64 bits is exact", "0xFFFFFFFFFFFFFFFF", "18446744073709551615"],
    ["a huge exponent is not expanded", "1.0e999999999", "1.0e999999999"],
    [
      "YAML 1.1 words stay strings",
      "[NO, yes, on, 2024-01-02, 1_000, 12:30]",
      '["NO","yes","on","2024-01-02","1_000","12:30"]',
    ],
    ["a 1.1 directive changes nothing", "%YAML 1.1\n---\n[yes, 17]", '["yes",17]'],
    ["null and booleans", "{a: , b: ~, c: True, d}", '{"a":null,"b":null,"c":true,"d":null}'],
    ["core tags apply", "[!!str 12, !!int '7', !!str true]", '["12",7,"true"]'],
    [
      "a key that is no string is its text",
      "{200: a, 1.50: b, true: c, 7: d}",
      '{"200":"a","1.50":"b","true":"c","7":"d"}',
    ],
    ["__proto__ is a plain key", "{__proto__: {a: 1}, constructor: 2}", '{"__proto__":{"a":1},"constructor":2}'],
    ["a pair in a flow list is a mapping", "[a: 1]", '[{"a":1}]'],
    ["an alias repeats its node", "a: &x [1]\nb: *x", '{"a":[1],"b":[1]}'],
    ["an alias means the latest anchor", "[&x 1, *x, &x [&x 2], *x]", "[1,1,[2],2]"],
    [
      "a written key beats a merged one",
      "- &m {a: 1, b: 2}\n- {a: 0, <<: *m}\n- {<<: *m, b: 0}",
      '[{"a":1,"b":2},{"a":0,"b":2},{"a":1,"b":0}]',
    ],
    ["an earlier merge beats a later one", "<<: [{a: 1}, {a: 2, b: 3}]", '{"a":1,"b":3}'],
    ["a quoted << is a key", '"<<": 1', '{"<<":1}'],
    ["JSON indented with tabs", '{\n\t"a": [\n\t\t"\\/\\u00e9"\n\t]\n}', '{"a":["/é"]}'],
    ["a lone surrogate escape survives", '"\\ud800"', '"\\ud800"'],
  ])("%s", (_rule, yaml, json) => expect(read(yaml)).toMatchObject({ json: [json], faults: [] }));

  test("empty documents are dropped, and the others kept in order", () => {
    expect(read("---\n# none\n---\na: 1\n...\n---\nb: 2\n---\n").json).toEqual(['{"a":1}', '{"b":2}']);
  });

  test("files that were joined lose their byte-order marks", () => {
    expect(read("\ufeffa: 1\r\n---\r\n\ufeffb: 2\n\ufeff---\nc: 3").json).toEqual(['{"a":1}', '{"b":2}', '{"c":3}']);
  });

  test("on request the last of two equal keys wins, as in JSON", () => {
    expect(read('{"a":1,"\\u0061":2}', { lastKeyWins: true })).toMatchObject({ json: ['{"a":2}'], faults: [] });
  });
});

describe("files as people save them", () => {
  const clean = 'a: "one\n  two"\nb: |\n  three\n  é four\nc: >-\n  five\n  six\n';
  const reading = (text) => {
    const { file, roots, json, faults } = read(text);
    return { json, faults, place: file.position(nodeAt(roots[0], ["b"]).locate({ start: 8, end: 12 })) };
  };

  test.each([
    ["as they are", clean],
    ["with a byte-order mark", `\ufeff${clean}`],
    ["with CRLF", clean.replaceAll("\n", "\r\n")],
    ["with CR", clean.replaceAll("\n", "\r")],
    ["with no final newline", clean.trimEnd()],
    ["with a trailing ---", `${clean}---\n`],
    ["with comments", `${clean.replace("|", "| # why")}# the end`],
  ])("%s", (_how, text) => {
    expect(reading(text)).toEqual({
      json: ['{"a":"one two","b":"three\\né four\\n","c":"five six"}'],
      faults: [],
      place: { line: 5, column: 5, endLine: 5, endColumn: 9 },
    });
  });
});

describe("what is not JSON, or not YAML", () => {
  test.each([
    ["infinity", "a: -.inf", 1, "-.inf", 'write "-.inf"'],
    ["not a number", "a: .nan", 1, ".nan", 'write ".nan"'],
    ["an alias that holds itself", "a: &x\n  b: *x", 2, "*x", 'write "*x"'],
    ["an unknown alias", "a: &base 1\nb: *bsae", 2, "*bsae", 'did you mean "base"'],
    ["an unknown alias in a merge", "<<: *gone", 1, "*gone", 'write "*gone"'],
    ["an alias into another document", "&x a\n---\n*x ", 3, "*x", 'write "*x"'],
    ["a repeated key", "a: 1\n'a': 2", 2, "'a'", "rename"],
    ["a number and its text are one key", "200: a\n'200': b", 2, "'200'", "rename"],
    ["a list as a key", "[a]: 1", 1, "[a]", "quotes"],
    ["a merge of a scalar", "<<: 1", 1, "<<", "alias"],
    ["a tag of another type", "a: !!binary aGk=", 1, "!!binary", "remove it"],
    ["a colon in a plain value", "a: 1\nb: c: d\ne: f", 2, "c", "in quotes"],
    ["a tab as indentation", "a:\n\tb: 1", 2, "\t", "spaces"],
    ["a bad escape", 'a: "\\d \\d"', 1, "\\", "single quotes"],
    ["a no-break space after a key", "a: 1\nb:\u00a02\nc: 3", 2, "b:\u00a0", "ordinary space"],
    ["one that would still parse", 'a:\u00a0"$: 1"', 1, "a:\u00a0", "ordinary space"],
    ["no-break spaces as indentation", "a:\n\u00a0\u00a0b: 2", 2, "\u00a0\u00a0b:", "ordinary space"],
    ["a Markdown fence", "```yaml\na: 1\n```", 1, "```", "remove it"],
    ["a NUL", "a: 1\nb: \0", 2, "\0", "UTF-16"],
    ["a stray bracket", "a: 1\n]", 2, "]", "bracket"],
  ])("%s", (_rule, yaml, line, marks, help) => {
    expect(read(yaml).faults).toMatchObject([
      { code: "invalid_definition", line, marks, help: expect.stringContaining(help) },
    ]);
  });

  test("a broken document leaves its neighbours whole", () => {
    const { json, faults } = read("a: 1\n---\nb:\n\tc: 1\n---\nc: 3");
    expect(json).toEqual(['{"a":1}', '{"c":3}']);
    expect(faults).toHaveLength(1);
  });
});

describe("limits", () => {
  const nested = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
  const doubling = (leaf) =>
    [`- &a0 ${leaf}`, ...Array.from({ length: 40 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]`)].join("\n");

  test.each([
    ["250 levels of brackets", nested(250, "1"), {}],
    ["250 levels of dashes", `${"- ".repeat(250)}1`, {}],
    ["a file of exactly the length", "a: 123", { fileLength: 6 }],
  ])("%s pass", (_what, yaml, limits) => expect(read(yaml, { limits }).faults).toEqual([]));

  test.each([
    ["251 levels", nested(251), "sourceDepth", {}],
    ["20,000 levels of brackets", "[".repeat(20_000), "sourceDepth", {}],
    ["20,000 levels of dashes", "- ".repeat(20_000), "sourceDepth", {}],
    ["depth reached through an alias", `- &a ${nested(200)}\n- ${nested(200, "*a ")}`, "sourceDepth", {}],
    ["a depth that the parser could not survive", nested(5000), "sourceDepth", { sourceDepth: 10_000 }],
    ["a long file", "a: 1234", "fileLength", { fileLength: 6 }],
    ["aliases that double the nodes", doubling("1"), "fileLength", {}],
    ["aliases that double the text", doubling("x".repeat(100_000)), "fileLength", {}],
  ])("%s: refused", (_what, yaml, limit, limits) => {
    expect(read(yaml, { limits })).toMatchObject({
      json: [],
      faults: [{ code: "limit_exceeded", message: expect.stringContaining(`limits.${limit}`) }],
    });
  });
});

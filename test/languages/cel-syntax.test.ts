import { describe, expect, test } from "vitest";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { parseCel } from "../../src/languages/cel/parse.ts";
import { conjunctsOf, pathOf, rootsOf } from "../../src/languages/cel/queries.ts";
import { DEFAULT_LIMITS, maxTreeHeight } from "../../src/source/limits.ts";
import { failureOf } from "../support/cases.ts";
import { cel, underlined } from "../support/cel.ts";

const height = maxTreeHeight(DEFAULT_LIMITS);

describe("corners of the grammar", () => {
  const context = {
    a: { in: 1, true: 2, null: 3, import: 4, map: 5, "x-y": 6 },
    prototype: 7,
    true_count: 8,
    "@timestamp": 9,
    package: { name: "p" },
    type: "t",
  };
  test.each([
    ["any word is a field after a dot", "[a.in, a.true, a.null, a.import, a.map, a. in]", [1, 2, 3, 4, 5, 1]],
    ["a field may be in backticks", "a.`x-y`", 6],
    ["a root may be in backticks", "[`@timestamp`, `package`.name, `type`]", [9, "p", "t"]],
    ["a root may look like a keyword or a JavaScript name", "[prototype, true_count]", [7, 8]],
    ["== binds as tightly as <", "1 == 1 < true", false],
    ["== binds as tightly as in", "1 == 1 in [true]", true],
    ["a double may start with its point", "[.5, 1.0-.5, -.5e1]", [0.5, 0.5, -5]],
    ["leading zeros are decimal", "[010, 0x010, 00, 0x0]", [10, 16, 0, 0]],
    ["a raw string may end in a backslash", String.raw`r'\' + R"""\"""`, "\\\\"],
    ["bytes may be raw", String.raw`br'\n' == b'\\n' && rb'é' == b'\xc3\xa9'`, true],
    ["bytes hold the UTF-8 of their text", String.raw`b'😀\377' == b'\xf0\x9f\x98\x80\xff'`, true],
    ["a comment may hold anything", "1 + // it's {{ (\n 2 // end", 3],
    ["a string may hold what looks like code", "'a.in == // {{ x }}'", "a.in == // {{ x }}"],
    ["a list or map may end in a comma", "[{'a': 1,},]", [{ a: 1 }]],
    ["brackets group, also inside a call", "size((([1]) + ([2]))) * ((2) + 1)", 6],
    ["a literal list may be long", `size([${"1,".repeat(5000)}])`, 5000],
  ])("%s", (_rule, source, result) => expect(cel(source).evaluate(context)).toEqual(result));
});

test.each([
  ["a template", "{{ .a.b }} == 'x'", "{{", /cannot hold a \{\{ \}\} template/],
  ["a leading dot", ".inputs.a", ".", /no leading dot/],
  ["a single =", "a = 1", "=", /compare with ==/],
  ["a triple =", "a === 1", "=", /compare with ==/],
  ["a word for &&", "a and b", "and", /write &&/],
  ["a word for !", "not a", "a", /negate with !/],
  ["a stray character", "x == 5 @#$", "@", /unexpected "@"/],
  ["a stray emoji", "x == 😀", "😀", /a value goes here/],
  ["a number after a dot", "a.0", "0", /a\[0\] for an element/],
  ["JavaScript's optional chain", "a?.b == 1", "?.", /a\.\?b\.orValue/],
  ["JavaScript's fallback", "a.b ?? 1", "??", /has\(a\.b\) \? a\.b/],
  ["an open backtick", "a.`b c", "`b c", /end it with a backtick/],
  ["a missing operand", "a &&", "&&", /ends too early/],
  ["an open bracket", "size([1, 2]", "(", /never closed/],
  ["an open string", "a == 'ship", "'ship", /never closed/],
  ["an open raw string", "a == r'", "r'", /never closed/],
  ["a bad escape", String.raw`a.matches('\d')`, String.raw`\d`, /raw string/],
  ["an int out of range", "9223372036854775808 > 0", "9223372036854775808", /outside the range/],
  ["a sign outside the brackets", "-(9223372036854775808)", "9223372036854775808", /outside the range/],
  ["a uint out of range", "18446744073709551616u", "18446744073709551616u", /outside the range/],
  ["a double out of range", "1e999", "1e999", /outside the range/],
  ["a reserved word", "loop.id", "loop", /reserved word/],
  ["a comma at the end of a call", "size(a,)", ",", /cannot end in a comma/],
  ["a misspelt function", "(a).startswith('x')", "startswith", /did you mean "startsWith"/],
  ["a function from another language", "len(a)", "len", /did you mean "size"/],
  ["an operator's inner name", "add(1, 2)", "add", /no function "add"/],
  ["a name from Object.prototype", "a.constructor()", "constructor", /no function "constructor"/],
  ["a method called as a function", "contains(a, 'x')", "contains", /write s.contains\(part\)/],
  ["a macro without its variable", "a.all(true)", "all", /write xs.all\(item, test\)/],
  ["a path as a macro's variable", "a.all(b.c, true)", "b.c", /names its variable/],
  ["has() of an index", "has(a['b'])", "a['b']", /'b' in a/],
  ["a pattern that is not RE2", "a.matches('(?=x)')", "'(?=x)'", /RE2/],
  ["nothing but a comment", "// later", "// later", /empty/],
])("%s is invalid_syntax", (_rule, source, token, words) => {
  const error = failureOf(() => cel(source));
  expect(error).toMatchObject({ phase: "compile", code: "invalid_syntax" });
  expect(error.diagnostics.map((diagnostic) => underlined(source, diagnostic))).toEqual([token]);
  expect(error.message).toMatch(words);
});

test.each([["'a\nb'"], ["b'a\nb' == b'c'"], ["r'a\r\nb'"]])("a line break ends the string in %j", (source) => {
  const [diagnostic] = failureOf(() => cel(source)).diagnostics;
  expect(diagnostic).toMatchObject({ message: "this string is never closed", line: 1, column: 1, endLine: 1 });
});

test("every unknown function is reported, on its own line and column", () => {
  const { diagnostics } = failureOf(() => cel("'😀'.first() &&\n  second(1)"));
  expect(diagnostics.map(({ line, column }) => [line, column])).toEqual([
    [1, 6],
    [2, 3],
  ]);
});

describe("limits on the source", () => {
  const nest = (open, close) => (count) => `${open.repeat(count)}a${close.repeat(count)}`;
  test.each([
    ["brackets", nest("(", ")"), 250],
    ["lists", nest("[", "]"), 250],
    ["calls", nest("dyn(", ")"), 250],
    ["macros", nest("[1].map(x, ", ")"), 250],
    ["prefix operators", nest("!", ""), 250],
    ["prefix operators around brackets", nest("!!!!(", ")"), 50],
    ["a chain of operators", nest("a && ", ""), height - 1],
    ["a chain of conditionals", nest("!a ? 1 : ", ""), height - 2],
    ["a chain of methods", (count) => `[1]${".map(x, x)".repeat(count)}`, height - 2],
  ])("%s", (_rule, write, most) => {
    expect(() => cel(write(most), { engine: "ts" }).evaluate({ a: true })).not.toThrow();
    for (const count of [most + 1, 20_000]) {
      expect(failureOf(() => cel(write(count))).message).toMatch(/limit_exceeded.*limits\.sourceDepth/s);
    }
  });

  test("tokens", () => {
    expect(failureOf(() => cel(`[${"a,".repeat(125_000)}]`)).message).toMatch(/tokens.*limits\.sourceLength/);
  });

  test("length", () => {
    expect(failureOf(() => cel("1 + 1", { limits: { sourceLength: 4 } })).message).toMatch(/limits\.sourceLength/);
  });
});

describe("queries", () => {
  const parse = (source) => parseCel(source, { tokenizer: portableTokenizer, limits: DEFAULT_LIMITS }).tree;

  test("a macro's variable hides a root only inside the macro", () => {
    expect([...rootsOf(parse("a.all(nodes, nodes.x) && has(b.c) && x.map(x, x) == []"))]).toEqual(["a", "b", "x"]);
  });

  test("conjuncts are found through brackets, and not below ||", () => {
    const paths = conjunctsOf(parse("a.b && (c['d'] && (e || f && g))")).map(pathOf);
    expect(paths).toEqual([["a", "b"], ["c", "d"], undefined]);
  });

  test("references follow macros and brackets", () => {
    const { references } = cel("a['b'].exists(x, x.price > limit)");
    expect(references).toEqual(expect.arrayContaining(["a.b[*].price", "limit"]));
  });
});

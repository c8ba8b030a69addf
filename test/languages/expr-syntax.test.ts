import { describe, expect, test } from "vitest";
import { portableTokenizer } from "../../bindings/tokenizer.ts";
import { parseExpr } from "../../src/languages/expr/parse.ts";
import { pathsRead } from "../../src/languages/expr/walk.ts";
import { DEFAULT_LIMITS } from "../../src/source/limits.ts";

const parse = (source, options) =>
  parseExpr(source, { tokenizer: portableTokenizer, limits: DEFAULT_LIMITS, ...options });
const underlined = (source, { span }) => source.slice(span.start, span.end);

describe("a syntax error underlines its token and says what would work", () => {
  test.each([
    ["$: a === 1", "===", "write `==`"],
    ["$: a and b", "and", "write `&&`"],
    ["$: not a", "not", "write `!`"],
    ["$: nil", "nil", "write `null`"],
    ["$: a?.b", "?.", "plain `.`"],
    ["$: a ?: b", "?:", "a ?? b"],
    ["$: xs.0", ".0", "`[0]`"],
    ["$: xs[0:1]", ":", "no slices"],
    ["$: s.trim()", "trim", "`trim(s)`"],
    ["$: mpa(xs, x => x)", "mpa", 'did you mean "map"'],
    ["$: x => x", "=>", "an argument of a function"],
    ["$: map(xs, (x, x) => x)", "x", "(x, i)"],
    ["$: a ?? 0 < 1", "<", "(a ?? b) < c"],
    ["$: 1 + a ?? 0", "??", "(a ?? b) + c"],
    ["$: !a ?? false", "!", "!(a ?? b)"],
    ["$: a ?? -(1)", "-", "a ?? (-b)"],
    ["$: {k: 1, 'k': 2}", "'k'", "rename"],
    ["$: 3px", "3px", "quotes"],
    ["$: 1e999999999", "1e999999999", "as a string"],
    [String.raw`$: "a\q"`, String.raw`\q`, "the escapes are"],
    [String.raw`$: "\U00110000"`, String.raw`\U00110000`, "the escapes are"],
    [String.raw`$: "\ud83d"`, String.raw`\ud83d`, "both halves"],
    ['${"open}', '"open}', 'end it with "'],
    ["a ${ {k: 1 }", "${", "end it with `}`"],
    ["a ${ } b", "${ }", "$${"],
    ["hi ${{ name }}!", "${{ name }}", "write `${ name }`"],
    ["$: .a", ".", "drop the dot"],
    ["$: ${a}", "${", "drop the `${`"],
  ])("%s", (source, token, help) => {
    const { faults } = parse(source);
    expect(faults).toMatchObject([{ code: "invalid_syntax", help: expect.stringContaining(help) }]);
    expect(underlined(source, faults[0])).toBe(token);
  });

  test("in each block", () => {
    const source = "${a b} ${ok} ${1 +}";
    expect(parse(source).faults.map((fault) => underlined(source, fault))).toEqual(["b", "}"]);
  });

  test("for round in a process file", () => {
    expect(parse("$: round(x, 2)", { setting: "process" }).faults[0].message).toContain("genroc has no round()");
    expect(parse("$: round", { setting: "process" }).faults).toEqual([]);
  });
});

describe("a literal", () => {
  test.each([
    ["0XfF", "255", "integer"],
    ["0b1_01", "5", "integer"],
    ["017", "17", "integer"],
    ["1.", "1", "number"],
    [".50", "0.5", "number"],
    ["1_0.e-8", "0.0000001", "number"],
    [String.raw`"\x41\101\u00e9\ud83d\uDE00\U0001F600\a"`, "AAé😀😀\x07", "string"],
    ["`a``\\n\n`", "a`\\n\n", "string"],
  ])("%s", (source, text, type) => {
    const { expr } = parse(source, { bare: true }).tree;
    expect([String(expr.value), expr.type]).toEqual([text, type]);
  });
});

test("a condition is an expression with or without its marker, and takes no block", () => {
  const kinds = ["a", " $: a", "${a}", ""].map((source) => parse(source, { bare: true }).tree.expr.kind);
  expect(kinds).toEqual(["name", "name", "missing", "missing"]);
});

test("the paths that a slot reads leave out lambda parameters", () => {
  const { tree } = parse('${map(a.b["c"], a => a.x + d[e.f].g)[0]}');
  expect(pathsRead(tree)).toEqual([["a", "b", "c"], ["d"], ["e", "f"]]);
});

describe("limits", () => {
  test.each([
    ["parentheses", (count) => `${"(".repeat(count)}1${")".repeat(count)}`, 250],
    ["lists", (count) => `${"[".repeat(count)}1${"]".repeat(count)}`, 250],
    ["unary operators", (count) => `${"!".repeat(count)}a`, 250],
    ["choices", (count) => `${"a ? b : ".repeat(count)}c`, 250],
    ["a flat sum", (count) => `a${" + a".repeat(count)}`, 499],
    ["a path", (count) => `a${".a".repeat(count)}`, 499],
  ])("bound %s", (_rule, write, most) => {
    const codes = [most, most + 1, 20_000].map((count) => parse(`$: ${write(count)}`).faults[0]?.code);
    expect(codes).toEqual([undefined, "limit_exceeded", "limit_exceeded"]);
  });

  test("bound the length of a slot", () => {
    expect(parse("abc", { limits: { ...DEFAULT_LIMITS, sourceLength: 2 } }).faults[0].message).toContain(
      "limits.sourceLength",
    );
  });
});

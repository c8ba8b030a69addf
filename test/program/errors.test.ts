import { describe, expect, test } from "vitest";
import { compile, SlotwiseError } from "../../src/index.ts";
import { engines, failureOf } from "../support/cases.ts";

const bytes = (text) => new TextEncoder().encode(text);
const wordsOf = (run) => failureOf(run).diagnostics[0];

describe.each(engines)("%s engine", (engine) => {
  const echo = compile("$: a", { engine });

  test("a list as the context is told how to name it, or to take its elements", () => {
    for (const run of [() => echo.evaluateJson("[1]"), () => echo.evaluate([1])]) {
      expect(wordsOf(run)).toMatchObject({
        message: "the context must be an object, but got array",
        help: expect.stringMatching(/root \(--as\).*--each/),
      });
    }
  });

  test("JSON that was encoded twice is told so", () => {
    expect(wordsOf(() => echo.evaluateJson(JSON.stringify('{"a":1}'))).help).toContain("encoded only once");
  });

  test.each([
    ["ArrayBuffer", bytes("{}").buffer, "new Uint8Array(buffer)"],
    ["DataView", new DataView(bytes("{}").buffer), "view.byteOffset"],
    ["Promise", Promise.resolve("{}"), "await"],
    ["Response", new Response("{}"), "arrayBuffer()"],
    ["Object", {}, "evaluate"],
  ])("a value of class %s in place of bytes is named, with the way to bytes", (name, given, way) => {
    for (const run of [() => echo.evaluateJson(given), () => echo.evaluateLines(given)]) {
      expect(wordsOf(run)).toMatchObject({
        message: expect.stringContaining(name),
        help: expect.stringContaining(way),
      });
    }
  });

  test("NDJSON with CR line ends is told so, also where that makes one overlong line", () => {
    const lines = bytes('{"a":1}\r'.repeat(10));
    const strict = compile("$: a", { engine, limits: { contextLength: 20 } });
    for (const program of [echo, strict]) {
      expect(wordsOf(() => program.evaluateLines(lines))).toMatchObject({
        message: expect.stringContaining("carriage returns"),
        help: expect.stringContaining("LF or CRLF"),
      });
    }
    expect(wordsOf(() => echo.evaluateJson('{"a":1}\r\n{"a":2}')).help).toContain("one on each line");
  });

  test.each([
    "",
    "{",
    '{"a"',
    "{a",
    '{"a" 1',
    '{"a":1 2',
    '{"a":1} x',
    '{"a":"\n"}',
    '{"a":"\\x"}',
    '{"a":1.}',
    '{"a":x}',
  ])("the broken JSON %j has a help line", (json) =>
    expect(wordsOf(() => echo.evaluateJson(json))).toMatchObject({ code: "invalid_json", help: expect.any(String) }),
  );
});

test("a diagnostic is plain data: a copy of it makes the same report", () => {
  const error = failureOf(() => compile(`$: ${"a + ".repeat(60)}* 2`));
  const copies = JSON.parse(JSON.stringify(error.diagnostics));
  expect(error.message).toMatch(/\| ….*\n.*\^/);
  expect(new SlotwiseError("compile", copies).message).toBe(error.message);
});

describe.each(engines)("errors that are handed to onError, on the %s engine", (engine) => {
  const schema = { type: "object", properties: { a: { type: "object", properties: { n: { type: "number" } } } } };
  const rejected = (program, text) => {
    const found = [];
    const input = typeof text === "string" ? bytes(text) : text;
    const output = program.evaluateLines(input, { onError: (error, record) => found.push({ error, ...record }) });
    // What is read later must not depend on the caller's buffer, or on the core's memory.
    input.fill(0);
    compile("$: 1", { engine }).evaluateJson("{}");
    return { found, output: new TextDecoder().decode(output) };
  };

  test.each([
    ["a near miss", "total > 1", { syntax: "cel" }, '{"totl":1}'],
    ["a missing key", "{{ .a.b }}", { syntax: "template" }, '{"a":{"B":1}}'],
    ["a wrong kind", "$: a * 2", {}, '{"a":"x"}'],
    ["a violation", "$: a", { schema }, '{"a":{"n":"x"}}'],
    ["broken JSON", "$: a", {}, '{"a":1,}'],
    ["a list", "$: a", {}, "[]"],
    ["a limit", "$: a", { limits: { outputLength: 5 } }, '{"a":[1,2,3,4,5,6]}'],
  ])("for %s, each says what the record says alone", (_name, source, options, record) => {
    const program = compile(source, { ...options, engine });
    const alone = failureOf(() => program.evaluateJson(record));
    const { found } = rejected(program, `${record}\r\n`.repeat(3000));
    expect(found.map(({ line }) => line)).toEqual(Array.from({ length: 3000 }, (_, at) => at + 1));
    for (const { error, line, bytes: copy } of [found[0], found[7], found[2999]]) {
      expect(copy).toEqual(bytes(record));
      expect(error).toBeInstanceOf(SlotwiseError);
      expect(error).toMatchObject({ name: "SlotwiseError", phase: "evaluate", code: alone.code, line });
      expect(error.diagnostics).toEqual(alone.diagnostics);
      expect(error.message).toBe(`input line ${line}: ${alone.message}`);
      expect(error.stack).toContain(error.message);
      expect(JSON.parse(JSON.stringify(error))).toMatchObject({
        code: alone.code,
        diagnostics: alone.diagnostics,
        line,
      });
    }
  });

  test("what is thrown is a real Error", () => {
    const program = compile("total > 1", { syntax: "cel", engine });
    for (const run of [
      () => program.evaluate({}),
      () => program.evaluateJson("{}"),
      () => program.evaluateLines(bytes("{}")),
    ]) {
      expect(structuredClone(failureOf(run)).message).toContain("missing_key");
    }
  });

  test("half a character at the end of a line spoils no other line", () => {
    const input = Uint8Array.of(0x31, 0xf0, 0x0a, ...bytes('{"a":1}\n'), 0xe2, 0x0a, ...bytes('{"a":"é"}'));
    const { found, output } = rejected(compile("$: a", { engine }), input);
    expect([found.map(({ line }) => line), output]).toEqual([[1, 3], '1\n"é"\n']);
  });

  test("a condition leaves records out, and its errors point at its own source", () => {
    const program = compile("$: 10 / n", { engine }).where(compile("ok", { syntax: "cel", engine }));
    const lines = [
      '{"ok":true,"n":2}',
      '{"ok":false,"n":0}',
      '{"n":1}',
      '{"ok":true,"n":0}',
      '{"ok":1}',
      '{"ok":true,"n":5}',
    ];
    const { found, output } = rejected(program, lines.join("\n"));
    expect([program.engine, output]).toEqual([engine, "5\n2\n"]);
    expect(found.map(({ line, error }) => [line, error.code, error.diagnostics[0].excerpt?.text])).toEqual([
      [3, "missing_key", "ok"],
      [4, "division_by_zero", "$: 10 / n"],
      [5, "type_mismatch", undefined],
    ]);
  });
});

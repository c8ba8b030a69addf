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

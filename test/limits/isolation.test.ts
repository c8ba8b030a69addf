import { describe, expect, test } from "vitest";
import { joined, list, nested, text, times } from "../stress/hostile/makers.js";
import { failureOf } from "../support/cases.ts";
import { compileOn, decode, ENGINES, encode } from "./support.ts";

const lines = (count, make) => joined(count, (n) => `${make(n)}\n`, "");

describe.each(ENGINES)("on %s", (engine) => {
  const doubled = () => compileOn(engine, "$: a * 2");
  const greeting = () => compileOn(engine, "{{ range .a }}<{{ . }}>{{ end }}", { syntax: "template" });
  const large = `{"a":[${text(26_000_000)}]}`;

  test("streams that take turns, cut in mid-line, keep their own records", async () => {
    const inputs = [lines(200, (n) => `{"a":${n}}`), lines(200, (n) => `{"a":["é${n}"]}`), lines(200, () => '{"a":4}')];
    const shared = doubled();
    const streams = [shared.stream(), greeting().stream(), shared.stream()];
    const outputs = streams.map(({ readable }) => new Response(readable).text());
    const writers = streams.map(({ writable }) => writable.getWriter());
    for (let at = 0; at < 4000; at += 37) {
      for (const [which, writer] of writers.entries()) await writer.write(encode(inputs[which]).slice(at, at + 37));
      expect(shared.evaluateJson('{"a":21}')).toBe("42");
    }
    await Promise.all(writers.map((writer) => writer.close()));
    expect(await Promise.all(outputs)).toEqual([
      lines(200, (n) => n * 2),
      lines(200, (n) => `"<é${n}>"`),
      lines(200, () => 8),
    ]);
  });

  test.each([
    ["the same program", (program) => program.evaluateLines(encode(lines(500, () => '{"a":9}')))],
    ["a program that fails", () => failureOf(() => greeting().evaluateJson('{"a":[1,null]}'))],
    ["a record so large that the core is replaced", () => compileOn(engine, "$: 1").evaluateJson(large)],
    [
      "so many programs that the core forgets some",
      () => times(40, (n) => compileOn(engine, "x".repeat(50_000 + n)).evaluateJson("{}")),
    ],
  ])("onError may run %s", async (_what, meddle) => {
    const program = doubled();
    const input = encode('{"a":1}\n{"a":"x"}\n{"a":3}\n');
    const rejected = [];
    const onError = (_error, { bytes }) => {
      meddle(program);
      rejected.push(decode(bytes));
    };
    expect(decode(program.evaluateLines(input, { onError }))).toBe("2\n6\n");
    expect(await new Response(new Response(input).body.pipeThrough(program.stream({ onError }))).text()).toBe("2\n6\n");
    expect(rejected).toEqual(['{"a":"x"}', '{"a":"x"}']);
  });

  test("bytes that were handed out do not change, and their buffer holds nothing else", async () => {
    const program = compileOn(engine, "$: a");
    const streamed = (json) => new Response(json).body.pipeThrough(program.stream()).getReader().read();
    const resultsOf = async (json) => [
      program.evaluateJson(encode(json)),
      program.evaluateLines(encode(json)),
      (await streamed(`${json}\n`)).value,
    ];
    const first = await resultsOf(`{"a":${text(500, "private")}}`);
    const second = await resultsOf('{"a":1}');
    for (const bytes of first) expect(decode(bytes).trimEnd()).toBe(text(500, "private"));
    for (const { buffer } of second) expect(decode(buffer)).not.toContain("private");
  });

  test("a record that is cut short is not finished by the bytes of an earlier one", () => {
    const program = compileOn(engine, "$: a");
    const whole = encode('{"a":["private é\\u00e9",true,12345.5e1,{"b":null}]}');
    for (let length = 0; length < whole.length; length++) {
      program.evaluateJson(whole);
      expect(failureOf(() => program.evaluateJson(whole.subarray(0, length))).code).toBe("invalid_json");
    }
  });

  test("what a failed record had written, or had in its variables, is gone", () => {
    const source = "{{ $v := 0 }}{{ if .set }}{{ $v = .set }}{{ end }}{{ $v }} {{ len (json .a) }}{{ .b }}";
    const program = compileOn(engine, source, { syntax: "template" });
    const input = encode(
      '{"set":"private","a":"private"}\n{"set":0,"a":1,"b":2}\n{"set":"private"}\n{"set":0,"a":1,"b":3}',
    );
    expect(decode(program.evaluateLines(input, { onError() {} }))).toBe('"0 12"\n"0 13"\n');
  });

  test("a default that one record had filled is not changed for the next", () => {
    const schema = { type: "object", properties: { a: { properties: { n: { default: 1 } }, default: {} } } };
    const input = encode('{}\n{"a":{"n":2,"x":"private"}}\n{}\n');
    expect(decode(compileOn(engine, "$: a", { schema }).evaluateLines(input))).toBe(
      '{"n":1}\n{"n":2,"x":"private"}\n{"n":1}\n',
    );
  });

  test("after the stack has overflowed, every program works", () => {
    const other = doubled();
    const program = compileOn(engine, "$: a", { limits: { dataDepth: Infinity } });
    expect(other.evaluateJson('{"a":1}')).toBe("2");
    expect(failureOf(() => program.evaluateJson(`{"a":${nested(200_000, "[", "", "]")}}`)).code).toBe("limit_exceeded");
    expect([other.evaluateJson('{"a":2}'), program.evaluateJson(`{"a":${list(2, "1")}}`)]).toEqual(["4", "[1,1]"]);
  });
});

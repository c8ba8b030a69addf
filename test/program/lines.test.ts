import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { engines } from "../support/cases.ts";

const bytes = (text) => new TextEncoder().encode(text);
const text = (output) => new TextDecoder().decode(output);

/** What a stream gave, and the error that ended it. */
async function pump(stream, chunks) {
  let output = "";
  try {
    for await (const chunk of ReadableStream.from(chunks).pipeThrough(stream)) output += text(chunk);
  } catch (error) {
    return { output, error };
  }
  return { output };
}

describe.each(engines)("%s engine", (engine) => {
  const half = compile("$: 1 / n", { engine });
  const collecting = (rejected) => ({
    onError: (error, record) => rejected.push([record.line, error.line, error.code, text(record.bytes)]),
  });

  test.each([
    ["clean", '{"n":2}\n{"n":4}\n'],
    ["CRLF", '{"n":2}\r\n{"n":4}\r\n'],
    ["no final newline", '{"n":2}\n{"n":4}'],
    ["blank lines", '\n{"n":2}\n \t\r\n\n{"n":4}\n\n '],
    ["a byte-order mark", '\ufeff{"n":2}\n{"n":4}\n'],
    ["two marked files, joined", '\ufeff{"n":2}\n\ufeff{"n":4}\n'],
  ])("NDJSON that is %s", (_rule, input) => {
    expect(half.engine).toBe(engine);
    expect(text(half.evaluateLines(bytes(input)))).toBe("0.5\n0.25\n");
  });

  test.each([
    ["a record cut short before CRLF", () => half.evaluateLines(bytes('{"n"\r\n')), /column 5: .*the text ends/],
    ["a fault after a lone surrogate", () => half.evaluateJson('{"n":"\ud83d" x}'), /column 10: /],
    ["UTF-16", () => half.evaluateLines(Buffer.from('{"é":1}', "utf16le")), /not UTF-8/],
  ])("the message for %s", (_rule, run, message) => expect(run).toThrow(message));

  test("a line that is only a byte-order mark is counted, wherever the stream is cut", async () => {
    const input = bytes('\ufeff\n{"n":2}\n\ufeff\n{"n":0}\n');
    for (let cut = 0; cut <= input.length; cut++) {
      const { error } = await pump(half.stream(), [input.subarray(0, cut), input.subarray(cut)]);
      expect(error.line).toBe(4);
    }
  });

  test("a raw lone surrogate survives, beside a real replacement character", () => {
    const json = '{"a":"\ud800 \ufffd é"}';
    expect(JSON.parse(compile("$: a", { engine }).evaluateJson(json))).toBe("\ud800 \ufffd é");
  });

  test("no input gives no output", () => expect(half.evaluateLines(bytes(""))).toEqual(bytes("")));

  test("a bad record throws with its line", () => {
    expect(() => half.evaluateLines(bytes('{"n":2}\n\n{"n":0}\n'))).toThrow(
      expect.objectContaining({ line: 3, code: "division_by_zero" }),
    );
  });

  const mixed = '{"n":2}\r\n{"n":\n1}\n\n{"n":0}\r\n{"n":1} {}\n{"é":"📦","n":4}\n[';
  const mixedRejects = [
    [2, 2, "invalid_json", '{"n":'],
    [3, 3, "invalid_json", "1}"],
    [5, 5, "division_by_zero", '{"n":0}'],
    [6, 6, "invalid_json", '{"n":1} {}'],
    [8, 8, "invalid_json", "["],
  ];

  test("onError takes each bad record, which is left out", () => {
    const rejected = [];
    expect(text(half.evaluateLines(bytes(mixed), collecting(rejected)))).toBe("0.5\n0.25\n");
    expect(rejected).toEqual(mixedRejects);
  });

  test("bytes that are not UTF-8 spoil their own line only", () => {
    const lines = [];
    const input = Buffer.from('{"n":2}\n{"n":1,"s":"\xe2"}\n\xe2\n{"n":4}\n', "latin1");
    expect(text(half.evaluateLines(input, { onError: (_error, { line }) => lines.push(line) }))).toBe("0.5\n0.25\n");
    expect(lines).toEqual([2, 3]);
  });

  test("a failed record leaves no partial text", () => {
    const label = compile("before ${1 / n} after", { engine });
    expect(text(label.evaluateLines(bytes('{"n":0}\n{"n":1}'), { onError() {} }))).toBe('"before 1 after"\n');
  });

  test("a stream may be cut anywhere", async () => {
    const input = bytes(`\ufeff${mixed}`);
    const property = fc.asyncProperty(fc.array(fc.nat(input.length), { maxLength: 30 }), async (places) => {
      const cuts = [0, ...places.toSorted((a, b) => a - b), input.length];
      const chunks = cuts.slice(1).map((end, index) => input.subarray(cuts[index], end));
      const rejected = [];
      expect(await pump(half.stream(collecting(rejected)), chunks)).toEqual({ output: "0.5\n0.25\n" });
      expect(rejected).toEqual(mixedRejects);
    });
    await fc.assert(property, { seed: 2026, numRuns: 60 });
  });

  test("a stream gives the results before a bad record, and then its error", async () => {
    const stream = half.stream();
    expect(stream).toBeInstanceOf(TransformStream);
    const { output, error } = await pump(stream, [bytes(`${'{"n":2}\n'.repeat(100_000)}{"n":0}\n{"n":4}\n`)]);
    expect([output === "0.5\n".repeat(100_000), error.line]).toEqual([true, 100_001]);
  });

  test("a stream awaits onError, and a throw there aborts it", async () => {
    const onError = async () => {
      await new Promise((resolve) => setTimeout(resolve));
      throw new Error("enough");
    };
    const { output, error } = await pump(half.stream({ onError }), [bytes('{"n":2}\nbad\n{"n":4}\n')]);
    expect([output, error.message]).toEqual(["0.5\n", "enough"]);
  });

  test("a stream takes no more than its reader asks for, and stops its source when cancelled", async () => {
    let pulled = 0;
    let cancel = null;
    const cancelled = new Promise((resolve) => {
      cancel = resolve;
    });
    const endless = new ReadableStream({ pull: (source) => source.enqueue(bytes(`{"n":${++pulled}}\n`)), cancel });
    const reader = endless.pipeThrough(half.stream()).getReader();
    expect(text((await reader.read()).value)).toBe("1\n");
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(pulled).toBeLessThan(8);
    await reader.cancel("done");
    expect(await cancelled).toBe("done");
  });

  test("a line that never ends is refused once, and the next is read", async () => {
    const rejected = [];
    const program = compile("$: n", { engine, limits: { contextLength: 100 } });
    const chunks = [bytes('{"n":1}\n'), ...Array(50).fill(bytes("x".repeat(60))), bytes('\n{"n":2}\n')];
    expect(await pump(program.stream(collecting(rejected)), chunks)).toEqual({ output: "1\n2\n" });
    expect(rejected).toEqual([[2, 2, "limit_exceeded", "x".repeat(120)]]);
  });

  test("programs that are called from onError do not disturb the batch", () => {
    const other = compile("${s}${s}", { engine });
    const onError = () => other.evaluateLines(bytes(`{"s":"${"z".repeat(300_000)}"}`));
    expect(text(half.evaluateLines(bytes('{"n":2}\nbad\n{"n":4}\nbad\n{"n":5}'), { onError }))).toBe(
      "0.5\n0.25\n0.2\n",
    );
  });

  test("results that outgrow the output buffer stay whole", () => {
    const thrice = compile("${s}${s}${s}", { engine });
    const words = ["a", "b".repeat(400_000), "c", "d".repeat(900_000), "e"];
    const output = text(thrice.evaluateLines(bytes(words.map((s) => JSON.stringify({ s })).join("\n"))));
    expect(output === words.map((s) => `"${s.repeat(3)}"\n`).join("")).toBe(true);
  });

  test("filter gives the lines whose result is true, as they came", () => {
    const rejected = [];
    const input = bytes('{"keep": true, "\\u0061": 1.50}\r\n{"keep":false}\n{"keep":1}\n {"keep":true}');
    const output = compile("$: keep", { engine }).evaluateLines(input, { filter: true, ...collecting(rejected) });
    expect(text(output)).toBe('{"keep": true, "\\u0061": 1.50}\n {"keep":true}\n');
    expect(rejected).toEqual([[3, 3, "type_mismatch", '{"keep":1}']]);
  });
});

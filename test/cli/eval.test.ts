import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folder, slotwise } from "./support.ts";

const files = {
  "c.json": '{"id": 9007199254740993, "price": 1.50, "name": "Zoë"}',
  "c.yaml": "id: 9007199254740993\nprice: 1.50\nname: Zoë\n",
  "windows.json": '\ufeff{\r\n"price": 1.50\r\n}\r\n',
  "windows.yml": "\ufeff---\r\nprice: 1.50 # each\r\n",
  "shape.yaml": 'id: "$: id"\nrate: 0.10\nlabel: ["for ${name}"]\n',
  "shape.json": '{"a": 1, "a": "$: price"}',
  "prompt.txt": "\ufeffHello\r\n{{ .name }}\r\n",
  "schema.yaml": "type: object\nproperties:\n  qty: {type: integer, default: 2}\n  name: {type: integer}\n",
  "bad.json": '{\n"a": 1,}',
  "bad.yaml": "a: 1\na: 2\n",
  "two.yaml": "a: 1\n---\na: 2\n",
  "trap.yaml": "n: $: id\n",
  "typo.yaml": "a:\n  b: >\n    $: 1 +\n    * 2\n",
  "utf16.json": Buffer.from("\ufeff{}", "utf16le"),
};

describe.each(["wasm", "ts"])("on %s", (engine) => {
  const evaluate = (args, options) => slotwise(["eval", "--engine", engine, ...args], { files, ...options });

  test.each([
    ["no context is {}", ["$: 0.1 + 0.2"], "0.3"],
    ["a JSON context keeps digits and spelling", ["$: [id, price]", "c.json"], "[9007199254740993,1.50]"],
    ["so does a YAML one", ["$: [id, price]", "c.yaml"], "[9007199254740993,1.50]"],
    ["JSON saved on Windows", ["$: price", "windows.json"], "1.50"],
    ["YAML saved on Windows", ["$: price", "windows.yml"], "1.50"],
    ["--raw drops a string's quotes", ['$: name + "\\n\\""', "c.json", "--raw"], 'Zoë\n"'],
    ["--raw leaves the rest as JSON", ["$: [name]", "c.json", "--raw"], '["Zoë"]'],
    ["a template", ["--syntax", "template", "Hi {{ .name }}", "c.json"], '"Hi Zoë"'],
    ["a source may begin with a dash", ["-price < 0.0", "c.json", "--syntax", "cel"], "true"],
    ["also with -r", ["-rate < 0", "--syntax", "cel", "-r", "--argjson", "rate=1"], "true"],
    [
      "--pretty",
      ["$: {a: [id, [], {}], b: {c: price}}", "c.json", "--pretty"],
      '{\n  "a": [\n    9007199254740993,\n    [],\n    {}\n  ],\n  "b": {\n    "c": 1.50\n  }\n}',
    ],
    ["--as names the context", ["--as", "c", "$: c.id", "c.yaml"], "9007199254740993"],
    [
      "--arg is text, and hides a key",
      ["$: [id, name]", "c.json", "--arg", "id=007", "--arg", "name=a='${b}'"],
      `["007","a='\${b}'"]`,
    ],
    ["--argjson is exact", ["$: caps.a * 3", "--argjson", 'caps={"a": 0.1}'], "0.3"],
    ["or look like an option, after --", ["--", "--raw"], '"--raw"'],
    [
      "a YAML shape",
      ["--from-file", "shape.yaml", "c.json"],
      '{"id":9007199254740993,"rate":0.10,"label":["for Zoë"]}',
    ],
    ["in a JSON shape the last key wins", ["--from-file", "shape.json", "c.json"], '{"a":1.50}'],
    ["any other file is one slot", ["--from-file", "prompt.txt", "--syntax", "template", "c.json"], '"Hello\\nZoë"'],
    ["a schema fills defaults", ["$: qty * 2", "--schema", "schema.yaml"], "4"],
  ])("%s", async (_rule, args, result) => {
    expect(await evaluate(args)).toEqual({ status: 0, stdout: `${result}\n`, stderr: "" });
  });

  test.each([
    ["JSON", '{"a": 1.0}'],
    ["YAML", "# data\na: 1.0"],
  ])("standard input may be %s", async (_format, stdin) => {
    expect((await evaluate(["$: a", "-"], { stdin })).stdout).toBe("1.0\n");
  });

  test.each([
    ["a syntax error is underlined", ["$: 1 + * 2"], /<source>:1:8: error\[invalid_syntax\].*\n.*\n.* \^\n/],
    ["one in a folded scalar too", ["--from-file", "typo.yaml"], /^typo.yaml:4:5: /],
    ["a trap in a shape", ["--from-file", "trap.yaml"], /unquoted_slot[\s\S]*write "\$: id"/],
    ["a zero divisor", ["$: 1 / 0"], /division_by_zero/],
    ["a typo under a schema", ["$: qtty", "--schema", "schema.yaml"], /did you mean "qty"/],
    ["data that breaks the schema", ["$: name", "c.json", "--schema", "schema.yaml"], /invalid_context/],
    ["bad JSON is placed in its file", ["$: 1", "bad.json"], /^bad.json:2:8: error\[invalid_json\]/],
    ["bad YAML too", ["$: 1", "bad.yaml"], /^bad.yaml:2:1: /],
    ["two documents", ["$: 1", "two.yaml"], /must hold one document/],
    ["UTF-16", ["$: 1", "utf16.json"], /^utf16.json.*not UTF-8/],
    ["a missing file", ["$: 1", "gone.json"], /cannot read gone.json: there is no such file/],
    ["a folder", ["$: 1", "."], /it is a folder/],
    ["JSON in place of a file", ["$: 1", '{"a":1}'], /pipe it in/],
    ["empty standard input", ["$: 1", "-"], /^<stdin>.*invalid_json/],
    ["a context over a lowered limit", ["$: 1", "c.json", "--limit", "contextLength=9"], /limits.contextLength is 9/],
  ])("%s", async (_rule, args, stderr) => {
    expect(await evaluate(args)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(stderr) });
  });

  describe("--lines", () => {
    const stdin = '\ufeff{"n":2}\r\n\r\n{"n":0}\nnope\n{"n": 4}';

    test("stops at the first bad line, after every earlier result", async () => {
      const { status, stdout, stderr } = await evaluate(["--lines", "$: 8 / n"], { stdin });
      expect({ status, stdout }).toEqual({ status: 1, stdout: "4\n" });
      expect(stderr).toMatch(/^<stdin>, line 3: .*division_by_zero/);
      expect(stderr).not.toContain("line 4");
    });

    test("--keep-going reports each and goes on", async () => {
      expect(await evaluate(["--lines", "$: 8 / n", "--keep-going"], { stdin })).toEqual({
        status: 1,
        stdout: "4\n2\n",
        stderr: expect.stringMatching(/line 3[\s\S]*line 4.*invalid_json[\s\S]*2 bad lines left out\n$/),
      });
    });

    test("--rejects saves them whole, an overlong one too", async () => {
      const cwd = folder({ "bad.ndjson": "from an earlier run\n" });
      const long = `{"n":1,"pad":"${"x".repeat(80)}"}`;
      const args = ["--lines", "$: 8 / n", "--rejects", "bad.ndjson", "--overwrite", "--limit", "contextLength=20"];
      expect((await evaluate(args, { cwd, stdin: `${long}\n${stdin}` })).stdout).toBe("4\n2\n");
      expect(readFileSync(join(cwd, "bad.ndjson"), "utf8")).toBe(`${long}\n{"n":0}\nnope\n`);
    });

    test("--filter prints the lines as they came", async () => {
      const options = { files: { "in.ndjson": '{"n":1}\n{ "n": 3.0 }\n{"n":5}' } };
      const { stdout } = await evaluate(["--syntax", "cel", "n > 2", "--filter", "in.ndjson"], options);
      expect(stdout).toBe('{ "n": 3.0 }\n{"n":5}\n');
    });

    test("indented JSON is told apart from NDJSON", async () => {
      expect((await evaluate(["--lines", "$: 1"], { stdin: '{\n"a": 1\n}' })).stderr).toContain("use --each");
    });

    test("--raw unquotes each string", async () => {
      const { stdout } = await evaluate(["--lines", "--raw", "$: a"], { stdin: '{"a":"é\\t"}\n{"a":[""]}\n' });
      expect(stdout).toBe('é\t\n[""]\n');
    });
  });
});

test.each(["in.ndjson", "link", "shape.yaml"])("--rejects never overwrites an input: %s", async (rejects) => {
  const cwd = folder({ "in.ndjson": "nope\n", "shape.yaml": "a: 1\n" });
  symlinkSync(join(cwd, "in.ndjson"), join(cwd, "link"));
  const args = ["eval", "--from-file", "shape.yaml", "in.ndjson", "--lines", "--rejects", rejects, "--overwrite"];
  expect(await slotwise(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("overwrite") });
  expect(readFileSync(join(cwd, rejects), "utf8")).not.toBe("");
});

test("an ambiguous number in a shape is refused, with both spellings", async () => {
  expect(await slotwise(["eval", "--from-file", "a.yaml"], { files: { "a.yaml": "zip: 02134" } })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/ambiguous_scalar.*write "02134" for the text, or 2134 for the number/s),
  });
});

describe("on a terminal", () => {
  test.each([
    ["a + 1", "write '$: a + 1'"],
    ["{{ .a }}", "--syntax template"],
  ])("%s is text, with a hint", async (source, hint) => {
    const { stdout, stderr } = await slotwise(["eval", source], { terminal: true });
    expect({ stdout, stderr }).toEqual({ stdout: `"${source}"\n`, stderr: expect.stringContaining(hint) });
  });

  test("a result cannot send an escape code, though a pipe gets it as it is", async () => {
    const args = ["eval", "--raw", "\x1b[2J\u009b"];
    expect((await slotwise(args, { terminal: true })).stdout).toBe("\\u001b[2J\\u009b\n");
    expect((await slotwise(args)).stdout).toBe("\x1b[2J\u009b\n");
  });

  test.each([
    [true, {}, true],
    [true, { NO_COLOR: "1" }, false],
    [false, {}, false],
  ])("terminal %s with %j has colour: %s", async (terminal, env, hasColour) => {
    expect((await slotwise(["eval", "$: +"], { terminal, env })).stderr.includes("\x1b[")).toBe(hasColour);
  });

  test.each([true, false])("long work shows progress and erases it: %s", async (terminal) => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 600));
    const stdin = `{"pad":"${"x".repeat(1000)}"}\n`.repeat(2500);
    const { stderr } = await slotwise(["eval", "--lines", "$: 1"], { stdin, piece: 1 << 20, terminal });
    clock.mockRestore();
    expect(stderr.includes("MB read") && stderr.endsWith("\r\x1b[K")).toBe(terminal);
  });
});

import { expect, test } from "vitest";
import { slotwise } from "./support.ts";

test.each([
  [[]],
  [["eval"]],
  [["route"]],
  [["lint"]],
  [["schema"]],
  [["render"]],
  [["materialize"]],
  [["dry-run"]],
  [["test"]],
  [["graph"]],
])("%j --help has an example", async (command) => {
  expect(await slotwise([...command, "--help"])).toEqual({
    status: 0,
    stdout: expect.stringMatching(/Examples?:\n {2}slotwise /),
    stderr: "",
  });
});

test("--version prints the package's", async () => {
  expect((await slotwise(["--version"])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  ["no command", [], "Usage"],
  ["a misspelt command", ["lnit"], "Did you mean lint"],
  ["a misspelt option", ["eval", "x", "--rwa"], "Did you mean --raw"],
  ["no source", ["eval"], "needs a source"],
  ["two sources", ["eval", "--from-file", "a", "b", "c"], "one context"],
  ["too many arguments", ["eval", "a", "b", "c"], "too many"],
  ["an unknown syntax", ["eval", "x", "--syntax", "jq"], "expr, template, cel"],
  ["an unknown limit", ["eval", "x", "--limit", "step=1"], "steps"],
  ["--keep-going without lines", ["eval", "x", "--keep-going"], "--lines"],
  ["standard input twice", ["eval", "--from-file", "-", "--schema", "-"], "only once"],
  ["a file option twice", ["lint", "--tools", "a.json", "--tools", "b.json"], "only once"],
  ["--overwrite alone", ["eval", "$: 1", "--lines", "--overwrite"], "--rejects"],
  ["--jobs without lines", ["eval", "$: 1", "--jobs", "2"], "--lines"],
  ["no jobs", ["eval", "$: 1", "--lines", "--jobs", "0"], "from 1"],
  ["two layouts", ["eval", "$: 1", "--lines", "--each"], "cannot be used with"],
  ["--arg as jq writes it", ["eval", "--arg", "a", "1", "$: a"], "name=value"],
  ["--argjson that is no JSON", ["eval", "$: a", "--argjson", "a=text"], "use --arg"],
  ["a constant twice", ["eval", "$: a", "--arg", "a=1", "--argjson", "a=1"], "twice"],
  ["a root that is no name", ["eval", "$: 1", "--as", "."], "letters"],
  ["an unknown format", ["lint", "--format", "xml"], "pretty, json, github"],
  ["an unknown question", ["schema", "kind", "x"], "type, context"],
  ["-e without an address", ["schema", "type", "x", "-e", "1"], "needs an address"],
  ["no address to render", ["render", "x"], "address"],
])("%s is a wrong call", async (_what, args, said) => {
  expect(await slotwise(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(said) });
});

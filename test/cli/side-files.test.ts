import { expect, test } from "vitest";
import { ORDER, REVIEW } from "../workspace/samples.ts";
import { slotwise } from "./support.ts";

const SCHEMA = ["eval", "$: 1", "--schema"];
const TOOLS = ["lint", "--tools"];
const ANSWERS = ["dry-run", "order", "--answers"];
const INPUT = ["dry-run", "order", "--input"];

test.each([
  ["a schema in YAML", SCHEMA, "s.yaml", "properties:\n  a: {type: strng}\n", "2:13: error[invalid_schema]"],
  ["a schema in JSON", SCHEMA, "s.json", '{\n\t"anyOf": [{},\n\t\t{"type": 1}]\n}', "3:12: error[invalid_schema]"],
  ["a schema with a mark and CRLF", SCHEMA, "s.json", '\ufeff{\r\n"type": 1}', "2:9: error[invalid_schema]"],
  ["the last of two equal keys", SCHEMA, "s.json", '{"type": "null",\n"type": 1}', "2:9: error[invalid_schema]"],
  ["a keyword that is malformed", SCHEMA, "s.yaml", "type: object\nif: 1\n", "2:5: error[invalid_schema]"],
  ["behind a $ref", SCHEMA, "s.yaml", "$ref: '#/x-a/1'\nx-a:\n- {}\n- type: 1\n", "4:9: error[invalid_schema]"],
  ["a tool that is no object", TOOLS, "t.json", '{"a": {},\n "b": 1}', "2:7: error[invalid_option]"],
  ["a misspelt key of a tool", TOOLS, "t.yaml", "a:\n  outputSchema: {}\n", "2:3: error[invalid_option]"],
  ["an answer", ANSWERS, "a.yaml", "pay:\n  - status: ok\n", "2:13: error[invalid_context]: pay[0].status: the"],
  ["a process's input", INPUT, "i.yaml", "price: 1\nid: x\n", "2:5: error[invalid_context]: input.id must"],
  ["a key that an input lacks", INPUT, "i.json", '\n {"id": 1}', "2:2: error[invalid_context]: input.price is"],
  ["an undeclared input", ["materialize", "review", "--inputs"], "i.yaml", "topic: a\nb: 1\n", "2:1: error[input_val"],
])("a fault has its line: %s", async (_what, args, name, text, report) => {
  const { status, stderr } = await slotwise([...args, name], {
    files: { "order.yaml": ORDER, "loop.yaml": REVIEW, [name]: text },
  });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(`${name}:${report}`) });
  expect(stderr).not.toContain(" | ");
});

test("a JSON file that is too long to be read for positions is still named", async () => {
  const files = { "s.json": '{\n"type": 1}' };
  const { stderr } = await slotwise([...SCHEMA, "s.json", "--limit", "fileLength=5"], { files });
  expect(stderr).toMatch(/^s.json:1:1: error\[invalid_schema\]: schema.type/);
});

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { engines, tagged } from "../support/cases.ts";

const folder = new URL("../../../shared/corpus/json/", import.meta.url);
const names = readdirSync(folder).filter((name) => name.endsWith(".json"));

test("the corpus is whole", () => expect(names).toHaveLength(95));

describe.each(engines)("%s engine", (engine) => {
  const program = compile("$: value", { engine });

  test.each(names)("%s is read to the value that it holds", (name) => {
    const bytes = readFileSync(new URL(name, folder));
    const result = program.evaluateJson(Buffer.concat([Buffer.from('{"value":'), bytes, Buffer.from("}")]));
    expect(program.engine).toBe(engine);
    expect(tagged(Buffer.from(result).toString())).toEqual(tagged(bytes.toString()));
  });
});

// The whole report on a few faulty definitions. After a change of wording, read the new one and accept it with `vitest -u`.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "../src/index.ts";
import { formatDiagnostic } from "../src/source/format.ts";

const folder = new URL("golden/", import.meta.url);

test.each(readdirSync(folder).filter((name) => name.endsWith(".yaml")))("the report on %s", async (name) => {
  const { diagnostics } = load({ [name]: readFileSync(new URL(name, folder)) });
  const report = diagnostics.map((diagnostic) => `${formatDiagnostic(diagnostic)}\n`).join("\n");
  await expect(report).toMatchFileSnapshot(`golden/${name.replace(/\.yaml$/, ".txt")}`);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folder, MAIN, shell } from "./support.ts";

test("records go through a real pipe, on WASM", () => {
  const line = `echo '{"id":9007199254740993,"a":0.1}' | slotwise eval --engine wasm --lines '$: {id: id, sum: a + 0.2}'`;
  expect(shell(line)).toEqual({ status: 0, stdout: '{"id":9007199254740993,"sum":0.3}\n', stderr: "" });
});

test("a closed pipe ends endless input quietly", () => {
  const line = `yes '{"a":1}' 2>/dev/null | { slotwise eval --lines '$: a'; echo "exit $?" >&2; } | head -n 1`;
  expect(shell(line)).toEqual({ status: 0, stdout: "1\n", stderr: "exit 0\n" });
});

test("so does one that takes only the reports of bad lines", () => {
  const cwd = folder({ "in.ndjson": "nope\n".repeat(50_000) });
  shell("slotwise eval '$: 1' in.ndjson --lines --rejects bad.ndjson 2>&1 | head -n 1", cwd);
  expect(readFileSync(join(cwd, "bad.ndjson"), "utf8").split("\n").length).toBeLessThan(50_000);
});

test("--rejects will not overwrite the file on standard input", () => {
  const cwd = folder({ "in.ndjson": "nope\n" });
  expect(shell("slotwise eval --lines '$: 1' --overwrite --rejects in.ndjson < in.ndjson", cwd).status).toBe(2);
  expect(readFileSync(join(cwd, "in.ndjson"), "utf8")).toBe("nope\n");
});

test("eval loads the YAML library only for a YAML file", () => {
  const cwd = folder({
    "c.json": "{}",
    "c.yaml": "{}",
    "probe.mjs": `import { createRequire } from "node:module";
      await import(${JSON.stringify(pathToFileURL(MAIN))});
      console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("/yaml/")));`,
  });
  const { stdout } = shell(`"$NODE" probe.mjs eval '$: 1' c.json; "$NODE" probe.mjs eval '$: 1' c.yaml`, cwd);
  expect(stdout).toBe("1\nfalse\n1\ntrue\n");
});

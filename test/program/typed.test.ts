import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("in a strict project, a zod schema types the context and the result", () => {
  const cwd = fileURLToPath(new URL("../../", import.meta.url));
  const options = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--exactOptionalPropertyTypes",
    "--skipLibCheck",
    "--module",
    "nodenext",
  ];
  const args = [...options, "test/program/typed-project.ts"];
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", args, { cwd, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

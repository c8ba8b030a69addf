import { expect, test } from "vitest";
import { breachOf, findBreaches } from "./support/layers.ts";

test("imports go one way", () => expect(findBreaches(new URL("../", import.meta.url))).toEqual([]));

test.each([
  ["upwards", "src/types/type.ts", "../ir/nodes.ts"],
  ["between two languages", "src/languages/cel/parse.ts", "../expr/parse.ts"],
  ["between two engines", "src/engines/wasm/emit.ts", "../ts/closures.ts"],
  ["between two dialects", "src/dialects/loop/load.ts", "../process/load.ts"],
  ["of Node outside the command", "src/workspace/load.ts", "node:fs"],
  ["out of the core", "assembly/vm/text.ts", "../../src/value/kind.ts"],
  ["of the core's own files", "bindings/core.ts", "../assembly/vm/text.ts"],
])("an import %s is refused", (_rule, file, specifier) => expect(breachOf(file, specifier)).toBeDefined());

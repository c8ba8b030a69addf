// The source of the core's `applyOperation`: a line for each operation of the function table, so that asc refuses a
// row whose function is missing or takes other arguments.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const CELLS = ["now.left", "now.right", "now.third"];
const OTHER_CONVENTIONS = { arguments: "now.arguments", turn: "now.result, now.third, now.left, now.loop" };

/** Node 20 cannot import TypeScript, so the module is bundled first. */
async function importSource(path) {
  const entryPoints = [fileURLToPath(new URL(path, import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

export async function dispatchSource() {
  const { coreOperations } = await importSource("../src/engines/wasm/operations.ts");
  const lines = Array.from(coreOperations().values(), ({ name, opcode, convention }) => {
    const given = OTHER_CONVENTIONS[convention] ?? CELLS.slice(0, convention).join(", ");
    return `    case ${opcode}: return functions.${name}(${given});`;
  });
  return `// Written by scripts/build-dispatch.js from the table in src/ir/functions.

import { Cell } from "../base/cell.ts";
import * as functions from "./functions/index.ts";
import { Instruction } from "./instruction.ts";

// @inline
export function applyOperation(now: Instruction): Cell {
  switch (now.op) {
${lines.join("\n")}
    default: return changetype<Cell>(unreachable());
  }
}
`;
}

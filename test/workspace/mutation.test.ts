import fc from "fast-check";
import { expect, test } from "vitest";
import { load } from "../../src/workspace/load.ts";
import { ORDER, REVIEW } from "./samples.ts";

const PIECES = [
  ..."{}[]\"'#&*!|>,?\\\t\n",
  "{{",
  "$: ",
  ": ",
  "- ",
  "---\n",
  "...\n",
  "<<: ",
  "&a ",
  "*a ",
  "!!map ",
  "%",
  "",
];
const edit = fc.tuple(fc.nat(), fc.nat(4), fc.constantFrom(...PIECES));

test("however a definition is mangled, load returns, and each diagnostic lies in the file", () => {
  const property = fc.property(fc.constantFrom(ORDER, REVIEW), fc.array(edit, { maxLength: 4 }), (sample, edits) => {
    const text = edits.reduce((all, [at, cut, piece]) => {
      const start = at % all.length;
      return all.slice(0, start) + piece + all.slice(start + cut);
    }, sample);
    const lines = text.split("\n");
    for (const { line, column, endLine, endColumn } of load({ a: text }).diagnostics) {
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
      expect(endLine > line || (endLine === line && endColumn >= column)).toBe(true);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

import { expect } from "vitest";
import { byValue, readCases } from "../support/cases.ts";

export const cases = [...readCases("expr-eval"), ...readCases("template-eval")];

const wanted = ({ name, result, error }) => ({ name, ...(error ? { error } : { result: byValue(result) }) });

function found({ name, error }, { value, phase }) {
  if (phase === undefined) return { name, result: byValue(value) };
  return { name, error: error === "any" ? error : phase };
}

const REFUSED = { phase: "compile", code: "wasm_unavailable", message: expect.stringContaining('use engine "auto"') };

/** Checks what consumer/report.js gave in some runtime: every answer is right, and `engine` alone gave them. */
export function expectReport({ outcomes, ...rest }, engine) {
  expect(rest).toEqual({
    engines: [engine],
    wasmOnDemand: engine === "wasm" ? { value: "wasm" } : REFUSED,
    condition: "true",
    stream: "9007199254740994\n1.1\n",
    definition: 59.97,
  });
  expect(cases.map((row, index) => found(row, outcomes[index]))).toEqual(cases.map(wanted));
}

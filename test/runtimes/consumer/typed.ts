import { compile, Decimal, type Diagnostic, type Json, load, type Program, SlotwiseError } from "slotwise";

const program: Program = compile({ total: "$: price * qty" }, { engine: "auto", limits: { steps: 1000 } });

export const text: string = program.evaluateJson("{}");
export const bytes: Uint8Array = program.evaluateJson(new Uint8Array());
export const value: Json = program.evaluate({ price: Decimal.from("19.99"), qty: 3n });
export const response = new Response(program.stream({ onError: (error, { line }) => [error.code, line] }).readable);

const workspace = load({ "loop.yaml": "" });
const decision = workspace.loop("review").decide("contract.stop_when", {});
export const verdict: boolean | "fail" | "exit" = decision.ok ? decision.value : decision.outcome;
export const status: string = workspace.process("order").start({}).status;

export const faultsOf = (error: unknown): readonly Diagnostic[] =>
  error instanceof SlotwiseError ? error.diagnostics : [];

// @ts-expect-error There is no such syntax.
compile("", { syntax: "jinja" });
// @ts-expect-error There is no such code.
export const code: Diagnostic["code"] = "invalid_jsno";

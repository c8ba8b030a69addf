import { coreFailure, coreTokenizer } from "../../bindings/core.ts";
import { portableTokenizer, type Tokenizer } from "../../bindings/tokenizer.ts";
import { problemError } from "../source/error.ts";

/** `"auto"` takes WASM where it is available, and falls back. `"wasm"` fails where it is not. */
export type EngineChoice = "auto" | "wasm" | "ts";

export const ENGINE_CHOICES: readonly EngineChoice[] = ["auto", "wasm", "ts"];

export function usesCore(choice: EngineChoice): boolean {
  if (choice === "ts") return false;
  const failure = coreFailure();
  if (failure === undefined || choice === "auto") return failure === undefined;
  throw problemError("compile", {
    code: "wasm_unavailable",
    message: `WebAssembly cannot run here: ${failure}`,
    help: `use engine "auto" to fall back; a page's policy must allow 'wasm-unsafe-eval'`,
  });
}

export function tokenizerFor(choice: EngineChoice): Tokenizer {
  return usesCore(choice) ? coreTokenizer : portableTokenizer;
}

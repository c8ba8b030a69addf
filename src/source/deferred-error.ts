// Making an `Error`, with its stack trace, its words and its position, takes many times as long as evaluating a record. An
// error that is handed over rather than thrown may never be read, so it is made when it is first read.

import type { Code } from "./codes.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { SlotwiseError } from "./error.ts";
import { once } from "./once.ts";

type Explain = () => readonly Diagnostic[];

/** A function, so that importing does no work. */
const deferredClass = /* @__PURE__ */ once(() => {
  class DeferredError implements SlotwiseError {
    readonly name = "SlotwiseError";
    readonly phase = "evaluate";
    readonly line: number | undefined;
    readonly #explain: Explain;
    readonly #code: (() => Code) | undefined;
    #made: SlotwiseError | undefined;

    constructor(explain: Explain, line: number | undefined, code: (() => Code) | undefined) {
      this.line = line;
      this.#explain = explain;
      this.#code = code;
    }

    static made(error: object): SlotwiseError | undefined {
      return #made in error ? error.#error : undefined;
    }

    get #error(): SlotwiseError {
      this.#made ??= new SlotwiseError(this.phase, this.#explain(), this.line);
      return this.#made;
    }

    get code(): Code {
      return this.#code?.() ?? this.#error.code;
    }

    get diagnostics(): readonly Diagnostic[] {
      return this.#error.diagnostics;
    }

    get message(): string {
      return this.#error.message;
    }

    set message(message: string) {
      this.#error.message = message;
    }

    get stack(): string | undefined {
      return this.#error.stack;
    }

    set stack(stack: string | undefined) {
      this.#error.stack = stack;
    }

    toJSON(): object {
      return { ...this.#error, ...this };
    }

    [Symbol.for("nodejs.util.inspect.custom")](): SlotwiseError {
      return this.#error;
    }
  }
  Object.setPrototypeOf(DeferredError.prototype, SlotwiseError.prototype);
  return DeferredError;
});

/** An evaluation error that calls `explain` when it is first read. `code` is for one whose code is known sooner. */
export function deferredError(explain: Explain, line?: number, code?: () => Code): SlotwiseError {
  return new (deferredClass())(explain, line, code);
}

/** For what is about to be thrown to a caller, who expects a real `Error` with the stack trace of the call. */
export function undeferred(thrown: unknown): unknown {
  return (thrown instanceof SlotwiseError && deferredClass().made(thrown)) || thrown;
}

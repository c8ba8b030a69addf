import { checkOptions } from "../source/options.ts";
import type { Json } from "../value/value.ts";
import { type CompileOptions, type ContextOf, ENVIRONMENT_OPTIONS, SOURCE_OPTIONS, type ValueOf } from "./options.ts";
import type { Program } from "./program.ts";
import { shapeOfSource } from "./source-shape.ts";
import { Translator } from "./translator.ts";

/**
 * Compiles one slot, or a shape: objects and arrays whose string leaves are slots. It is short for an environment that is
 * used once.
 * @throws {SlotwiseError} with every fault that the source has.
 */
export function compile<RecordSchema = unknown, ResultSchema = unknown>(
  source: unknown,
  options?: CompileOptions<RecordSchema, ResultSchema>,
): Program<ContextOf<RecordSchema>, ValueOf<ResultSchema, Json>>;
export function compile(source: unknown, options: CompileOptions = {}): Program<never, unknown> {
  checkOptions("compile", options, { ...ENVIRONMENT_OPTIONS, ...SOURCE_OPTIONS });
  const translator = new Translator(options);
  return translator.program(shapeOfSource(source, translator.limits), { expect: options.expect });
}

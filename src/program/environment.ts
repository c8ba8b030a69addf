import type { Diagnostic } from "../source/diagnostic.ts";
import { checkOptions, invalidOption } from "../source/options.ts";
import { conformRead } from "../types/public-conform.ts";
import type { Json, JsonObject } from "../value/value.ts";
import { withinStack } from "../value/walk.ts";
import {
  type ContextOf,
  ENVIRONMENT_OPTIONS,
  type EnvironmentOptions,
  SOURCE_OPTIONS,
  type SourceOptions,
  type ValueOf,
} from "./options.ts";
import type { Program } from "./program.ts";
import { createRuleSet, entriesOfRules } from "./rules/rule-set.ts";
import type { RuleSet, Rules } from "./rules/types.ts";
import { shapeOfSource } from "./source-shape.ts";
import { failedTranslation, type Translation, Translator } from "./translator.ts";

/** What many programs share, prepared once. `Input` is the type of a record, and `Conformed` of what `conform` gives. */
export interface Environment<Input = unknown, Conformed = Input> {
  /** As `compile`, with the options of this environment. */
  compile<ResultSchema = unknown>(
    source: unknown,
    options?: SourceOptions<ResultSchema>,
  ): Program<Input, ValueOf<ResultSchema, Json>>;
  /** The verdict on a source, such as one that is being typed into a form. It does not throw for a fault in the source. */
  check(source: unknown, options?: SourceOptions): CheckResult;
  /**
   * Many CEL conditions, matched over one scan of each record.
   * @throws {SlotwiseError} with the faults of every bad rule, each with its id as `address`.
   */
  rules(rules?: Rules): RuleSet<Input>;
  /** As `conform(schema, value)`, without reading the schema again. */
  conform(value: unknown): unknown extends Conformed ? Json : Conformed;
  /** @internal For `slotwise/editor`. */
  readonly translator: Translator;
}

/** What `check` finds. */
export interface CheckResult {
  /** Whether the source would compile. */
  readonly ok: boolean;
  /** Its errors and warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** The JSON Schema of its result, as far as that is known. */
  readonly type: JsonObject;
}

/** Reads the schema and the constants once: changing those objects later changes nothing. */
export function environment<RecordSchema = unknown>(
  options?: EnvironmentOptions<RecordSchema>,
): Environment<ContextOf<RecordSchema>, ValueOf<RecordSchema, unknown>>;
export function environment(options: EnvironmentOptions = {}): Record<keyof Environment, unknown> {
  checkOptions("environment", options, ENVIRONMENT_OPTIONS);
  const translator = new Translator(options);
  const { schema, limits } = translator;
  return {
    translator,
    compile(source: unknown, own?: SourceOptions): Program {
      checkOptions("compile", own, SOURCE_OPTIONS);
      return translator.program(shapeOfSource(source, limits), own);
    },
    check(source: unknown, own?: SourceOptions): CheckResult {
      checkOptions("check", own, SOURCE_OPTIONS);
      return check(translator, source, own);
    },
    rules: (rules: unknown = {}) => createRuleSet(translator, entriesOfRules(rules, translator)),
    conform(value: unknown): Json {
      if (!schema) throw invalidOption("this environment has no schema to conform to", "give environment a schema");
      return conformRead(schema, value, limits);
    },
  };
}

function check(translator: Translator, source: unknown, options: SourceOptions | undefined): CheckResult {
  const verdict = ({ ir, diagnostics, type }: Translation): CheckResult => ({
    ok: ir !== undefined,
    diagnostics,
    type: typeOrAny(type),
  });
  let shape: ReturnType<typeof shapeOfSource>;
  try {
    shape = shapeOfSource(source, translator.limits);
  } catch (error) {
    return verdict(failedTranslation(error));
  }
  return verdict(translator.translate(shape, options));
}

/** A type that is too large to be written out does not keep its source from compiling. */
function typeOrAny(type: () => JsonObject): JsonObject {
  try {
    return withinStack(type);
  } catch (error) {
    return failedTranslation(error).type();
  }
}

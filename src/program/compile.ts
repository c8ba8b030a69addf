import { IrBuilder, shapeNode } from "../ir/builder.ts";
import { guardIr } from "../ir/guard.ts";
import { celFrontEnd } from "../languages/cel/front-end.ts";
import { exprFrontEnd } from "../languages/expr/front-end.ts";
import type { Compilation, FrontEnd } from "../languages/front-end.ts";
import { templateFrontEnd } from "../languages/template/front-end.ts";
import { Budget } from "../source/budget.ts";
import { bareDiagnostic, type Diagnostic, isError, slotDiagnostic } from "../source/diagnostic.ts";
import { problemError, SlotwiseError } from "../source/error.ts";
import { type Limits, limitExceeded, resolveLimits } from "../source/limits.ts";
import { checkOptions } from "../source/options.ts";
import type { SlotText } from "../source/span.ts";
import { typeOfSchema } from "../types/from-schema.ts";
import { requireSchema } from "../types/read-schema.ts";
import { shapeType } from "../types/shape-type.ts";
import { schemaOfType } from "../types/to-schema.ts";
import { mapShape, type Shape } from "../value/shape.ts";
import { withinStack } from "../value/walk.ts";
import { ENGINE_CHOICES, type EngineChoice, tokenizerFor } from "./engine-choice.ts";
import { createProgram, type Program } from "./program.ts";
import { shapeOfSource } from "./source-shape.ts";

/** `expr` is `$:` and `${ }`, `template` is `{{ }}`, and `cel` is a CEL expression. */
export type Syntax = "expr" | "template" | "cel";

export const SYNTAXES: readonly Syntax[] = ["expr", "template", "cel"];

/** Options of `compile`. */
export interface CompileOptions {
  /** `"expr"` if left out. */
  readonly syntax?: Syntax;
  /** The JSON Schema of the whole context. With it, paths and types are checked now, and data as it is read. */
  readonly schema?: unknown;
  /** `"auto"` if left out. */
  readonly engine?: EngineChoice;
  /** Overrides of the default limits. */
  readonly limits?: Partial<Limits>;
}

const FRONT_ENDS: Record<Syntax, FrontEnd> = { expr: exprFrontEnd, template: templateFrontEnd, cel: celFrontEnd };

/**
 * Compiles one slot, or a shape: objects and arrays whose string leaves are slots.
 * @throws {SlotwiseError} with every fault that the source has.
 */
export function compile(source: unknown, options: CompileOptions = {}): Program {
  checkOptions("compile", options, { syntax: SYNTAXES, schema: "any", engine: ENGINE_CHOICES, limits: "object" });
  const shape = withinStack(() => shapeOfSource(source, resolveLimits(options.limits)));
  return compileShape(shape, options);
}

export function compileShape(shape: Shape<SlotText>, options: CompileOptions): Program {
  return withinStack(() => translate(shape, options));
}

function translate(shape: Shape<SlotText>, options: CompileOptions): Program {
  const { engine = "auto", syntax = "expr" } = options;
  if (syntax === "cel" && shape.kind !== "slot") {
    throw problemError("compile", { code: "invalid_syntax", message: "CEL takes one string, not a shape" });
  }
  const limits = resolveLimits(options.limits);
  const budget = new Budget(limits, "compile");
  const schema = options.schema === undefined ? undefined : requireSchema(options.schema, budget);
  const builder = new IrBuilder();
  const context = schema && typeOfSchema(schema);
  const compilation: Compilation = { tokenizer: tokenizerFor(engine), limits, builder, budget, context };

  const diagnostics: Diagnostic[] = [];
  let failed = false;
  const translated = mapShape(shape, (slot) => {
    const { node = { op: "constant", value: null }, type, faults } = FRONT_ENDS[syntax](slot, compilation);
    failed ||= faults.some(isError);
    for (const fault of faults.slice(0, limits.diagnostics + 1 - diagnostics.length))
      diagnostics.push(slotDiagnostic(fault, slot));
    return { node, type };
  });
  if (failed) throw new SlotwiseError("compile", capped(diagnostics, limits));

  const ir = builder.finish(shapeNode(mapShape(translated, ({ node }) => node)));
  return createProgram(schema ? guardIr(ir, schema) : ir, {
    engine,
    limits,
    type: () =>
      schemaOfType(
        shapeType(translated, ({ type }) => type),
        new Budget(limits, "compile"),
      ),
    warnings: diagnostics.slice(0, limits.diagnostics),
  });
}

function capped(diagnostics: readonly Diagnostic[], limits: Limits): readonly Diagnostic[] {
  if (diagnostics.length <= limits.diagnostics) return diagnostics;
  return [...diagnostics.slice(0, -1), bareDiagnostic(limitExceeded("diagnostics", limits, "the number of faults"))];
}

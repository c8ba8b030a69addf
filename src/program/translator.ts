import { IrBuilder, shapeNode } from "../ir/builder.ts";
import { guardIr } from "../ir/guard.ts";
import type { Ir } from "../ir/nodes.ts";
import { celFrontEnd } from "../languages/cel/front-end.ts";
import { exprFrontEnd } from "../languages/expr/front-end.ts";
import type { Compilation, FrontEnd } from "../languages/front-end.ts";
import type { NameUse } from "../languages/name-use.ts";
import { templateFrontEnd } from "../languages/template/front-end.ts";
import { Budget } from "../source/budget.ts";
import {
  bareDiagnostic,
  type Diagnostic,
  type Fault,
  isError,
  type Problem,
  slotDiagnostic,
} from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { type Limits, limitExceeded, resolveLimits } from "../source/limits.ts";
import { looseSlot, type SlotText } from "../source/span.ts";
import { typeOfSchema } from "../types/from-schema.ts";
import { requireSchema } from "../types/read-schema.ts";
import type { Schema } from "../types/schema.ts";
import { shapeType } from "../types/shape-type.ts";
import { schemaOfType } from "../types/to-schema.ts";
import { FAILED, isUnknown, OPEN, objectOf, type Type } from "../types/type.ts";
import { mapShape, type Shape } from "../value/shape.ts";
import type { JsonObject } from "../value/value.ts";
import { withinStack } from "../value/walk.ts";
import { type EngineChoice, tokenizerFor } from "./engine-choice.ts";
import { alwaysFits, expectationFault } from "./expect.ts";
import {
  type ConstantValues,
  checkRoot,
  inlineConstants,
  readConstants,
  schemaUnder,
  typeWithConstants,
} from "./names.ts";
import type { EnvironmentOptions, SourceOptions, Syntax } from "./options.ts";
import { createProgram, type Program } from "./program.ts";

const FRONT_ENDS: Record<Syntax, FrontEnd> = { expr: exprFrontEnd, template: templateFrontEnd, cel: celFrontEnd };

export interface TranslateOptions extends SourceOptions {
  /** Laid over the environment's, for this source alone. */
  readonly constants?: object;
  /** CEL that can never give a bool is refused. */
  readonly isCondition?: boolean;
}

/** A source that has been parsed, checked and lowered. There is an IR exactly when no diagnostic is an error. */
export interface Translation {
  readonly ir?: Ir;
  readonly diagnostics: readonly Diagnostic[];
  /** The JSON Schema of the result. */
  type(): JsonObject;
}

/** The inside of an environment: its options, read once, and the way from a source to its IR. */
export class Translator {
  readonly engine: EngineChoice;
  readonly limits: Limits;
  readonly root: string | undefined;
  /** The schema of the record. */
  readonly schema: Schema | undefined;
  readonly syntax: Syntax;
  readonly #constants: ConstantValues;
  /** The schema of the context, which under `root` holds the record. */
  readonly #contextSchema: Schema | undefined;

  /** The keys and kinds of the options have been checked. */
  constructor({ engine = "auto", syntax = "expr", limits, root, schema, constants = {} }: EnvironmentOptions) {
    checkRoot(root);
    this.engine = engine;
    this.limits = resolveLimits(limits);
    this.root = root;
    this.schema = schema === undefined ? undefined : this.#readSchema(schema, "schema");
    this.syntax = syntax;
    this.#constants = readConstants(constants, root, this.limits);
    this.#contextSchema = this.schema && root !== undefined ? schemaUnder(root, this.schema) : this.schema;
  }

  /** Throws if there is any error. */
  program(shape: Shape<SlotText>, options: TranslateOptions = {}): Program {
    const { ir, diagnostics, type } = this.translate(shape, options);
    if (!ir) throw new SlotwiseError("compile", diagnostics);
    return createProgram(ir, { engine: this.engine, limits: this.limits, type, warnings: diagnostics });
  }

  /** Throws for a fault in the options, and for none in the source. */
  translate(shape: Shape<SlotText>, options: TranslateOptions = {}): Translation {
    const { syntax = this.syntax, expect, constants: own, isCondition } = options;
    const expected = expect === undefined ? undefined : this.#readSchema(expect, "expect");
    const constants = own ? readConstants(own, this.root, this.limits, this.#constants) : this.#constants;
    try {
      return withinStack(() => this.#translate(shape, syntax, constants, expected, isCondition));
    } catch (error) {
      return failedTranslation(error);
    }
  }

  /** For an editor: what the checker finds in one slot. With no schema, any name may be read. */
  namesIn(source: string, syntax: Syntax): { names: NameUse[]; faults: readonly Fault[] } {
    const names: NameUse[] = [];
    const compilation = this.#compilation(syntax, this.#constants);
    try {
      const watched = { ...compilation, context: compilation.context ?? OPEN, names };
      return { names, faults: withinStack(() => FRONT_ENDS[syntax](looseSlot(source), watched).faults) };
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      return { names: [], faults: [] };
    }
  }

  #compilation(syntax: Syntax, constants: ConstantValues): Compilation {
    return {
      tokenizer: tokenizerFor(this.engine),
      limits: this.limits,
      builder: new IrBuilder(),
      budget: new Budget(this.limits, "compile"),
      context: this.#contextType(syntax, constants),
      hasSchema: this.schema !== undefined,
    };
  }

  #translate(
    shape: Shape<SlotText>,
    syntax: Syntax,
    constants: ConstantValues,
    expected?: Schema,
    isCondition?: boolean,
  ): Translation {
    const { limits } = this;
    if (syntax === "cel" && shape.kind !== "slot") return { diagnostics: [bareDiagnostic(CEL_SHAPE)], type: anyType };
    const compilation = { ...this.#compilation(syntax, constants), isCondition };
    const { builder, budget } = compilation;

    const diagnostics: Diagnostic[] = [];
    let failed = false;
    const slots = mapShape(shape, (slot) => {
      const { node = { op: "constant", value: null }, type, faults } = FRONT_ENDS[syntax](slot, compilation);
      failed ||= faults.some(isError);
      for (const fault of faults.slice(0, limits.diagnostics + 1 - diagnostics.length))
        diagnostics.push(slotDiagnostic(fault, slot));
      return { node, type };
    });
    const inferred = (): Type => shapeType(slots, (slot) => slot.type);
    const type = (): JsonObject => {
      const found = inferred();
      return schemaOfType(expected && isUnknown(found) ? typeOfSchema(expected) : found, new Budget(limits, "compile"));
    };
    if (failed) return { diagnostics: capped(diagnostics, limits), type };

    const lowered = builder.finish(shapeNode(mapShape(slots, ({ node }) => node)));
    const ir = inlineConstants({ ...lowered, recordName: this.root }, constants);
    const warnings = diagnostics.slice(0, limits.diagnostics);
    const fault = expected && expectationFault(shape, { node: ir.root, type: inferred() }, expected, budget);
    if (fault) return { diagnostics: [...warnings, fault], type };
    const guarded = this.#contextSchema ? guardIr(ir, this.#contextSchema, budget) : ir;
    const isChecked = expected && !alwaysFits(inferred(), expected);
    return { ir: isChecked ? { ...guarded, expected } : guarded, diagnostics: warnings, type };
  }

  /** Nothing when there is no schema, root or constant to check a name against. */
  #contextType(syntax: Syntax, constants: ConstantValues): Type | undefined {
    const { schema, root } = this;
    if (!schema && root === undefined && constants.size === 0) return undefined;
    const record = schema ? typeOfSchema(schema) : syntax === "expr" ? FAILED : OPEN;
    return typeWithConstants(root === undefined ? record : objectOf([[root, record]]), constants, syntax === "cel");
  }

  #readSchema(schema: unknown, name: "schema" | "expect"): Schema {
    return withinStack(() => requireSchema(schema, new Budget(this.limits, "compile"), { name }));
  }
}

/** A source that goes over a limit stops the work on it with an exception. */
export function failedTranslation(error: unknown): Translation {
  if (!(error instanceof SlotwiseError) || error.code === "wasm_unavailable") throw error;
  return { diagnostics: error.diagnostics, type: anyType };
}

const anyType = (): JsonObject => ({});

const CEL_SHAPE: Problem = {
  code: "invalid_syntax",
  message: "CEL takes one string, not a shape or any other value",
  help: "write the condition as a string; for a shape, use the syntax expr or template",
};

function capped(diagnostics: readonly Diagnostic[], limits: Limits): readonly Diagnostic[] {
  if (diagnostics.length <= limits.diagnostics) return diagnostics;
  return [...diagnostics.slice(0, -1), bareDiagnostic(limitExceeded("diagnostics", limits, "the number of faults"))];
}

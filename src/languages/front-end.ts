import type { Tokenizer } from "../../bindings/tokenizer.ts";
import type { IrBuilder } from "../ir/builder.ts";
import type { Setting } from "../ir/functions/row.ts";
import type { Node } from "../ir/nodes.ts";
import type { Budget } from "../source/budget.ts";
import type { Fault } from "../source/diagnostic.ts";
import type { Limits } from "../source/limits.ts";
import type { SlotText } from "../source/span.ts";
import type { Type } from "../types/type.ts";
import type { NameUse } from "./name-use.ts";

export interface ParseOptions {
  readonly tokenizer: Tokenizer;
  readonly limits: Limits;
  /** Decides which functions exist. `compile` if left out. */
  readonly setting?: Setting;
}

/** There is a tree for any source. Where it has faults it has `missing` nodes, and can be checked but not lowered. */
export interface Parsed<Tree> {
  readonly tree: Tree;
  readonly faults: readonly Fault[];
}

/** What the slots of one `compile` call share. */
export interface Compilation extends ParseOptions {
  readonly builder: IrBuilder;
  readonly budget: Budget;
  /** The type of the context, when a schema, a root or constants were given. */
  readonly context?: Type;
  readonly hasSchema: boolean;
  /** CEL that can never give a bool is refused. */
  readonly isCondition?: boolean;
  /** If given, the checker adds each name that a slot uses. */
  readonly names?: NameUse[];
}

/** There is a node exactly when no fault is an error. Without a schema, the type is what the syntax alone tells. */
export interface TranslatedSlot {
  readonly node?: Node;
  readonly type: Type;
  readonly faults: readonly Fault[];
}

/** Parses, checks and lowers one slot. The dialects call those three stages themselves. */
export type FrontEnd = (slot: SlotText, compilation: Compilation) => TranslatedSlot;

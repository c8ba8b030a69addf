// The one program form. Every operation has exactly one meaning, whichever language it was lowered from.
// Operands are evaluated left to right. "Fails" names a `Failure`, reported at the node's site.

import type { SlotText, Span } from "../source/span.ts";
import type { Schema } from "../types/schema.ts";
import type { Numeric, Value } from "../value/value.ts";
import type { FunctionRow } from "./functions/row.ts";

/** Where an operation was written, and the words for its failures. */
export interface Site {
  readonly slot: SlotText;
  readonly span: Span;
  /** For a read, the parent as written (`.inputs`), or "the context". Else the rule: "`*` takes two numbers". */
  readonly subject: string;
  /** For a read that can also get the wrong kind, the rule. */
  readonly rule?: string;
  /** Its failures name values by CEL's types, such as `map` and `double`. */
  readonly isCel?: boolean;
  /** The way out when an operand has the wrong kind. */
  readonly help?: string;
  /** The way out when an operand is null. */
  readonly nullHelp?: string;
  /** The way out when a key is missing, and no similar one is there. */
  readonly missingHelp?: string;
}

/**
 * Conforms a member as it is read, else fails with `invalidContext`. A member that an object lacks takes the schema's
 * default, or fails if `required`, or else is missing as usual.
 */
export interface Guard {
  readonly schema: Schema;
  readonly required: boolean;
  /** If false, only `types` and `minItems` are checked, and the reads below have guards of their own. */
  readonly whole: boolean;
  /** The value may get defaults. They go into a copy. */
  readonly fills?: boolean;
  /** The keys of the program's `declaredOnly` reads, if the value may have one of them undeclared. */
  readonly hides?: ReadonlySet<string>;
}

/** Variables are numbered within a program. A routine's variables are its own on every call. */
export type Variable = number;

interface Sited {
  readonly site: Site;
}

interface ReadFields extends Sited {
  readonly object: Node;
  readonly guard?: Guard;
}

interface LoopFields extends Sited {
  readonly source: Node;
  readonly element: Variable;
  /** Applies to each element as it is bound. Only arrays are iterated under a guard. */
  readonly guard?: Guard;
}

interface Unary extends Sited {
  readonly operand: Node;
}

interface Binary extends Sited {
  readonly left: Node;
  readonly right: Node;
}

export type Arithmetic = "add" | "subtract" | "multiply" | "divide" | "remainder";
export type Ordering = "less" | "lessOrEqual" | "greater" | "greaterOrEqual";

export type Node = CommonNode | ExactNode | Call | CelNode;

/** A call of the function table. Unless the row says that it short-circuits, every argument is evaluated first. */
export interface Call extends Sited {
  readonly op: "call";
  readonly callee: FunctionRow;
  /** In the order that the operation takes them, and without the lambda. */
  readonly args: readonly Node[];
  /** Runs over the elements of the first argument, which fails with `wrongKind` unless it is a list. */
  readonly lambda?: Lambda;
  /** Applies to each element that the lambda is given. */
  readonly guard?: Guard;
}

export interface Lambda {
  readonly element: Variable;
  readonly index?: Variable;
  readonly body: Node;
  /** Where a result that the operation cannot take is reported. */
  readonly resultSite: Site;
}

export type CommonNode =
  | { readonly op: "constant"; readonly value: Value }
  | { readonly op: "context" }
  /** A container of the context, or an optional of one, conformed by the guard. Any other value passes through. */
  | { readonly op: "conform"; readonly operand: Node; readonly guard: Guard; readonly site?: Site }
  | { readonly op: "variable"; readonly variable: Variable }
  | { readonly op: "array"; readonly items: readonly Node[] }
  /** The keys differ from each other. */
  | { readonly op: "object"; readonly entries: readonly (readonly [string, Node])[] }
  /** The string that the statements print. */
  | ({ readonly op: "text"; readonly body: readonly Statement[] } & Sited)
  /** Fails with `missingKey`, also on a non-object. */
  | ({ readonly op: "fieldOrFail"; readonly key: string } & ReadFields);

/** Exact decimals, strict booleans and navigation through null. An operand of another kind fails with `wrongKind`. */
export type ExactNode =
  /** With `declaredOnly`, a key that the schema did not declare when the object was conformed whole reads as null. */
  /** With `refusesList`, a list fails with `wrongKind`, and so does a string if the key is `length`. */
  | ({
      readonly op: "fieldOrNull";
      readonly key: string;
      readonly refusesList?: boolean;
      readonly declaredOnly?: boolean;
    } & ReadFields)
  | ({ readonly op: "elementOrNull"; readonly index: number } & ReadFields)
  /**
   * A computed key, skipped when the object is null. A fractional index fails with `notWhole`. With `isStrict`, a scalar
   * fails with `wrongKind`, and a position outside a list with `indexOutOfRange`.
   */
  | ({ readonly op: "lookupOrNull"; readonly key: Node; readonly isStrict?: boolean } & ReadFields)
  | ({ readonly op: Arithmetic } & Binary)
  | ({ readonly op: "equal" | "notEqual" } & Binary)
  | ({ readonly op: Ordering } & Binary)
  | ({ readonly op: "and" | "or" | "coalesce" } & Binary)
  | ({ readonly op: "not" } & Unary)
  | ({ readonly op: "negate" | "plus" } & Unary)
  | ({ readonly op: "choose"; readonly test: Node; readonly yes: Node; readonly no: Node } & Sited);

export type Statement =
  | { readonly op: "literal"; readonly text: string }
  /** Null fails with `wrongKind`. So does a container in `printScalar`; `printAny` prints it as `sortedJson`. */
  | ({ readonly op: "printScalar" | "printAny" } & Unary)
  /** `bind` declares a variable and `assign` changes one. */
  | { readonly op: "bind" | "assign"; readonly variable: Variable; readonly value: Node }
  | { readonly op: "if"; readonly arms: readonly Arm[]; readonly otherwise: readonly Statement[] }
  | RangeStatement
  | { readonly op: "break" | "continue" }
  | ({ readonly op: "invoke"; readonly routine: number; readonly argument: Node } & Sited);

/** Runs its `setup`, then its body if `test` is truthy. A later arm runs only when this one does not. */
export interface Arm {
  readonly setup: readonly Statement[];
  readonly test: Node;
  readonly body: readonly Statement[];
}

/** Over an array, an object by sorted key, null, or (without `key`) a whole number. A fraction fails with `notWhole`. */
export interface RangeStatement extends LoopFields {
  readonly op: "range";
  readonly key?: Variable;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

/** A time is in nanoseconds. */
export type CelLiteral =
  | { readonly type: "int" | "uint" | "timestamp" | "duration"; readonly value: bigint }
  /** Beside an exact number, it has the value that was `written`. The parser leaves that to the lowering. */
  | { readonly type: "double"; readonly value: number; readonly written?: Numeric }
  | { readonly type: "bytes"; readonly value: Uint8Array }
  | { readonly type: "type"; readonly value: string };

export type CelOperator = Arithmetic | Ordering | "equal" | "notEqual" | "in" | "not" | "negate";

/**
 * In these operations a failure is a value. Every operand of a strict one is evaluated, and it gives the first error
 * among them. Limits and guards still stop the evaluation at once.
 */
export type CelNode =
  | { readonly op: "celLiteral"; readonly literal: CelLiteral }
  /** Like SQL's UNKNOWN. It spreads as an error does, but any real error replaces it, and as a result it is false. */
  | ({ readonly op: "celUnknown" } & Sited)
  | ({ readonly op: "fieldOrError"; readonly key: string } & ReadFields)
  /** False for a value that is no map. */
  | ({ readonly op: "hasField"; readonly key: string } & ReadFields)
  | ({ readonly op: "lookupOrError"; readonly key: Node } & ReadFields)
  /** An exact number as an int, for one that is declared `integer`. Anything else passes through. Costs nothing. */
  | ({ readonly op: "asInt" } & Unary)
  /** Makes a value optional unless it is already. A read of an optional is optional too, so this is the `?` of `a.?b`. */
  | ({ readonly op: "asOptional" } & Unary)
  /** The variable may hold an error, which then counts only where it is read. */
  | { readonly op: "celBind"; readonly variable: Variable; readonly value: Node; readonly body: Node }
  /** An operator, which is strict. CEL's functions are calls. */
  | ({ readonly op: "celOperator"; readonly name: CelOperator; readonly args: readonly Node[] } & Sited)
  | { readonly op: "celList"; readonly items: readonly Node[] }
  | ({ readonly op: "celMap"; readonly entries: readonly (readonly [Node, Node])[] } & Sited)
  | ({ readonly op: "celAnd" | "celOr" } & Binary)
  | ({ readonly op: "celChoose"; readonly test: Node; readonly yes: Node; readonly no: Node } & Sited)
  /** Over a list, or a map's keys in sorted order. */
  | ({ readonly op: "all" | "exists" | "existsOne"; readonly test: Node } & LoopFields)
  /** `filter` has only a test, `map` a transform and perhaps a test. The first error ends it. */
  | ({ readonly op: "collect"; readonly test?: Node; readonly transform?: Node } & LoopFields)
  /** The root of a condition: an error fails, and the value must have a JSON form. */
  | ({ readonly op: "celResult" } & Unary);

/** A sub-template. */
export interface Routine {
  readonly parameter: Variable;
  readonly body: readonly Statement[];
}

export interface Ir {
  /** The context is an object with the record under this one key. Without it the record is the context, and must be an object. */
  readonly recordName?: string;
  readonly root: Node;
  readonly routines: readonly Routine[];
  readonly variables: number;
  /** The result is conformed to it, and a null under an optional property that takes none is left out. */
  readonly resultSchema?: Schema;
  /** The result must match it, else the program fails with `invalidResult`. The result is not changed. */
  readonly expected?: Schema;
}

export type NodeOf<Op extends Node["op"]> = Node & { readonly op: Op };
export type StatementOf<Op extends Statement["op"]> = Statement & { readonly op: Op };
export type MacroNode = NodeOf<"all" | "exists" | "existsOne" | "collect">;

import type { Span } from "../../source/span.ts";
import type { ScalarName } from "../../types/type.ts";
import type { Value } from "../../value/value.ts";

interface Spanned {
  readonly span: Span;
}

/** One slot. Spans count in `source`. */
export type ExprSlot = Spanned & { readonly source: string } & (
    | { readonly kind: "literal"; readonly text: string }
    | { readonly kind: "interpolation"; readonly parts: readonly (string | Expr)[] }
    | { readonly kind: "expression"; readonly expr: Expr }
  );

export type UnaryOperator = "!" | "-" | "+";
export type BinaryOperator = "??" | "||" | "&&" | "==" | "!=" | "<" | ">" | "<=" | ">=" | "+" | "-" | "*" | "/" | "%";

/** `span` covers a whole node, and `at` its own token: the operator, the key or the function's name. */
interface Marked extends Spanned {
  readonly at: Span;
}

export type Expr = Marked &
  (
    | { readonly kind: "literal"; readonly value: Value; readonly type: ScalarName }
    | { readonly kind: "name"; readonly name: string }
    | { readonly kind: "field"; readonly object: Expr; readonly key: string }
    | { readonly kind: "element"; readonly object: Expr; readonly index: number }
    | { readonly kind: "lookup"; readonly object: Expr; readonly key: Expr }
    | { readonly kind: "unary"; readonly operator: UnaryOperator; readonly operand: Expr }
    | {
        readonly kind: "binary";
        readonly operator: BinaryOperator;
        readonly left: Expr;
        readonly right: Expr;
      }
    | { readonly kind: "conditional"; readonly test: Expr; readonly yes: Expr; readonly no: Expr }
    | { readonly kind: "array"; readonly items: readonly Expr[] }
    | { readonly kind: "object"; readonly entries: readonly (readonly [string, Expr])[] }
    | { readonly kind: "call"; readonly name: string; readonly args: readonly Expr[] }
    /** Only as an argument of a call. */
    | {
        readonly kind: "lambda";
        readonly element: string;
        readonly index?: string;
        /** Where the one or two parameters are written. */
        readonly declaredAt: readonly Span[];
        readonly body: Expr;
      }
    /**
     * An expression that is absent, unfinished or refused. The parser has reported it, and it has no type. `parts` could
     * be read inside it, and `fieldOf` stands before a dot that no name follows.
     */
    | { readonly kind: "missing"; readonly parts: readonly Expr[]; readonly fieldOf?: Expr }
  );

export type ExprOf<Kind extends Expr["kind"]> = Extract<Expr, { readonly kind: Kind }>;

export function missing(span: Span, parts: readonly Expr[] = []): Expr {
  return { kind: "missing", parts, span, at: span };
}

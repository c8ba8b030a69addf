import type { FunctionRow } from "../../ir/functions/row.ts";
import type { CelLiteral } from "../../ir/nodes.ts";
import type { Span } from "../../source/span.ts";

/** A macro's variable. Its uses hold this same object, so names need no resolving after the parse. */
export interface MacroVariable {
  readonly name: string;
  /** Where it is declared. */
  readonly span: Span;
}

interface CelSpans {
  /** The whole expression, with the brackets around it. */
  readonly span: Span;
  /** The token that a fault points at: the operator, the function or the field. */
  readonly token: Span;
}

export type CelTree = CelSpans & CelForm;

export type CelForm =
  | { readonly kind: "constant"; readonly value: string | boolean | null }
  | { readonly kind: "literal"; readonly literal: CelLiteral }
  | RootForm
  | { readonly kind: "variable"; readonly binding: MacroVariable }
  | SelectForm
  | { readonly kind: "has"; readonly path: CelSpans & (SelectForm | RootForm) }
  | { readonly kind: "index"; readonly object: CelTree; readonly key: CelTree; readonly optional: boolean }
  /** A function, or without a row a `CelOperator`. A method's receiver is its first argument. */
  | { readonly kind: "call"; readonly name: string; readonly callee?: FunctionRow; readonly args: readonly CelTree[] }
  | (WithOptionalMembers & { readonly kind: "list"; readonly items: readonly CelTree[] })
  | (WithOptionalMembers & { readonly kind: "map"; readonly entries: readonly (readonly [CelTree, CelTree])[] })
  /** `cel.bind`; or `optMap` or `optFlatMap`, whose variable is what the optional `value` has. */
  | {
      readonly kind: "bind";
      readonly callee: FunctionRow;
      readonly binding: MacroVariable;
      readonly value: CelTree;
      readonly body: CelTree;
    }
  | MissingTree
  | { readonly kind: "and" | "or"; readonly left: CelTree; readonly right: CelTree }
  | { readonly kind: "choose"; readonly test: CelTree; readonly yes: CelTree; readonly no: CelTree }
  | (MacroForm & { readonly kind: "all" | "exists" | "existsOne"; readonly test: CelTree })
  /** `filter` has only a test, `map` a transform and perhaps a test. */
  | (MacroForm & { readonly kind: "collect"; readonly test?: CelTree; readonly transform?: CelTree });

interface RootForm {
  readonly kind: "root";
  readonly name: string;
  /** As in `type(int)`: if the context has no such key, it is the type of that name. */
  readonly mayBeType?: boolean;
}

/** `a.b`, or with `bracketed`, `a['b']`. */
interface SelectForm {
  readonly kind: "select";
  readonly object: CelTree;
  readonly key: string;
  readonly bracketed: boolean;
  /** `a.?b` or `a[?'b']`. */
  readonly optional: boolean;
}

interface WithOptionalMembers {
  /** The positions of the members that are written `[?x]` or `{?k: v}`. */
  readonly optional: readonly number[];
}

/** An expression that is absent, unfinished or refused. The parser has reported it, and it has no type. */
interface MissingTree {
  readonly kind: "missing";
  /** The expressions that could be read inside it. */
  readonly parts: readonly CelTree[];
  /** What stands before a dot that no name follows. */
  readonly fieldOf?: CelTree;
}

interface MacroForm {
  /** As written, such as `exists_one`. */
  readonly name: string;
  readonly source: CelTree;
  readonly binding: MacroVariable;
}

export type TreeOf<Kind extends CelTree["kind"]> = CelTree & { readonly kind: Kind };
export type MacroTree = TreeOf<"all" | "exists" | "existsOne" | "collect">;

export function missing(span: Span, parts: readonly CelTree[] = []): CelTree {
  return { kind: "missing", parts, span, token: span };
}

/** The expressions directly under one, in the order of the source. */
export function subtreesOf(tree: CelTree): readonly CelTree[] {
  switch (tree.kind) {
    case "constant":
    case "literal":
    case "root":
    case "variable":
      return [];
    case "missing":
      return tree.fieldOf ? [tree.fieldOf] : tree.parts;
    case "select":
      return [tree.object];
    case "has":
      return [tree.path.kind === "root" ? tree.path : tree.path.object];
    case "index":
      return [tree.object, tree.key];
    case "bind":
      return [tree.value, tree.body];
    case "call":
      return tree.args;
    case "list":
      return tree.items;
    case "map":
      return tree.entries.flat();
    case "and":
    case "or":
      return [tree.left, tree.right];
    case "choose":
      return [tree.test, tree.yes, tree.no];
    case "collect":
      return [tree.source, tree.test, tree.transform].filter((child) => child !== undefined);
    default:
      return [tree.source, tree.test];
  }
}

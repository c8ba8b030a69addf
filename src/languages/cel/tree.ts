import type { CelFunction, CelLiteral } from "../../ir/nodes.ts";
import type { Span } from "../../source/span.ts";

/** A macro's variable. Its uses hold this same object, so names need no resolving after the parse. */
export interface Binding {
  readonly name: string;
}

interface Spanned {
  /** The whole expression, with the brackets around it. */
  readonly span: Span;
  /** The token that a fault points at: the operator, the function or the field. */
  readonly token: Span;
}

export type CelTree = Spanned & CelForm;

export type CelForm =
  | { readonly kind: "constant"; readonly value: string | boolean | null }
  | { readonly kind: "literal"; readonly literal: CelLiteral }
  | { readonly kind: "root"; readonly name: string }
  | { readonly kind: "variable"; readonly binding: Binding }
  | Select
  | { readonly kind: "has"; readonly path: Spanned & Select }
  | { readonly kind: "index"; readonly object: CelTree; readonly key: CelTree }
  /** An operator or a function. A method's receiver is its first argument. */
  | { readonly kind: "call"; readonly name: CelFunction; readonly args: readonly CelTree[] }
  | { readonly kind: "list"; readonly items: readonly CelTree[] }
  | { readonly kind: "map"; readonly entries: readonly (readonly [CelTree, CelTree])[] }
  | { readonly kind: "and" | "or"; readonly left: CelTree; readonly right: CelTree }
  | { readonly kind: "choose"; readonly test: CelTree; readonly yes: CelTree; readonly no: CelTree }
  | (Macro & { readonly kind: "all" | "exists" | "existsOne"; readonly test: CelTree })
  /** `filter` has only a test, `map` a transform and perhaps a test. */
  | (Macro & { readonly kind: "collect"; readonly test?: CelTree; readonly transform?: CelTree });

/** `a.b`, or with `bracketed`, `a['b']`. */
interface Select {
  readonly kind: "select";
  readonly object: CelTree;
  readonly key: string;
  readonly bracketed: boolean;
}

interface Macro {
  /** As written, such as `exists_one`. */
  readonly name: string;
  readonly source: CelTree;
  readonly binding: Binding;
}

export type TreeOf<Kind extends CelTree["kind"]> = CelTree & { readonly kind: Kind };
export type MacroTree = TreeOf<"all" | "exists" | "existsOne" | "collect">;

/** The expressions directly under one, in the order of the source. */
export function subtreesOf(tree: CelTree): readonly CelTree[] {
  switch (tree.kind) {
    case "constant":
    case "literal":
    case "root":
    case "variable":
      return [];
    case "select":
      return [tree.object];
    case "has":
      return [tree.path.object];
    case "index":
      return [tree.object, tree.key];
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

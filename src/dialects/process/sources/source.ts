import type { YamlNode } from "../../../document/nodes.ts";
import type { YamlField } from "../../field.ts";

/** What is known about the value of a directive. One that has a fault is `unchecked`, as is a structural one. */
export type DirectiveValue =
  { readonly kind: "string" } | { readonly kind: "unchecked" } | { readonly kind: "child"; readonly child: YamlField };

/** A process as it is written, with what each of its directives stands for. */
export interface ProcessSource {
  readonly root: YamlField;
  readonly directives: ReadonlyMap<YamlNode, DirectiveValue>;
}

/** The roots of the processes that it names with `$process`. */
export function childrenOf({ directives }: ProcessSource): YamlField[] {
  return [...directives.values()].flatMap((value) => (value.kind === "child" ? [value.child] : []));
}

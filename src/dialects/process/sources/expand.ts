import type { YamlEntry, YamlMap, YamlNode } from "../../../document/nodes.ts";
import { constantScalar, uncheckedScalar } from "../../../document/scalars.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import type { Span } from "../../../source/span.ts";
import { YamlField } from "../../field.ts";
import { hasType, layoutBelow, settle } from "../../layout.ts";
import { ACTIONS, CHILD_ENTRY, PROCESS, type ProcessLayout } from "../layout.ts";
import type { DeclaredSchema } from "../model.ts";
import type { ChildContract } from "./child-contract.ts";
import { misplacedProcess, secondSpread, stringUnderMerge } from "./messages.ts";
import type { ProcessSource } from "./source.ts";

/** A process in which each directive has been replaced by what is known of its value. */
export interface ExpandedProcess {
  readonly root: YamlField;
  /** The schemas that `$process` fills, by the node that stands for each. */
  readonly filled: ReadonlyMap<YamlNode, Omit<DeclaredSchema, "field">>;
  /** The first directive whose value a run needs, and does not have. */
  readonly unresolved?: Span;
}

/** Where a node stands: at a row of the layout, or at any depth of a slot, a schema or a mapping of schemas. */
type Surrounding = ProcessLayout | "slot" | "schema" | "schemas";

const CALLS: readonly Surrounding[] = [ACTIONS.child, ACTIONS.child_list, CHILD_ENTRY];
const SCHEMA_GROUPS = ["properties", "$defs"];

export function expandDirectives(
  source: ProcessSource,
  contractOf: (child: YamlField) => ChildContract,
): ExpandedProcess {
  const { root, directives } = source;
  if (directives.size === 0) return { root, filled: new Map() };
  const expander = new Expander(source, contractOf);
  const node = expander.expand(root.node, PROCESS);
  root.reporter.leaveUnchecked(expander.unchecked);
  return { root: new YamlField(node, root.reporter), filled: expander.filled, unresolved: expander.unresolved };
}

class Expander {
  readonly filled = new Map<YamlNode, Omit<DeclaredSchema, "field">>();
  readonly unchecked: Span[] = [];
  unresolved: Span | undefined;

  constructor(
    readonly source: ProcessSource,
    readonly contractOf: (child: YamlField) => ChildContract,
  ) {}

  expand(node: YamlNode, surrounding: Surrounding): YamlNode {
    const value = this.source.directives.get(node);
    if (value?.kind === "string") return this.#string(node, surrounding);
    // As the whole of an entry of `children`, a directive gives all of that entry's keys.
    if (value && surrounding === CHILD_ENTRY)
      return this.#spread({ kind: "map", entries: new Map(), span: node.span }, node, surrounding);
    if (value?.kind === "child") this.#report(misplacedProcess(), node);
    if (value) return this.#leaveUnchecked(node);
    if (node.kind === "scalar") return node;
    const own = narrow(surrounding, node);
    if (node.kind === "list") {
      return { ...node, items: node.items.map((item, index) => this.expand(item, surroundingBelow(own, index))) };
    }
    const entries = new Map(Array.from(node.entries, ([key, entry]) => [key, this.#entry(entry, own)]));
    const [spread, ...others] = (node.spreads ?? []).filter((directive) => this.source.directives.has(directive));
    for (const other of others) this.#report(secondSpread(), other);
    const map = { ...node, entries, isUnchecked: node.isUnchecked || others.length > 0 };
    return spread ? this.#spread(map, spread, own) : map;
  }

  #entry(entry: YamlEntry, within: Surrounding): YamlEntry {
    const isIgnored = entry.key.startsWith("x-") && ignoresExtensions(within);
    return isIgnored ? entry : { ...entry, value: this.expand(entry.value, surroundingBelow(within, entry.key)) };
  }

  /** A typed directive. Where no string is allowed, it is left for the layout's check to refuse. */
  #string(node: YamlNode, surrounding: Surrounding): YamlNode {
    const row = narrow(surrounding, node);
    const slot = (typeof surrounding !== "string" && surrounding.slot) || (typeof row !== "string" && row.slot);
    if (slot && slot.kind === "condition") return this.#leaveUnchecked(node);
    if (slot || typeof row === "string") return { ...node, hasUnknownText: true };
    if (row.type !== "string" || !hasType(row, node)) return node;
    if (row.values || row.pattern) return this.#leaveUnchecked(node);
    // A name, a code or a zone is only handed on, so a run can do with the directive's own text.
    this.unchecked.push(node.span);
    return { ...node, isUnchecked: true };
  }

  #spread(map: YamlMap, directive: YamlNode, surrounding: Surrounding): YamlMap {
    const value = this.source.directives.get(directive);
    if (value?.kind === "child" && CALLS.includes(surrounding)) return this.#fill(map, directive, value.child);
    // An action whose type is not known has a fault of its own, or may be a call.
    const mayBeCall =
      typeof surrounding !== "string" && surrounding.type === "mapping" && surrounding.noun === "an action";
    if (value?.kind === "child" && !mayBeCall) this.#report(misplacedProcess(), directive);
    if (value?.kind === "string") this.#report(stringUnderMerge(directive.directive?.name ?? ""), directive);
    this.#leaveUnchecked(directive);
    return { ...map, isUnchecked: true, unfinishedKey: undefined };
  }

  /** Each key that is filled is marked at the directive. A written key stays as it is. */
  #fill(map: YamlMap, { span }: YamlNode, child: YamlField): YamlMap {
    const { name, input, result, raises, isComplete } = this.contractOf(child);
    const scalar = (value: string | null): YamlNode => constantScalar(value, span);
    const schema = (declared: Omit<DeclaredSchema, "field"> | null): YamlNode => {
      const node = scalar(declared && "");
      if (declared) this.filled.set(node, declared);
      return node;
    };
    const entryOf = (key: string, value: YamlNode): [string, YamlEntry] => [key, { key, keySpan: span, value }];
    const codes = new Map(Array.from(raises, ([code, data]) => entryOf(code, schema(data))));
    const keys: Record<string, YamlNode | undefined> = {
      name: name === "" ? uncheckedScalar(span) : scalar(name),
      input_schema: input && schema(input),
      result_schema: result && schema(result),
      raises:
        codes.size > 0 || !isComplete ? { kind: "map", entries: codes, span, isUnchecked: !isComplete } : undefined,
    };
    const filled = Object.entries(keys).flatMap(([key, value]) => (value ? [entryOf(key, value)] : []));
    return { ...map, entries: new Map([...filled, ...map.entries]) };
  }

  #leaveUnchecked(node: YamlNode): YamlNode {
    const { span } = node;
    this.unchecked.push(span);
    this.unresolved ??= span;
    return node.kind === "scalar" ? { ...node, isUnchecked: true } : uncheckedScalar(span);
  }

  #report(problem: Problem, { span }: YamlNode): void {
    this.source.root.reporter.report({ ...problem, span });
  }
}

/** A row that takes anything is a slot or a schema. */
function narrow(surrounding: Surrounding, node: YamlNode): Surrounding {
  if (typeof surrounding === "string") return surrounding;
  const row = settle(surrounding, node) ?? surrounding;
  return row.type !== "any" ? row : row.slot ? "slot" : "schema";
}

function surroundingBelow(surrounding: Surrounding, step: string | number): Surrounding {
  if (surrounding === "slot") return surrounding;
  if (typeof surrounding === "string")
    return surrounding === "schema" && SCHEMA_GROUPS.includes(String(step)) ? "schemas" : "schema";
  // What stands in a value of the wrong type, or under an unknown key, is never read.
  return (surrounding.type !== "either" && surrounding.type !== "variants" && layoutBelow(surrounding, step)) || "slot";
}

/** Whether a key that starts with `x-` is the author's own, and no part of the process. */
function ignoresExtensions(surrounding: Surrounding): boolean {
  if (typeof surrounding === "string") return surrounding === "schema";
  return surrounding.type === "mapping" && surrounding.rest !== CHILD_ENTRY;
}

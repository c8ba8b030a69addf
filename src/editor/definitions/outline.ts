import { type Layout, layoutBelow, type SettledLayout, settle } from "../../dialects/layout.ts";
import { LOOP } from "../../dialects/loop/layout/document.ts";
import { PROCESS } from "../../dialects/process/layout.ts";
import type { Dialect } from "../../document/kind.ts";
import type { YamlNode } from "../../document/nodes.ts";
import type { Span } from "../../source/span.ts";
import { dialectOf } from "../../workspace/identify.ts";

/** A YAML node with its row of the layout and its place in the document. A node that aliases share has several. */
export class OutlineNode {
  readonly root: OutlineNode;
  /** The option or variant of `row` that applies. */
  readonly layout: SettledLayout | undefined;
  readonly children: readonly OutlineNode[];

  constructor(
    readonly node: YamlNode,
    /** Absent inside a slot or a schema, and under a key that the layout does not know. */
    readonly row: Layout | undefined,
    readonly parent?: OutlineNode,
    readonly key?: string,
    readonly keySpan?: Span,
  ) {
    const layout = row && settle(row, node);
    this.root = parent?.root ?? this;
    this.layout = layout;
    if (node.kind === "map") {
      const below = (step: string): Layout | undefined =>
        layout?.type === "mapping" ? layoutBelow(layout, step) : undefined;
      this.children = Array.from(
        node.entries.values(),
        (entry) => new OutlineNode(entry.value, below(entry.key), this, entry.key, entry.keySpan),
      );
    } else {
      const item = layout?.type === "list" ? layout.item : undefined;
      this.children = node.kind === "list" ? node.items.map((child) => new OutlineNode(child, item, this)) : [];
    }
  }

  get dialect(): Dialect {
    return dialectOf(this.root.node);
  }

  /** The string, if it is one. */
  get text(): string | undefined {
    return this.node.kind === "scalar" && typeof this.node.value === "string" ? this.node.value : undefined;
  }

  /** Its row, if that is one of a string. */
  get stringRow(): Extract<SettledLayout, { type: "string" }> | undefined {
    return this.layout?.type === "string" ? this.layout : undefined;
  }

  /** Its row, if that is one of a mapping. */
  get mappingRow(): Extract<SettledLayout, { type: "mapping" }> | undefined {
    return this.layout?.type === "mapping" ? this.layout : undefined;
  }

  get(...keys: readonly string[]): OutlineNode | undefined {
    return keys.reduce<OutlineNode | undefined>((at, key) => at?.children.find((child) => child.key === key), this);
  }

  /** This or the nearest above it that passes a test. */
  closest(test: (outline: OutlineNode) => boolean): OutlineNode | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** The nearest task or node. */
  get step(): OutlineNode | undefined {
    return this.closest(({ parent }) => parent?.layout?.type === "list" && parent.layout.namedBy !== undefined);
  }

  /** The tasks, or the nodes of the graph whose names count here. A sub-loop's contract is about its body. */
  get steps(): readonly OutlineNode[] {
    if (this.dialect === "process") return this.root.get("tasks")?.children ?? [];
    const part = this.closest(
      ({ key, parent }) => (key === "body" || key === "contract") && !!parent && parent === parent.step,
    );
    return (part?.parent?.get("body", "nodes") ?? this.root.get("graph", "nodes"))?.children ?? [];
  }

  /** The inputs that its definition declares. */
  get inputs(): readonly OutlineNode[] {
    return (
      (this.dialect === "loop" ? this.root.get("inputs") : this.root.get("input_schema", "properties"))?.children ?? []
    );
  }
}

export function outlineOf(root: YamlNode): OutlineNode {
  return new OutlineNode(root, dialectOf(root) === "loop" ? LOOP : PROCESS);
}

/** Every node of some outlines, each before those within it. */
export function flatten(outlines: readonly OutlineNode[], all: OutlineNode[] = []): OutlineNode[] {
  for (const outline of outlines) {
    all.push(outline);
    flatten(outline.children, all);
  }
  return all;
}

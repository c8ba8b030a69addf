import type { YamlNode } from "./nodes.ts";
import { booleanWord } from "./plain-scalars.ts";
import { constantScalar } from "./scalars.ts";

type NodeRewrite = (node: YamlNode) => YamlNode;

/** A Loop in which `yes`, `off` and the like are booleans, in the fields that CompozyOS decodes into a Go `bool`. */
export function withLoopBooleans(root: YamlNode): YamlNode {
  return members({ inputs: each(members({ required: asBoolean })), graph: inGraph })(root);
}

function inGraph(graph: YamlNode): YamlNode {
  const inNode = members({
    on_error: members({ allow_fail: asBoolean }),
    session: members({ isolated: asBoolean }),
    body: inGraph,
  });
  return members({ nodes: each(inNode) })(graph);
}

function asBoolean(node: YamlNode): YamlNode {
  const value = node.kind === "scalar" && typeof node.value === "string" ? booleanWord(node.value) : undefined;
  return value === undefined ? node : constantScalar(value, node.span);
}

function members(rewrites: Readonly<Record<string, NodeRewrite>>): NodeRewrite {
  return (node) => rewriteEntries(node, (key) => (Object.hasOwn(rewrites, key) ? rewrites[key] : undefined));
}

function each(rewrite: NodeRewrite): NodeRewrite {
  return (node) =>
    node.kind === "list" ? { ...node, items: node.items.map(rewrite) } : rewriteEntries(node, () => rewrite);
}

function rewriteEntries(node: YamlNode, rewriteOf: (key: string) => NodeRewrite | undefined): YamlNode {
  if (node.kind !== "map") return node;
  const entries = new Map(node.entries);
  for (const [key, entry] of entries) {
    const rewrite = rewriteOf(key);
    if (rewrite) entries.set(key, { ...entry, value: rewrite(entry.value) });
  }
  return { ...node, entries };
}

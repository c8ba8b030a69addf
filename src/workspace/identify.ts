import { nodeAt } from "../document/convert.ts";
import { type Dialect, dialectOfKeys } from "../document/kind.ts";
import type { YamlNode } from "../document/nodes.ts";
import type { Path } from "../source/path.ts";

/** A file of such a name is a definition, whatever it holds. */
export const DEFINITION_NAME = /(?:\.genroc|(?:^|[./\\])loop)\.ya?ml$|\.genroc\.json$/i;

export const NAME_PATH: Record<Dialect, Path> = { process: ["name"], loop: ["meta", "name"] };

export function dialectOf(root: YamlNode): Dialect {
  return dialectOfKeys((key) => root.kind === "map" && root.entries.has(key));
}

export function nameOf(root: YamlNode): string | undefined {
  return textAt(root, NAME_PATH[dialectOf(root)]) || undefined;
}

/** Tells a definition from the other YAML in a repository, much of which has an `apiVersion`, a `name` or `tasks`. */
export function resemblesDefinition(root: YamlNode): boolean {
  const has = (...path: Path): boolean => nodeAt(root, path) !== undefined;
  if (dialectOf(root) === "process") return has("tasks", 0, "switch") || (has("name") && has("tasks", 0, "id"));
  if (textAt(root, ["apiVersion"])?.startsWith("compozy.loop") || textAt(root, ["kind"]) === "Loop") return true;
  return !has("apiVersion") && (has("graph", "nodes", 0, "class") || (has("meta", "name") && has("contract")));
}

function textAt(root: YamlNode, path: Path): string | undefined {
  const node = nodeAt(root, path);
  return node?.kind === "scalar" && typeof node.value === "string" ? node.value : undefined;
}

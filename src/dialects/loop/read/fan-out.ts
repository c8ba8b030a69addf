import type { Problem } from "../../../source/diagnostic.ts";
import type { YamlField } from "../../field.ts";
import * as messages from "../messages/graph.ts";
import type { Alias, FanOut } from "../model.ts";
import { isRoot } from "../tables/roots.ts";
import { countOf, filled, NAME } from "./fields.ts";

export function readFanOut(node: YamlField): FanOut {
  const item = readAlias(filled(node, "bind_as"), "item");
  const index = readAlias(filled(node, "index_as"), "index", item);
  // CompozyOS reads 0 as "not set".
  const batchSize = Math.min(Math.max(1, countOf(node.get("batch_size")) ?? 1), Number.MAX_SAFE_INTEGER);
  return { batchSize, aliases: [item, index].filter((alias) => !!alias) };
}

function readAlias(field: YamlField | undefined, of: Alias["of"], twin?: Alias): Alias | undefined {
  const name = field?.text;
  if (!field || name === undefined) return undefined;
  const conflict = conflictOf(name, twin);
  if (conflict) field.report(conflict);
  return { name, of, field, isFaulty: conflict !== undefined };
}

function conflictOf(name: string, twin: Alias | undefined): Problem | undefined {
  if (!NAME.test(name)) return messages.aliasMalformed(name);
  if (isRoot(name) || name === "output") return messages.aliasReserved(name);
  return name === twin?.name ? messages.aliasIsTwin(name) : undefined;
}

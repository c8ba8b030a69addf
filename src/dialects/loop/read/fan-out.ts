import type { Problem } from "../../../source/diagnostic.ts";
import { compareNumbers, isWhole, numberText } from "../../../value/number.ts";
import type { YamlField } from "../../field.ts";
import * as messages from "../messages/graph.ts";
import type { Alias, FanOut } from "../model.ts";
import { isRoot } from "../tables/roots.ts";
import { filled, NAME } from "./fields.ts";

export function readFanOut(node: YamlField): FanOut {
  if (!filled(node, "collection")) node.reportAtStart(messages.collectionRequired());
  checkBound(node);
  const item = readAlias(filled(node, "bind_as"), "item");
  const index = readAlias(filled(node, "index_as"), "index", item);
  return { batchSize: readBatchSize(node.given("batch_size")), aliases: [item, index].filter((alias) => !!alias) };
}

function checkBound(node: YamlField): void {
  const field = node.given("max_fan_out");
  const bound = field?.number();
  if (!field) node.reportAtStart(messages.boundRequired());
  if (bound === undefined) return;
  if (compareNumbers(bound, 0) <= 0) field?.report(messages.boundRequired());
  else if (!isWhole(bound)) field?.refuse("a whole number");
}

/** CompozyOS reads 0 as "not set". */
function readBatchSize(field: YamlField | undefined): number {
  const size = field?.number() ?? 1;
  if (isWhole(size) && compareNumbers(size, 0) >= 0) {
    return Math.min(Math.max(1, Number(numberText(size))), Number.MAX_SAFE_INTEGER);
  }
  field?.report(messages.batchSizeInvalid());
  return 1;
}

function readAlias(field: YamlField | undefined, of: Alias["of"], twin?: Alias): Alias | undefined {
  const name = field?.string();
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

import type { YamlField } from "../../field.ts";
import { SWITCH_CASE } from "../layout.ts";
import type { Clause } from "../model.ts";
import { readKeys } from "./keys.ts";
import { earlyCatchAllCase, noCatchAllCase } from "./messages.ts";
import type { Readers } from "./readers.ts";

/** A switch that is only a target reads as one case. */
export function readSwitch(field: YamlField | undefined, task: number, { slots, routes }: Readers): Clause[] {
  if (field?.text !== undefined) return [{ field, route: routes.target(field, { phase: "switch", task }) }];
  const items = field?.items() ?? [];
  let hasCatchAll = false;
  const cases = items.map((item, clause): Clause => {
    const keys = readKeys(item, SWITCH_CASE);
    const test = keys?.get("case");
    hasCatchAll ||= !test;
    if (!keys) return { field: item, route: routes.gap() };
    // A key that is not known may be the condition under another name.
    if (!test && !keys.hasUnknownKey && clause < items.length - 1) item.reportAtStart(earlyCatchAllCase());
    const moment = { phase: "switch", task, clause } as const;
    return {
      field: item,
      test: slots.read(keys, "case", moment),
      route: routes.route(keys, { ...moment, matched: true }),
    };
  });
  const mayHaveMore = field?.node.isUnchecked;
  if (!hasCatchAll && !mayHaveMore) items.at(-1)?.reportAtStart(noCatchAllCase());
  if (!hasCatchAll || mayHaveMore) routes.gap();
  return cases;
}

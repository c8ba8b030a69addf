import { isNumeric, isWhole } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";
import type { YamlField } from "../../field.ts";
import { amountOf, DEFAULT_DELAY_MS } from "../literals/backoff.ts";
import type { Retry, SlotModel, TaskMoment } from "../model.ts";
import { Keys } from "./keys.ts";
import { RETRY } from "./layouts.ts";
import { badRetryLiteral, maxDelayBelowDelay } from "./messages.ts";
import { literalOf, type SlotReader } from "./slots.ts";

interface LiteralRule {
  allows(value: Value): boolean;
  readonly words: string;
}

const isCount = (value: Value, least: number): boolean =>
  isNumeric(value) && isWhole(value) && (amountOf(value) ?? 0) >= least;

const DELAY: LiteralRule = { allows: (value) => (amountOf(value) ?? 0) > 0, words: "above 0, and in ms, s, m or h" };

const LITERALS = {
  retries: { allows: (value) => isCount(value, 1), words: "a whole number, 1 or more" },
  factor: { allows: (value) => (amountOf(value) ?? 0) >= 1, words: "1 or more" },
  delay: DELAY,
  max_delay: DELAY,
} satisfies Record<string, LiteralRule>;

export function readRetry(field: YamlField | undefined, moment: TaskMoment, slots: SlotReader): Retry | undefined {
  if (!field) return undefined;
  if (field.node.kind === "map") return readBackoff(new Keys(field, RETRY), moment, slots);
  const count = field.value();
  if (isCount(count, 0)) return { retries: amountOf(count) ?? 0 };
  field.report(badRetryLiteral("retry", "a whole number, 0 or more, or a mapping such as { retries: 3 }"));
  return undefined;
}

function readBackoff(keys: Keys, moment: TaskMoment, slots: SlotReader): Retry {
  const read = (name: keyof typeof LITERALS, field = keys.get(name)): SlotModel | undefined => {
    const slot = slots.read(name, field, moment);
    const literal = literalOf(slot?.shape);
    if (literal === undefined || LITERALS[name].allows(literal)) return slot;
    field?.report(badRetryLiteral(field.entry?.key ?? name, LITERALS[name].words));
    return undefined;
  };
  const retries = read("retries", keys.atMostOne(["retries", "attempts"])?.[1] ?? keys.require("retries"));
  const [delay, factor, maxDelay] = [read("delay"), read("factor"), read("max_delay")];
  const floor = keys.get("delay") ? amountOf(literalOf(delay?.shape)) : DEFAULT_DELAY_MS;
  const ceiling = amountOf(literalOf(maxDelay?.shape));
  if (floor !== undefined && ceiling !== undefined && ceiling < floor) maxDelay?.field.report(maxDelayBelowDelay());
  return { retries: retries ?? 0, delay, factor, maxDelay };
}

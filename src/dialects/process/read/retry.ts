import { isNumeric, isWhole } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";
import type { YamlField } from "../../field.ts";
import { BACKOFF } from "../layout.ts";
import { amountOf, DEFAULT_DELAY_MS } from "../literals/backoff.ts";
import type { Retry, SlotModel, TaskMoment } from "../model.ts";
import { literalOf } from "../shapes.ts";
import { Keys } from "./keys.ts";
import { badRetryLiteral, maxDelayBelowDelay } from "./messages.ts";
import type { SlotReader } from "./slots.ts";

interface LiteralRule {
  allows(value: Value): boolean;
  readonly words: string;
}

const COUNT: LiteralRule = {
  allows: (value) => isNumeric(value) && isWhole(value) && (amountOf(value) ?? 0) >= 1,
  words: "a whole number, 1 or more",
};
const DELAY: LiteralRule = { allows: (value) => (amountOf(value) ?? 0) > 0, words: "above 0, and in ms, s, m or h" };

const LITERALS = {
  retries: COUNT,
  attempts: COUNT,
  factor: { allows: (value) => (amountOf(value) ?? 0) >= 1, words: "1 or more" },
  delay: DELAY,
  max_delay: DELAY,
} satisfies Record<string, LiteralRule>;

export function readRetry(field: YamlField | undefined, moment: TaskMoment, slots: SlotReader): Retry | undefined {
  if (field?.node.kind === "map") return readBackoff(new Keys(field, BACKOFF), moment, slots);
  const count = field?.value();
  return count !== undefined && COUNT.allows(count) ? { retries: amountOf(count) ?? 0 } : field && { retries: 0 };
}

function readBackoff(keys: Keys<typeof BACKOFF>, moment: TaskMoment, slots: SlotReader): Retry {
  const read = (name: keyof typeof LITERALS): SlotModel | undefined => {
    const slot = slots.read(keys, name, moment);
    const literal = literalOf(slot?.shape);
    if (literal === undefined || LITERALS[name].allows(literal)) return slot;
    slot?.field.report(badRetryLiteral(name, LITERALS[name].words));
    return undefined;
  };
  const retries = read(keys.firstOf(["retries", "attempts"]) ?? "retries");
  const [delay, factor, maxDelay] = [read("delay"), read("factor"), read("max_delay")];
  const floor = keys.get("delay") ? amountOf(literalOf(delay?.shape)) : DEFAULT_DELAY_MS;
  const ceiling = amountOf(literalOf(maxDelay?.shape));
  if (floor !== undefined && ceiling !== undefined && ceiling < floor) maxDelay?.field.report(maxDelayBelowDelay());
  return { retries: retries ?? 0, delay, factor, maxDelay };
}

import { MEMBER_STEPS, SECRET_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { getOwn, isArray, isObject, keysOf } from "../../../value/kind.ts";
import type { Value, ValueObject } from "../../../value/value.ts";
import { Masker } from "../../masking/masker.ts";
import { isSensitiveKey } from "./credentials.ts";

const STRING_BYTES = 4096;
/** A shorter string, such as "none", would be found in ordinary text. */
const SHORTEST_SECRET = 8;
/** What is only shown, and not sent, can afford to lose a short word by chance. */
const SHORTEST_SHOWN_SECRET = 5;

/** What an effect's templates may read. The masker also learns the sensitive inputs, to hide them wherever they recur. */
export function redactedContext(roots: ValueObject, masker: Masker, budget: Budget): ValueObject {
  const inputs = getOwn(roots, "inputs") ?? {};
  for (const secret of sensitiveStrings(inputs, SHORTEST_SECRET, budget)) {
    budget.spend(secret.length * SECRET_STEPS);
    masker.add(secret);
  }
  return {
    inputs: masker.value(inputs, { budget, keepsKeys: true }),
    effect: masker.value(getOwn(roots, "effect") ?? {}, { budget, keepsKeys: true, maxBytes: STRING_BYTES }),
  };
}

/** For what the command prints: hides the sensitive inputs, and leaves the rest of a prompt as it would be sent. */
export function inputMasker(inputs: Value, budget: Budget): Masker {
  const masker = new Masker({ mask: "***" });
  for (const secret of sensitiveStrings(inputs, SHORTEST_SHOWN_SECRET, budget)) masker.add(secret);
  return masker;
}

/** The strings under sensitive keys that are long enough to be looked for in other text. */
function* sensitiveStrings(inputs: Value, shortest: number, budget: Budget): Generator<string> {
  // A set's iterator visits what is added to it, and each value once, so a cycle ends.
  const [plain, sensitive] = [new Set([inputs]), new Set<Value>()];
  for (const values of [plain, sensitive]) {
    for (const value of values) {
      budget.spend(MEMBER_STEPS);
      if (isArray(value)) for (const element of value) values.add(element);
      else if (isObject(value)) {
        for (const key of keysOf(value)) (isSensitiveKey(key) ? sensitive : values).add(value[key] ?? null);
      } else if (values === sensitive && typeof value === "string" && value.length >= shortest) yield value;
    }
  }
}

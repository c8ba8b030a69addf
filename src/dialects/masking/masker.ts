import { MEMBER_STEPS, SEARCH_PASSES, SECRET_MATCH_STEPS, textSteps } from "../../../assembly/shared/steps.ts";
import type { Budget } from "../../source/budget.ts";
import { shorten } from "../../source/names.ts";
import type { Span } from "../../source/span.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import { isNumeric, numberText } from "../../value/number.ts";
import type { Value } from "../../value/value.ts";
import { Trail } from "../../value/walk.ts";
import { cutToBytes } from "./cut.ts";
import { inOriginal, readingsOf } from "./readings.ts";
import { SecretFinder } from "./secret-finder.ts";

/** How a dialect hides things, and what it hides besides the secrets that it is told. */
export interface MaskPolicy {
  /** Stands in for whatever is hidden. */
  readonly mask: string;
  /** Each finds one kind of credential by its form, giving spans in the order of their ends. */
  readonly detectors?: readonly ((text: string) => Iterable<Span>)[];
  /** Whether all of the value under a key is hidden. */
  readonly isSensitiveKey?: (key: string) => boolean;
}

export interface ValueMasking {
  readonly budget: Budget;
  /** Each string is cut to this many bytes, after it is masked. */
  readonly maxBytes?: number;
  /** Leaves keys alone, for data that a template has yet to read by name. */
  readonly keepsKeys?: boolean;
}

/** Hides secrets in any case and through escapes, in time that is linear in the text. */
export class Masker {
  readonly #policy: MaskPolicy;
  readonly #secrets = new Set<string>();
  #finder: SecretFinder | undefined;

  constructor(policy: MaskPolicy) {
    this.#policy = policy;
  }

  add(secret: string): void {
    if (secret === "" || this.#secrets.has(secret)) return;
    this.#secrets.add(secret);
    this.#finder = undefined;
  }

  text(text: string, budget?: Budget): string {
    let shown = "";
    let at = 0;
    for (const { start, end } of this.find(text, budget)) {
      shown += text.slice(at, start) + this.#policy.mask;
      at = end;
    }
    return shown + text.slice(at);
  }

  /** What is to be hidden, in order. All is found before any is replaced, so that one cannot spoil the match of another. */
  find(text: string, budget?: Budget): Span[] {
    const { detectors = [] } = this.#policy;
    if (this.#secrets.size === 0 && detectors.length === 0) return [];
    this.#finder ??= new SecretFinder(new Set([...this.#secrets].flatMap(formsOf)));
    const found: Span[] = [];
    for (const reading of readingsOf(text, budget)) {
      budget?.spend(SEARCH_PASSES * textSteps(reading.text.length));
      for (const spans of [this.#finder.find(reading.text), ...detectors.map((detect) => detect(reading.text))]) {
        for (const span of merged(spans, budget)) found.push(inOriginal(reading, span));
      }
    }
    return merged(found.sort((left, right) => left.end - right.end));
  }

  /** A copy with its strings, numbers and keys masked. */
  value(root: Value, { budget, maxBytes = Infinity, keepsKeys = false }: ValueMasking): Value {
    const { mask, isSensitiveKey } = this.#policy;
    const trail = new Trail(budget.limits);
    const member = (key: string, value: Value): [string, Value] => {
      budget.spend(textSteps(key.length));
      return [keepsKeys ? key : this.text(key, budget), isSensitiveKey?.(key) ? mask : visit(value)];
    };
    const visit = (value: Value): Value => {
      budget.spend(MEMBER_STEPS);
      if (typeof value === "string") return cutToBytes(this.text(value, budget), maxBytes);
      if (isNumeric(value)) return this.text(numberText(value), budget) === numberText(value) ? value : mask;
      if (!isArray(value) && !isObject(value)) return value;
      trail.enter(value);
      const copy = isArray(value)
        ? value.map(visit)
        : Object.fromEntries(keysOf(value).map((key) => member(key, value[key] ?? null)));
      trail.leave();
      return copy;
    };
    try {
      return visit(root);
    } catch (error) {
      throw trail.explain(error);
    }
  }
}

/**
 * The texts that give a secret away. A message cuts a long key short, a change of case can change a length (ß is SS),
 * a URL replaces a lone surrogate, and whatever looks like an escape in the secret is decoded with the text around it.
 */
function formsOf(secret: string): string[] {
  const forms = [secret, shorten(secret), secret.toUpperCase(), secret.toLowerCase(), secret.toWellFormed()];
  return [...new Set(forms)].flatMap((form) => Array.from(readingsOf(form), ({ text }) => text));
}

/** Joins the spans that overlap or touch. They must come in the order of their ends. */
function merged(spans: Iterable<Span>, budget?: Budget): Span[] {
  const apart: Span[] = [];
  for (const span of spans) {
    budget?.spend(SECRET_MATCH_STEPS);
    let { start } = span;
    while ((apart.at(-1)?.end ?? -1) >= start) start = Math.min(start, apart.pop()?.start ?? start);
    apart.push({ start, end: span.end });
  }
  return apart;
}

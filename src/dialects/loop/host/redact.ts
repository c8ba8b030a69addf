import { MEMBER_STEPS, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Budget } from "../../../source/budget.ts";
import { once } from "../../../source/once.ts";
import type { Span } from "../../../source/span.ts";
import { isArray, isObject, keysOf } from "../../../value/kind.ts";
import { isNumeric, numberText } from "../../../value/number.ts";
import type { Value } from "../../../value/value.ts";
import { Trail } from "../../../value/walk.ts";
import { spellingsOf } from "../../secret-spellings.ts";
import { cutToBytes } from "./cut.ts";
import { SecretFinder } from "./secret-finder.ts";

export const REDACTED = "[REDACTED]";
/** Searching a text takes about as long as copying it this many times. */
const SEARCH_PASSES = 4;
const MATCH_STEPS = 32;

const HARMLESS_KEY = /(?:hash|digest|fingerprint|^tokenpresent)$/;
const SENSITIVE_KEY = /* @__PURE__ */ new RegExp(
  [
    "token$|secret$|apikey|authtoken|accesstoken|refreshtoken|idtoken|claimtoken|leasetoken|bottoken|oauthcode",
    "clientsecret|webhooksecret|codeverifier|pkce|bearer|secretbinding|secretref|password|credential|privatekey",
    "authorization",
  ].join("|"),
);

// Each captures what is to be hidden, right after its match. A capture stops where the next match could begin (at a
// space, at a slash), so no character is read more than a few times.
const CREDENTIALS = [/bearer[ \t]+(?=([\w.~+/=-]+))/gi, /:\/\/(?=([^\s/:"]*:[^\s/"]*)@)/g];

export interface Redaction {
  readonly budget: Budget;
  /** Each string is cut to this many bytes, after it is redacted. */
  readonly maxBytes?: number;
  /** Whether keys are redacted too. They are not in what a template has yet to read by name. */
  readonly inKeys?: boolean;
}

/** Writes over credentials and the host's secrets, in time that is linear in the text. */
export class Redactor {
  readonly #finder: () => SecretFinder;

  constructor(secrets: readonly string[]) {
    // Most lists of effects are absent, and need no finder.
    this.#finder = once(() => new SecretFinder(new Set(secrets.flatMap(spellingsOf))));
  }

  /** All that is hidden is found in the text as it came, so that hiding one thing cannot spoil the match of another. */
  text(text: string, budget?: Budget): string {
    const finds = [this.#finder().find(text), ...CREDENTIALS.map((pattern) => captures(pattern, text))];
    const found = finds.flatMap((spans) => merged(spans, budget));
    let shown = "";
    let at = 0;
    for (const { start, end } of merged(found.sort((left, right) => left.end - right.end))) {
      shown += text.slice(at, start) + REDACTED;
      at = end;
    }
    return shown + text.slice(at);
  }

  value(root: Value, { budget, maxBytes = Infinity, inKeys = false }: Redaction): Value {
    const trail = new Trail(budget.limits);
    const hide = (text: string): string => {
      budget.spend(SEARCH_PASSES * textSteps(text.length));
      return this.text(text, budget);
    };
    const member = (key: string, value: Value): [string, Value] => {
      budget.spend(textSteps(key.length));
      return [inKeys ? hide(key) : key, isSensitive(key) ? REDACTED : visit(value)];
    };
    const visit = (value: Value): Value => {
      budget.spend(MEMBER_STEPS);
      if (typeof value === "string") return cutToBytes(hide(value), maxBytes);
      if (isNumeric(value)) return hide(numberText(value)) === numberText(value) ? value : REDACTED;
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

export function isSensitive(key: string): boolean {
  const plain = key.toLowerCase().replace(/[_.-]/g, "");
  return !HARMLESS_KEY.test(plain) && SENSITIVE_KEY.test(plain);
}

function* captures(pattern: RegExp, text: string): Generator<Span> {
  for (const { index, 0: lead, 1: hidden } of text.matchAll(pattern)) {
    yield { start: index + lead.length, end: index + lead.length + hidden.length };
  }
}

/** Joins the spans that overlap. They must come in the order of their ends. */
function merged(spans: Iterable<Span>, budget?: Budget): Span[] {
  const apart: Span[] = [];
  for (const span of spans) {
    budget?.spend(MATCH_STEPS);
    let { start } = span;
    while ((apart.at(-1)?.end ?? 0) > start) start = Math.min(start, apart.pop()?.start ?? start);
    apart.push({ start, end: span.end });
  }
  return apart;
}

import { isNumeric, numberText } from "../../../value/number.ts";
import type { Json, Value } from "../../../value/value.ts";
import { spellingsOf } from "../../secret-spellings.ts";

const MASK = "***";

/** Every value that a secret variable has had during one run. */
export class Secrets {
  readonly #added = new Set<string>();
  readonly #texts = new Set<string>();

  add(secret: string): void {
    if (secret === "" || this.#added.has(secret)) return;
    this.#added.add(secret);
    // A run puts a method in upper case, and the name of a response's header in lower case.
    const cases = [secret, secret.toUpperCase(), secret.toLowerCase()];
    for (const text of cases.flatMap(spellingsOf)) this.#texts.add(text);
  }

  /** All are found in the text as it came, so that masking one cannot leave part of another showing. */
  mask(text: string): string {
    if (![...this.#texts].some((secret) => text.includes(secret))) return text;
    const isHidden = new Uint8Array(text.length);
    for (const secret of this.#texts) {
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
        isHidden.fill(1, at, at + secret.length);
      }
    }
    const shown: string[] = [];
    for (let from = 0; from >= 0; ) {
      const start = isHidden.indexOf(1, from);
      shown.push(start < 0 ? text.slice(from) : text.slice(from, start) + MASK);
      from = start < 0 ? start : isHidden.indexOf(0, start);
    }
    return shown.join("");
  }

  maskJson(value: Json): Json {
    if (typeof value === "string") return this.mask(value);
    if (isNumeric(value)) return this.mask(numberText(value)).includes(MASK) ? MASK : value;
    if (value === null || typeof value === "boolean") return value;
    if (Array.isArray(value)) return value.map((element) => this.maskJson(element));
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [this.mask(key), this.maskJson(member)]));
  }
}

/** A scalar as a `${ }` block would print it. */
export function scalarText(value: Value | undefined): string {
  return isNumeric(value) ? numberText(value) : String(value);
}

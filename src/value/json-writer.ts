import { keySteps, MEMBER_STEPS, textSteps } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { DEFAULT_LIMITS, type Limits } from "../source/limits.ts";
import { isArray, isObject, ownKeys } from "./kind.ts";
import { isNumeric, numberText } from "./number.ts";
import { SLICE, TextBuilder } from "./text-builder.ts";
import type { Value, ValueObject } from "./value.ts";
import { Trail } from "./walk.ts";

export interface WriteOptions {
  /** Pays for each member and for long text. */
  readonly budget?: Budget;
  /** The keys to write, if not all of them in written order. */
  readonly keysOf?: (object: ValueObject) => readonly string[];
  /** Also escapes `<`, `>`, `&`, U+2028 and U+2029, as Go does. */
  readonly htmlSafe?: boolean;
  /** One level of indentation. Without it the text is compact. */
  readonly indent?: string;
}

/** Compact JSON with every number spelt as it arrived. Throws for what JSON cannot hold, and past a limit. */
export function writeJson(value: Value, limits: Limits = DEFAULT_LIMITS, options: WriteOptions = {}): string {
  return new JsonWriter(limits, options).write(value);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that JSON escapes
const MAY_NEED_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/;
const UNSAFE_IN_HTML = /[<>&\u2028\u2029]/;
const HTML_ESCAPES = [
  ["<", "\\u003c"],
  [">", "\\u003e"],
  ["&", "\\u0026"],
  ["\u2028", "\\u2028"],
  ["\u2029", "\\u2029"],
];

function escapeText(text: string): string {
  return MAY_NEED_ESCAPE.test(text) ? JSON.stringify(text).slice(1, -1) : text;
}

function escapeHtml(text: string): string {
  if (!UNSAFE_IN_HTML.test(text)) return text;
  return HTML_ESCAPES.reduce((escaped, [unsafe, safe]) => escaped.split(unsafe).join(safe), text);
}

class JsonWriter {
  readonly #out: TextBuilder;
  readonly #trail: Trail;
  readonly #budget: Budget | undefined;
  readonly #keysOf: (object: ValueObject) => readonly string[];
  readonly #htmlSafe: boolean;
  readonly #indent: string;

  constructor(limits: Limits, options: WriteOptions) {
    this.#out = new TextBuilder(limits);
    this.#trail = new Trail(limits);
    this.#budget = options.budget;
    this.#keysOf = options.keysOf ?? ownKeys;
    this.#htmlSafe = options.htmlSafe ?? false;
    this.#indent = options.indent ?? "";
  }

  write(value: Value): string {
    try {
      this.#value("", value);
      return this.#out.finish();
    } catch (error) {
      throw this.#trail.explain(error);
    }
  }

  /** `lead` is the punctuation before the value: adding both at once halves the pieces. */
  #value(lead: string, value: Value): void {
    if (typeof value === "string") this.#string(lead, value);
    else if (value === null || typeof value === "boolean") this.#out.add(lead + value);
    else if (isArray(value)) this.#array(lead, value);
    else if (isObject(value)) this.#object(lead, value);
    else if (isNumeric(value)) this.#number(lead, numberText(value));
    else throw this.#trail.foreign(value);
  }

  #number(lead: string, text: string): void {
    this.#budget?.spend(textSteps(text.length));
    this.#out.add(lead + text);
  }

  #string(lead: string, text: string): void {
    let open = `${lead}"`;
    let rest = text;
    while (rest.length > SLICE) {
      const cut = (rest.codePointAt(SLICE - 1) ?? 0) > 0xffff ? SLICE + 1 : SLICE;
      this.#out.add(open + this.#escaped(rest.slice(0, cut)));
      open = "";
      rest = rest.slice(cut);
    }
    this.#out.add(`${open}${this.#escaped(rest)}"`);
  }

  #escaped(text: string): string {
    const escaped = this.#htmlSafe ? escapeHtml(escapeText(text)) : escapeText(text);
    // What escaping adds is paid for twice, since it is far slower than copying.
    this.#budget?.spend(textSteps(2 * escaped.length - text.length));
    return escaped;
  }

  #array(lead: string, array: readonly Value[]): void {
    this.#trail.enter(array);
    this.#budget?.spend(array.length * MEMBER_STEPS);
    const lineBreak = this.#lineBreak();
    const comma = `,${lineBreak}`;
    const open = `${lead}[${lineBreak}`;
    for (let at = 0; at < array.length; at++) this.#value(at === 0 ? open : comma, array[at] ?? null);
    this.#trail.leave();
    this.#out.add(array.length === 0 ? `${lead}[]` : `${this.#lineBreak()}]`);
  }

  #object(lead: string, object: ValueObject): void {
    this.#trail.enter(object);
    const keys = this.#keysOf(object);
    this.#budget?.spend(keys.length * MEMBER_STEPS + keySteps(keys.length));
    const lineBreak = this.#lineBreak();
    const colon = this.#indent === "" ? ":" : ": ";
    let isEmpty = true;
    for (const key of keys) {
      const member = object[key];
      if (member === undefined) continue;
      this.#string(isEmpty ? `${lead}{${lineBreak}` : `,${lineBreak}`, key);
      this.#value(colon, member);
      isEmpty = false;
    }
    this.#trail.leave();
    this.#out.add(isEmpty ? `${lead}{}` : `${this.#lineBreak()}}`);
  }

  #lineBreak(): string {
    return this.#indent === "" ? "" : `\n${this.#indent.repeat(this.#trail.depth)}`;
  }
}

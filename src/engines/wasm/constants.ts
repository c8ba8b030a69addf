import { EXPONENT_SHIFT, FLAGS_SHIFT, Flag, Kind, SHORT_DIGITS } from "../../../assembly/shared/layout.ts";
import { writeJson } from "../../value/json-writer.ts";
import { isArray, isObject } from "../../value/kind.ts";
import { isNumeric, numberText } from "../../value/number.ts";
import { MICROSECOND, unitsSinceEpoch } from "../../value/time.ts";
import type { Numeric, Value } from "../../value/value.ts";
import type { Address, Sections, Word } from "./sections.ts";

const CANONICAL = /^(?:0|-?[1-9]\d*|-?(?:0|[1-9]\d*)\.\d*[1-9])$/;

/** The cells of a program's constants, each written once. */
export class Constants {
  readonly #cells = new Map<string, Address>();
  readonly #sections: Sections;

  constructor(sections: Sections) {
    this.#sections = sections;
  }

  /** As if it had come from the context, as a default does. */
  data(value: Value): Address {
    const json = writeJson(value);
    return this.#cell(json, () => {
      if (typeof value === "string")
        return this.#text(Kind.String, json.includes("\\") ? Flag.Escaped : 0, json.slice(1, -1));
      if (isArray(value) || isObject(value)) return this.#text(isArray(value) ? Kind.Array : Kind.Object, 0, json);
      if (!isNumeric(value)) return [value === null ? Kind.Null : value ? Kind.True : Kind.False, 0, 0, 0];
      const flags = (json.includes(".") ? Flag.HasFraction : 0) | (/e/i.test(json) ? Flag.HasExponent : 0);
      return this.#text(Kind.NumberText, flags, json);
    });
  }

  /** A number is read beforehand, where it will still print as it was spelt. */
  literal(value: Value): Address {
    const text = isNumeric(value) ? numberText(value) : "";
    if (text.length > SHORT_DIGITS || !CANONICAL.test(text)) return this.data(value);
    const [whole, fraction = ""] = text.split(".");
    const header = Kind.ShortDecimal | (-fraction.length << EXPONENT_SHIFT);
    return this.#cell(`decimal ${text}`, () => [header, 0, ...integerWords(BigInt(whole + fraction))]);
  }

  int(value: bigint): Address {
    return this.#cell(`int ${value}`, () => [Kind.Int, 0, ...integerWords(value)]);
  }

  duration(nanoseconds: bigint): Address {
    return this.#cell(`duration ${nanoseconds}`, () => [Kind.Duration, 0, ...integerWords(nanoseconds)]);
  }

  timestamp(nanoseconds: bigint): Address {
    const microseconds = unitsSinceEpoch(nanoseconds, MICROSECOND);
    const header = Kind.Timestamp | (Number(nanoseconds - microseconds * MICROSECOND) << EXPONENT_SHIFT);
    return this.#cell(`timestamp ${nanoseconds}`, () => [header, 0, ...integerWords(microseconds)]);
  }

  double(value: number, written: Numeric): Address {
    const words = doubleWords(value);
    const header = Kind.Double | (Flag.Literal << FLAGS_SHIFT);
    const parts = (): Address => this.#sections.addData([...words, this.literal(written)]);
    return this.#cell(`double ${words} ${numberText(written)}`, () => [header, 0, parts(), 0]);
  }

  #text(kind: Kind, flags: number, text: string): Word[] {
    return [kind | (flags << FLAGS_SHIFT), 0, ...this.#sections.addText(text)];
  }

  #cell(identity: string, words: () => readonly Word[]): Address {
    const cell = this.#cells.get(identity) ?? this.#sections.addData(words());
    this.#cells.set(identity, cell);
    return cell;
  }
}

function integerWords(value: bigint): number[] {
  return [Number(BigInt.asIntN(32, value)), Number(value >> 32n)];
}

export function doubleWords(value: number): number[] {
  return [...new Int32Array(Float64Array.of(value).buffer)];
}

// Go's `printf`, with exact numbers.

import { DIRECTIVE_STEPS, scanSteps, textSteps } from "../../../../assembly/shared/steps.ts";
import { type Format, type FormatDirective, parseFormat } from "../../../ir/functions/printf-format.ts";
import type { Site } from "../../../ir/nodes.ts";
import { isNumeric, isWhole, numberText, toDecimal } from "../../../value/number.ts";
import { TextBuilder } from "../../../value/text-builder.ts";
import type { Value } from "../../../value/value.ts";
import { numberSteps } from "../../../value/walk.ts";
import { goQuoted, repeated } from "../escape.ts";
import { roundBy } from "../rounding.ts";
import type { State } from "../state.ts";
import { codePoints, sliceText } from "../strings.ts";
import { printAny } from "../text.ts";
import { type Implementation, variadic } from "./calling.ts";
import { requireNumber, requireString } from "./kinds.ts";

const DEFAULT_PLACES = 6;

export const printFormatted: Implementation = (call, compiler) => {
  const [first] = call.args;
  const literal = first.op === "constant" && typeof first.value === "string" ? parseFormat(first.value) : undefined;
  return variadic((state, site, values) => {
    const format = requireString(state, site, values[0]);
    state.spend(scanSteps(format.length), site);
    const { directives, tail } = literal ?? parseComputed(state, site, format);
    const text = state.at(site, () => {
      const out = new TextBuilder(state.limits);
      let used = 1;
      for (const directive of directives) {
        state.spend(DIRECTIVE_STEPS, site);
        if (directive.verb !== "%" && used === values.length) state.fail({ why: "badFormat" }, site);
        out.add(directive.lead + (directive.verb === "%" ? "%" : formatted(state, site, directive, values[used++])));
      }
      if (used < values.length) state.fail({ why: "badFormat" }, site);
      out.add(tail);
      return out.finish();
    });
    state.spend(textSteps(text.length), site);
    return text;
  })(call, compiler);
};

/** Each directive is kept as an object, which costs several times what writing it does. */
function parseComputed(state: State, site: Site, format: string): Format {
  const price = 4 * DIRECTIVE_STEPS;
  const parsed = parseFormat(format, state.budget.steps / price + 1);
  state.spend(parsed.directives.length * price, site);
  return parsed;
}

function formatted(state: State, site: Site, directive: FormatDirective, value: Value): string {
  switch (directive.verb) {
    case "s":
    case "v":
    case "q":
      return asText(state, site, directive, value);
    case "d":
    case "x":
    case "X":
      return asWhole(state, site, directive, value);
    case "f":
      return asFixed(state, site, directive, value);
    case "t":
      return typeof value === "boolean"
        ? padded(state, site, directive, "", String(value))
        : state.wrongKind(site, value);
    default:
      return state.fail({ why: "badFormat" }, site);
  }
}

function padded(
  state: State,
  site: Site,
  directive: FormatDirective,
  sign: string,
  body: string,
  mayUseZeros = true,
): string {
  const { flags, width } = directive;
  const padding = width === 0 ? 0 : width - sign.length - codePoints(body);
  if (padding <= 0) return sign + body;
  if (flags.includes("-")) return sign + body + repeated(state, site, " ", padding);
  const withZeros = mayUseZeros && flags.includes("0");
  return withZeros
    ? sign + repeated(state, site, "0", padding) + body
    : repeated(state, site, " ", padding) + sign + body;
}

function signOf({ flags }: FormatDirective, isNegative: boolean): string {
  if (isNegative) return "-";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function asText(state: State, site: Site, directive: FormatDirective, value: Value): string {
  const { verb, precision, flags } = directive;
  let text = printAny(state, value, site);
  if (precision !== undefined) text = sliceText(state, site, text, 0, precision);
  if (verb === "q") text = goQuoted(state, site, text, flags.includes("+"));
  const sign = isNumeric(value) && text.startsWith("-") ? "-" : "";
  return padded(state, site, directive, sign, text.slice(sign.length));
}

function wholeText(state: State, site: Site, value: Value): string {
  const number = requireNumber(state, site, value);
  state.spend(numberSteps(number), site);
  if (!isWhole(number)) return state.fail({ why: "notWhole" }, site);
  const { negative, digits, exponent } = toDecimal(number);
  return (negative ? "-" : "") + (digits || "0") + repeated(state, site, "0", exponent);
}

function asWhole(state: State, site: Site, directive: FormatDirective, value: Value): string {
  const { verb, precision } = directive;
  const text = Number.isSafeInteger(value) ? String(value) : wholeText(state, site, value);
  const isNegative = text.startsWith("-");
  let digits = isNegative ? text.slice(1) : text;
  // As in Go, zero has no digits, and no sign, at a precision of 0.
  if (precision === 0 && digits === "0") return padded(state, site, directive, "", "", false);
  if (verb !== "d") {
    state.spend(Math.floor(digits.length ** 2 / 128), site);
    digits = BigInt(digits).toString(16);
  }
  const body =
    repeated(state, site, "0", (precision ?? 0) - digits.length) + (verb === "X" ? digits.toUpperCase() : digits);
  return padded(state, site, directive, signOf(directive, isNegative), body, precision === undefined);
}

function asFixed(state: State, site: Site, directive: FormatDirective, value: Value): string {
  const places = directive.precision ?? DEFAULT_PLACES;
  const number = requireNumber(state, site, value);
  let text = typeof number === "number" ? numberText(number) : undefined;
  if (text === undefined || text.includes("e") || placesIn(text) > places)
    text = numberText(roundBy(state, site, number, places, "halfAway"));
  const isNegative = text.startsWith("-");
  const zeros = repeated(state, site, "0", places - placesIn(text));
  const body = (isNegative ? text.slice(1) : text) + (zeros !== "" && zeros.length === places ? "." : "") + zeros;
  return padded(state, site, directive, signOf(directive, isNegative), body);
}

function placesIn(text: string): number {
  const point = text.indexOf(".");
  return point < 0 ? 0 : text.length - point - 1;
}

import { MEMBER_STEPS, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { isArray, isObject } from "../../../value/kind.ts";
import { isNumeric, numberText } from "../../../value/number.ts";
import { utf8Length } from "../../../value/text.ts";
import { SLICE, TextBuilder } from "../../../value/text-builder.ts";
import type { Value } from "../../../value/value.ts";
import type { State } from "../state.ts";
import { builtText, isTruthy, printAny, sortedJsonText } from "../text.ts";
import { strict } from "./calling.ts";

export const orDefault = strict((state, _site, fallback, value) =>
  isArray(value) || isObject(value) || isTruthy(state, value) ? value : fallback,
);

export const sortedJson = strict((state, site, value) => sortedJsonText(state, value, site));

export const byteLength = strict((state, site, value) => {
  if (isArray(value)) return value.length;
  if (isObject(value)) return state.keyCount(value);
  if (typeof value !== "string") return state.wrongKind(site, value);
  const length = utf8Length(value);
  state.spend(textSteps(length), site);
  return length;
});

const QUOTED_QUOTE = `'"'"'`;

export const shellQuote = strict((state, site, value) => {
  const text = printAny(state, value, site);
  const out = new TextBuilder(state.limits);
  state.spend(textSteps(text.length), site);
  out.add("'");
  for (let at = 0; at < text.length; at += SLICE)
    out.add(
      text
        .slice(at, at + SLICE)
        .split("'")
        .join(QUOTED_QUOTE),
    );
  out.add("'");
  const quoted = out.finish();
  // Replacing a quote is far slower than copying.
  state.spend(textSteps(quoted.length - text.length), site);
  return builtText(state, quoted, site);
});

export const joinPrinted = strict((state, site, separator, list) => {
  if (typeof separator !== "string") return state.wrongKind(site, separator);
  if (typeof list === "string") return list;
  if (!isArray(list)) return state.wrongKind(site, list);
  state.spend(list.length * MEMBER_STEPS, site);
  const out = new TextBuilder(state.limits);
  for (let at = 0; at < list.length; at++) {
    const element = list[at] ?? null;
    const text = typeof element === "string" ? element : printElement(state, element, site);
    out.add(at === 0 ? text : separator + text);
  }
  return builtText(state, out.finish(), site);
});

/** Nothing has checked an element yet, and the writer is what refuses NaN or a function. */
function printElement(state: State, element: Value, site: Site): string {
  if (element === null) return state.wrongKind(site, element);
  return isNumeric(element) ? numberText(element) : sortedJsonText(state, element, site);
}

// The template functions that build text.

import { scanSteps, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { TextBuilder } from "../../../value/text-builder.ts";
import type { Value } from "../../../value/value.ts";
import { goQuoted, htmlEscaped, queryEscaped, repeated } from "../escape.ts";
import { wholeNumber } from "../navigation.ts";
import type { State } from "../state.ts";
import { codePoints, replaceText, sliceText } from "../strings.ts";
import { builtText, printAny } from "../text.ts";
import { strict, variadic } from "./calling.ts";
import { requireString } from "./kinds.ts";

function joined(state: State, site: Site, values: readonly Value[], asLine = false): string {
  const text = state.at(site, () => {
    const out = new TextBuilder(state.limits);
    for (const [at, value] of values.entries()) {
      const isSpaced = at > 0 && (asLine || (typeof value !== "string" && typeof values[at - 1] !== "string"));
      out.add((isSpaced ? " " : "") + printAny(state, value, site));
    }
    if (asLine) out.add("\n");
    return out.finish();
  });
  state.spend(textSteps(text.length), site);
  return text;
}

export const printValues = variadic(joined);
export const printLine = variadic((state, site, values) => joined(state, site, values, true));
export const escapeHtml = variadic((state, site, values) => htmlEscaped(state, site, joined(state, site, values)));
export const escapeQuery = variadic((state, site, values) => queryEscaped(state, site, joined(state, site, values)));
export const goQuote = strict((state, site, value) => goQuoted(state, site, printAny(state, value, site), false));

export const truncateText = strict((state, site, given, count) => {
  const text = requireString(state, site, given);
  const wanted = wholeNumber(state, count, site);
  if (wanted >= 0) return sliceText(state, site, text, 0, wanted);
  state.spend(scanSteps(text.length), site);
  return sliceText(state, site, text, Math.max(0, codePoints(text) + wanted), text.length);
});

export const replaceEvery = strict((state, site, ...values) => {
  const [text, old, by] = values.map((value) => requireString(state, site, value));
  return replaceText(state, site, text, old, by);
});

function indented(state: State, site: Site, given: Value, count: Value, lead: string): string {
  const text = requireString(state, site, given);
  const wanted = wholeNumber(state, count, site);
  if (wanted < 0) return state.fail({ why: "negativeCount" }, site);
  const spaces = repeated(state, site, " ", wanted);
  return builtText(state, lead + spaces + replaceText(state, site, text, "\n", `\n${spaces}`), site);
}

export const indent = strict((state, site, text, count) => indented(state, site, text, count, ""));
export const indentOnNewLine = strict((state, site, text, count) => indented(state, site, text, count, "\n"));

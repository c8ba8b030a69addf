import { MEMBER_STEPS, textSteps } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { TextBuilder } from "../../../value/text-builder.ts";
import type { Value } from "../../../value/value.ts";
import type { State } from "../state.ts";
import { changeCase, hasAffix, holdsText, matcherOf, replaceText, splitText, trimText } from "../strings.ts";
import { builtText, printScalar } from "../text.ts";
import { type Implementation, strict } from "./calling.ts";
import { elementAt, requireList, requireString } from "./kinds.ts";

/** For an operation whose arguments are all strings. */
function onStrings(apply: (state: State, site: Site, ...texts: string[]) => Value): Implementation {
  return strict((state, site, ...values) =>
    apply(state, site, ...values.map((one) => requireString(state, site, one))),
  );
}

function testAffix(state: State, site: Site, text: string, affix: string, atEnd: boolean): boolean {
  state.spend(textSteps(Math.min(text.length, affix.length)), site);
  return hasAffix(text, affix, atEnd);
}

export const lower = onStrings((state, site, text) => changeCase(state, site, text, false));
export const upper = onStrings((state, site, text) => changeCase(state, site, text, true));
export const trim = onStrings(trimText);
export const containsText = onStrings(holdsText);
export const startsWith = onStrings((state, site, text, prefix) => testAffix(state, site, text, prefix, false));
export const endsWith = onStrings((state, site, text, suffix) => testAffix(state, site, text, suffix, true));
export const split = onStrings((state, site, text, separator) => splitText(state, site, text, separator));

export const replace = onStrings((state, site, text, old, by) =>
  old === "" ? state.fail({ why: "nothingToReplace" }, site) : replaceText(state, site, text, old, by),
);

export const matches: Implementation = (call, compiler) => {
  const match = matcherOf(call.args[1]);
  const search = (state: State, site: Site, text: string, pattern: string): boolean =>
    match(state, site, text, pattern) ?? state.fail({ why: "badPattern" }, site);
  return onStrings(search)(call, compiler);
};

export const join = strict((state, site, given, between) => {
  const [list, separator] = [requireList(state, site, given), requireString(state, site, between)];
  state.spend(list.length * MEMBER_STEPS, site);
  const joined = state.at(site, () => {
    const out = new TextBuilder(state.limits);
    for (let at = 0; at < list.length; at++) {
      const text = printScalar(state, elementAt(state, site, list, at), site);
      out.add(at === 0 ? text : separator + text);
    }
    return out.finish();
  });
  return builtText(state, joined, site);
});

export const printed = strict((state, site, value) =>
  typeof value === "string" ? value : builtText(state, printScalar(state, value, site), site),
);

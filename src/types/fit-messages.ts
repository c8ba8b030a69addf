import { listNames, nearestName, quote, suggest } from "../source/names.ts";
import { writeJson } from "../value/json-writer.ts";
import type { Keyword } from "./schema.ts";
import { fallbackFor, summary } from "./summary.ts";
import { type Constraints, isExactlyNull, isUnknown, type Type } from "./type.ts";

/** Completes a sentence whose subject is the part at fault. */
export interface Complaint {
  readonly words: string;
  readonly help?: string;
}

export function wrongType(source: Type, target: Type): Complaint {
  const help = isUnknown(source) ? "declare its type where it enters" : undefined;
  return { words: `is ${summary(source)}, where ${summary(target)} is needed`, help };
}

export function unwantedNull(source: Type, target: Type): Complaint {
  const words = `${isExactlyNull(source) ? "is" : "may be"} null, where ${summary(target)} is needed`;
  if (isExactlyNull(source)) return { words, help: "give it a value, or a fallback with `??`" };
  return { words, help: `give it a fallback: \`(x ?? ${fallbackFor(source) ?? "…"})\`` };
}

export function unmetBy(keyword: Keyword, wanted: Constraints, isKnown: boolean): Complaint {
  const verb = isKnown ? "breaks" : "is not known to meet";
  const help = isKnown ? undefined : `declare the same ${keyword} where the value enters`;
  if (keyword === "enum")
    return { words: `${verb} enum: ${listNames((wanted.enum ?? []).map((value) => writeJson(value)))}`, help };
  const bound = keyword === "pattern" ? wanted.pattern?.source : Reflect.get(wanted, keyword);
  return { words: `${verb} ${keyword}: ${bound}`, help };
}

/** `strays` are the keys that were given and that the target does not declare. */
export function missingKey(key: string, isOptional: boolean, strays: readonly string[]): Complaint {
  const words = `${isOptional ? "may lack" : "lacks"} the required key ${quote(key)}`;
  if (isOptional) return { words, help: "make it required, or give it a default" };
  const slip = nearestName(key, strays);
  return { words, help: slip === undefined ? `add ${quote(key)}` : `is ${quote(slip)} a slip for it?` };
}

export function undeclaredKey(key: string, declared: readonly string[]): Complaint {
  return {
    words: "is not declared",
    help: suggest(key, declared, "the declared keys are") ?? "declare it in the schema",
  };
}

export function undeclaredKeys(): Complaint {
  return { words: "is a map, so it may have keys that are not declared", help: "build an object of the declared keys" };
}

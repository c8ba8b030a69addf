import { listNames, quote, suggest } from "../source/names.ts";
import { writeJson } from "../value/json-writer.ts";
import type { Keyword } from "./schema.ts";
import { summary } from "./summary.ts";
import { isExactlyNull, isUnknown, type Rules, type Type } from "./type.ts";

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
  return { words, help: "give it a fallback: `(x ?? fallback)`" };
}

export function unmetBy(keyword: Keyword, wanted: Rules, isKnown: boolean): Complaint {
  const verb = isKnown ? "breaks" : "is not known to meet";
  const help = isKnown ? undefined : `declare the same ${keyword} where the value enters`;
  if (keyword === "enum")
    return { words: `${verb} enum: ${listNames((wanted.enum ?? []).map((value) => writeJson(value)))}`, help };
  const bound = keyword === "pattern" ? wanted.pattern?.source : Reflect.get(wanted, keyword);
  return { words: `${verb} ${keyword}: ${bound}`, help };
}

export function missingKey(key: string, isOptional: boolean): Complaint {
  const words = `${isOptional ? "may lack" : "lacks"} the required key ${quote(key)}`;
  return { words, help: isOptional ? "make it required, or give it a default" : `add ${quote(key)}` };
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

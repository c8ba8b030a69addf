// The entry `slotwise/editor`. It is apart from the main one, so that other bundles do not carry it.

import type { Environment } from "../program/environment.ts";
import type { Syntax } from "../program/options.ts";
import { checkOptions, invalidOption } from "../source/options.ts";
import { completeInSlot } from "./complete.ts";
import { hoverInSlot } from "./hover.ts";
import { readableRoots } from "./readable.ts";
import type { SlotChecker } from "./slot.ts";
import type { Completion, Hover, Readable } from "./types.ts";

export { type LanguageService, languageService } from "./definitions/service.ts";
export type * from "./types.ts";

/** The options of `complete` and `hover`. */
export interface CursorOptions {
  /** The environment's, if left out. */
  readonly syntax?: Syntax;
}

/** What may be written at an offset of a slot, which may be half typed. It never offers a name that `check` would refuse. */
export function complete(
  environment: Environment<unknown>,
  source: string,
  offset: number,
  options?: CursorOptions,
): Completion {
  return completeInSlot(slotOf("complete", environment, source, offset, options), source, offset);
}

/** The type and description of the path or function at an offset of a slot, if there is one. */
export function hover(
  environment: Environment<unknown>,
  source: string,
  offset: number,
  options?: CursorOptions,
): Hover | undefined {
  return hoverInSlot(slotOf("hover", environment, source, offset, options), source, offset);
}

/** The roots that a slot of an environment may read, with the types that `check` gives them. */
export function readable(environment: Environment<unknown>, options?: CursorOptions): readonly Readable[] {
  return readableRoots(slotOf("readable", environment, "", 0, options));
}

function slotOf(
  method: string,
  environment: Environment<unknown>,
  source: string,
  offset: number,
  options?: CursorOptions,
): SlotChecker {
  checkOptions(method, options, { syntax: ["expr", "template", "cel"] });
  const translator = environment?.translator;
  if (!translator) throw invalidOption(`${method} takes an environment first`, "make one with environment({ schema })");
  if (typeof source !== "string") throw invalidOption(`${method} takes the source of one slot, as a string`);
  if (!Number.isInteger(offset) || offset < 0 || offset > source.length) {
    throw invalidOption("the offset must be a whole number from 0 to the length of the source");
  }
  const syntax = options?.syntax ?? translator.syntax;
  return { syntax, setting: "compile", check: (text) => translator.namesIn(text, syntax) };
}

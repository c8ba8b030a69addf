// The format of `printf`, as the checker and the TS engine read it. The core has a reader of its own.

import type { ArgumentKind } from "./row.ts";

/** One `%…` of a format, and the text before it. */
export interface FormatDirective {
  readonly lead: string;
  /** All of it, from the `%`. */
  readonly written: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** Any character, or none at the end of the format. */
  readonly verb: string;
}

export interface Format {
  readonly directives: readonly FormatDirective[];
  readonly tail: string;
}

const PRINTED: readonly ArgumentKind[] = ["string", "number", "boolean", "array", "object"];

/** The kinds that each verb takes. `%%` takes no value. */
export const VERBS: Readonly<Record<string, readonly ArgumentKind[] | undefined>> = {
  s: PRINTED,
  v: PRINTED,
  q: PRINTED,
  d: ["integer"],
  x: ["integer"],
  X: ["integer"],
  f: ["number"],
  t: ["boolean"],
};

const DIRECTIVE = /%([-+0 ]*)(\d*)(?:\.(\d*))?(.?)/gsu;

/** It stops after `most` directives, which bounds the work on a format that comes from data. */
export function parseFormat(format: string, most = Infinity): Format {
  const directives: FormatDirective[] = [];
  let done = 0;
  for (const { 0: written, 1: flags, 2: width, 3: precision, 4: verb, index } of format.matchAll(DIRECTIVE)) {
    const lead = format.slice(done, index);
    const places = precision === undefined ? undefined : Number(precision);
    done = index + written.length;
    if (directives.push({ lead, written, flags, width: Number(width), precision: places, verb }) >= most) break;
  }
  return { directives, tail: format.slice(done) };
}

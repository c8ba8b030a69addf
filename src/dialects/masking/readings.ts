// A text with its escapes decoded, so that a secret is found however a URL, JSON, HTML or a shell has escaped it.

import { ESCAPE_STEPS } from "../../../assembly/shared/steps.ts";
import type { Budget } from "../../source/budget.ts";
import type { Span } from "../../source/span.ts";

/** A text after some rounds of decoding. */
export interface Reading {
  readonly text: string;
  /** Where each code unit, and the end, stands in the original. Absent from the original itself. */
  readonly origins?: Int32Array;
}

/** Enough for a URL inside a URL inside JSON inside a shell's quotes. */
const ROUNDS = 4;

const CONTROLS: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const fromHex = (digits: string): string => String.fromCodePoint(Number.parseInt(digits, 16));

/** Each kind of escape as a pattern with no groups, and what a match stands for. The first that matches counts. */
const ESCAPES: readonly (readonly [pattern: string, decode: (match: string) => string])[] = [
  [
    "%[cd][\\da-f]%[89ab][\\da-f]|%e[\\da-f](?:%[89ab][\\da-f]){2}|%f[0-4](?:%[89ab][\\da-f]){3}",
    (match) => new URLSearchParams(`=${match}`).get("") ?? match,
  ],
  ["%[\\da-f]{2}", (match) => fromHex(match.slice(1))],
  // Go and Python write a character beyond U+FFFF with eight digits.
  ["\\\\u0001[\\da-f]{4}|\\\\u[\\da-f]{4}|\\\\x[\\da-f]{2}", (match) => fromHex(match.slice(2))],
  [`'"'"'|'\\\\''`, () => "'"],
  ["\\\\[^]", (match) => CONTROLS[match[1]] ?? match[1]],
  ["&#x[\\da-f]{1,5};|&#\\d{1,6};", (match) => String.fromCodePoint(Number(`0${match.slice(2, -1)}`))],
  ["&(?:amp|lt|gt|quot|apos);", (match) => ENTITIES[match.slice(1, -1).toLowerCase()]],
];

const ANY_ESCAPE = /* @__PURE__ */ new RegExp(
  /* @__PURE__ */ ESCAPES.map(([pattern]) => `(${pattern})`).join("|"),
  "gi",
);

/** The text as it is, and then after each round of decoding that changes it. */
export function* readingsOf(text: string, budget?: Budget): Generator<Reading> {
  let reading: Reading = { text };
  yield reading;
  for (let round = 0; round < ROUNDS && reading.text.search(ANY_ESCAPE) >= 0; round++) {
    reading = decoded(reading, budget);
    yield reading;
  }
}

export function inOriginal({ origins }: Reading, span: Span): Span {
  return origins ? { start: origins[span.start], end: origins[span.end] } : span;
}

function decoded({ text, origins: before }: Reading, budget?: Budget): Reading {
  // No escape is shorter than what it stands for.
  const origins = new Int32Array(text.length + 1);
  let length = 0;
  let from = 0;
  let result = "";
  const keepUpTo = (end: number): void => {
    result += text.slice(from, end);
    for (; from < end; from++) origins[length++] = before?.[from] ?? from;
  };
  for (const match of text.matchAll(ANY_ESCAPE)) {
    budget?.spend(ESCAPE_STEPS);
    keepUpTo(match.index);
    const [, decode] = ESCAPES[match.indexOf(match[0], 1) - 1];
    const meaning = decode(match[0]);
    origins.fill(before?.[from] ?? from, length, length + meaning.length);
    result += meaning;
    length += meaning.length;
    from += match[0].length;
  }
  keepUpTo(text.length);
  origins[length] = before?.[from] ?? from;
  return { text: result, origins };
}

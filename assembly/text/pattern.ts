import { Cell } from "../base/cell.ts";
import { spend } from "../base/evaluation.ts";
import * as host from "../base/host.ts";
import { COMPUTED_PATTERN, Kind } from "../shared/layout.ts";
import { HOST_TEXT_STEPS, PATTERN_STEPS, textSteps } from "../shared/steps.ts";

export const enum Match {
  No,
  Yes,
  BadPattern,
}

/** `pattern` is a string, or a literal that was compiled with the program. */
export function searchPattern(text: Cell, pattern: Cell): Match {
  const isLiteral = pattern.kind === Kind.Pattern;
  const size = isLiteral ? pattern.length : compilePattern(pattern);
  if (size === 0) return Match.BadPattern;
  spend(HOST_TEXT_STEPS + i64(size) * (1 + textSteps(text.length)));
  const number = isLiteral ? i32(pattern.start) : COMPUTED_PATTERN;
  return host.matches(number, text.start, text.length) ? Match.Yes : Match.No;
}

/** Gives the pattern's size, or 0 if RE2 refuses it. */
function compilePattern(source: Cell): i32 {
  spend(HOST_TEXT_STEPS + textSteps(source.length));
  const size = host.compilePattern(source.start, source.length);
  if (size >= 0) spend(i64(1 + source.length + size) * PATTERN_STEPS);
  return abs(size);
}

import { booleanCell, Cell } from "../../base/cell.ts";
import { fail, spend } from "../../base/evaluation.ts";
import { beginText, endText, writeBytes } from "../../base/output.ts";
import { decoded } from "../../json/escapes.ts";
import { FailureCode } from "../../shared/failures.ts";
import { Kind } from "../../shared/layout.ts";
import { MEMBER_STEPS, textSteps } from "../../shared/steps.ts";
import { changeCase } from "../../text/case.ts";
import { trimText } from "../../text/cut.ts";
import { Match, searchPattern } from "../../text/pattern.ts";
import { findText, hasAffix, NO_LIMIT, NOT_FOUND, replaceText, splitText } from "../../text/search.ts";
import { printScalar } from "../text.ts";
import { requireElements, requireString } from "./kinds.ts";

export function lower(text: Cell): Cell {
  return changeCase(requireString(text), false);
}

export function upper(text: Cell): Cell {
  return changeCase(requireString(text), true);
}

export function trim(text: Cell): Cell {
  return trimText(requireString(text));
}

export function containsText(text: Cell, part: Cell): Cell {
  const whole = decoded(requireString(text));
  const wanted = decoded(requireString(part));
  spend(textSteps(whole.length));
  return booleanCell(findText(whole, wanted, 0) !== NOT_FOUND);
}

function testAffix(text: Cell, affix: Cell, atEnd: bool): Cell {
  const whole = decoded(requireString(text));
  const part = decoded(requireString(affix));
  spend(textSteps(min(whole.length, part.length)));
  return booleanCell(hasAffix(whole, part, atEnd));
}

export function startsWith(text: Cell, prefix: Cell): Cell {
  return testAffix(text, prefix, false);
}

export function endsWith(text: Cell, suffix: Cell): Cell {
  return testAffix(text, suffix, true);
}

export function matches(text: Cell, pattern: Cell): Cell {
  requireString(text);
  const match = searchPattern(text, pattern.kind === Kind.Pattern ? pattern : requireString(pattern));
  if (match === Match.BadPattern) fail(FailureCode.BadPattern);
  return booleanCell(match === Match.Yes);
}

export function split(text: Cell, separator: Cell): Cell {
  return splitText(requireString(text), requireString(separator), NO_LIMIT);
}

export function replace(text: Cell, old: Cell, replacement: Cell): Cell {
  requireString(text);
  requireString(old);
  requireString(replacement);
  if (old.length === 0) fail(FailureCode.NothingToReplace);
  return replaceText(text, old, replacement, NO_LIMIT);
}

export function join(list: Cell, separator: Cell): Cell {
  const elements = requireElements(list);
  requireString(separator);
  spend(i64(elements.count) * MEMBER_STEPS);
  const outer = beginText();
  for (let position = 0; position < elements.count; position++) {
    if (position > 0) writeBytes(separator.start, separator.length);
    printScalar(elements.at(position));
  }
  return endText(outer);
}

export function printed(value: Cell): Cell {
  if (value.kind === Kind.String) return value;
  const outer = beginText();
  printScalar(value);
  return endText(outer);
}

import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { bareDiagnostic, type Problem } from "./diagnostic.ts";
import { SlotwiseError } from "./error.ts";
import { SourceFile } from "./span.ts";

export const NOT_UTF8: Problem = {
  code: "invalid_json",
  message: "the bytes are not UTF-8",
  help: "save the file as UTF-8; UTF-16 and Latin-1 are not read",
};

const CAUSES: Record<JsonFault, string> = {
  [JsonFault.ExpectedValue]: "expected a value",
  [JsonFault.ExpectedKey]: "expected a key in double quotes",
  [JsonFault.ExpectedColon]: 'expected ":" after the key',
  [JsonFault.ExpectedCommaOrClose]: 'expected "," or a closing bracket',
  [JsonFault.TrailingText]: "expected nothing after the value",
  [JsonFault.UnclosedString]: "a string is not closed, or holds a control character that must be escaped",
  [JsonFault.BadEscape]: "this is not a JSON escape",
  [JsonFault.BadNumber]: "expected a digit",
  [JsonFault.NotUtf8]: NOT_UTF8.message,
};

/** Common slips, each known by the character before the fault, white space aside, and by what follows it. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^,[\]}]/, "JSON allows no comma after the last member"],
  [/^.(?:\/[/*]|#)/, "JSON has no comments"],
  [/^.(?:NaN|Infinity|undefined|None)\b/, "JSON has no such value: write null"],
  [/^.'/, "JSON strings take double quotes"],
  [/^.```/, "remove the Markdown fence"],
  [/^}\{/, "a comma is missing, or these are many records: put one on each line, and use --lines or evaluateLines"],
  [/^.\0/, `this is a NUL character, as in UTF-16 text: ${NOT_UTF8.help}`],
];

function helpFor(fault: JsonFault, text: string, offset: number): string | undefined {
  if (fault === JsonFault.UnclosedString || fault === JsonFault.BadEscape) return undefined;
  const around = (text.slice(0, offset).trimEnd().at(-1) ?? " ") + text.slice(offset, offset + 10);
  return SLIPS.find(([slip]) => slip.test(around))?.[1];
}

/** Gives the position in the JSON and never its text, which is the caller's data. */
export function jsonError(fault: JsonFault, text: string, offset: number): SlotwiseError {
  const atEnd = offset >= text.length;
  const position = new SourceFile(text.slice(0, offset)).position({ start: offset, end: atEnd ? offset : offset + 1 });
  const column = `column ${position.column}`;
  const place = position.line > 1 ? `line ${position.line}, ${column}` : column;
  const message = `invalid JSON at ${place}: ${CAUSES[fault]}${atEnd ? ", but the text ends" : ""}`;
  const help = helpFor(fault, text, offset);
  return new SlotwiseError("evaluate", [bareDiagnostic({ code: "invalid_json", message, help }, position)]);
}

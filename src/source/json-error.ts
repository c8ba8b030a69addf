import { JsonFault } from "../../assembly/shared/json-faults.ts";
import { bareDiagnostic, type EvaluationProblem } from "./diagnostic.ts";
import { SlotwiseError } from "./error.ts";
import { SourceFile } from "./span.ts";

export const NOT_UTF8: EvaluationProblem = {
  code: "invalid_json",
  message: "the bytes are not UTF-8",
  help: "save the file as UTF-8; UTF-16 and Latin-1 are not read",
};

const WRITE_WITH_A_LIBRARY = "write the JSON with a library, such as JSON.stringify, rather than by joining text";
const CUT_SHORT = "the text may have been cut short; in NDJSON, each record must be on one line";

const FAULTS: Record<JsonFault, readonly [cause: string, help: string]> = {
  [JsonFault.ExpectedValue]: [
    "expected a value",
    "a value is an object, a list, a string in double quotes, a number, true, false or null",
  ],
  [JsonFault.ExpectedKey]: ["expected a key in double quotes", 'write a member as "key": value'],
  [JsonFault.ExpectedColon]: ['expected ":" after the key', 'write a member as "key": value'],
  [JsonFault.ExpectedCommaOrClose]: [
    'expected "," or a closing bracket',
    `a comma is missing, or a quote inside a string is not escaped; ${WRITE_WITH_A_LIBRARY}`,
  ],
  [JsonFault.TrailingText]: [
    "expected nothing after the value",
    "remove what follows; for many records, use --each, or put one on each line for --lines or evaluateLines",
  ],
  [JsonFault.UnclosedString]: [
    "a string is not closed, or holds a control character that must be escaped",
    "inside a string, write a line break as \\n and a tab as \\t",
  ],
  [JsonFault.BadEscape]: ["this is not a JSON escape", "write a backslash as \\\\; \\u takes four hex digits"],
  [JsonFault.BadNumber]: [
    "expected a digit",
    "write a number such as -0.5 or 1e3, with a digit on each side of the point",
  ],
  [JsonFault.NotUtf8]: [NOT_UTF8.message, NOT_UTF8.help],
};

/** NDJSON that was saved with the line ends of old Macs is one long line. */
export const CARRIAGE_RETURNS = {
  cause: "the records are separated by carriage returns (CR) alone",
  help: "end each line with LF or CRLF, as `tr '\\r' '\\n'` does, and use --lines or evaluateLines",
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

function wordsFor(fault: JsonFault, text: string, offset: number): { cause: string; help: string } {
  const [cause, help] = FAULTS[fault];
  if (offset >= text.length)
    return {
      cause: `${cause}, but the text ends`,
      help: text.trim() === "" ? "there is no text at all; an empty context is {}" : CUT_SHORT,
    };
  if (fault === JsonFault.UnclosedString || fault === JsonFault.BadEscape) return { cause, help };
  const before = text.slice(0, offset).trimEnd();
  const gap = text.slice(before.length, offset);
  if (fault === JsonFault.TrailingText && gap.includes("\r") && !gap.includes("\n")) return CARRIAGE_RETURNS;
  const around = (before.at(-1) ?? " ") + text.slice(offset, offset + 10);
  return { cause, help: SLIPS.find(([slip]) => slip.test(around))?.[1] ?? help };
}

/** Gives the position in the JSON and never its text, which is the caller's data. */
export function jsonError(fault: JsonFault, text: string, offset: number): SlotwiseError {
  const atEnd = offset >= text.length;
  const position = new SourceFile(text.slice(0, offset)).position({ start: offset, end: atEnd ? offset : offset + 1 });
  const column = `column ${position.column}`;
  const place = position.line > 1 ? `line ${position.line}, ${column}` : column;
  const { cause, help } = wordsFor(fault, text, offset);
  const message = `invalid JSON at ${place}: ${cause}`;
  return new SlotwiseError("evaluate", [bareDiagnostic({ code: "invalid_json", message, help }, position)]);
}

import { RE2JS, RE2JSException } from "@bufbuild/re2";
import { shorten } from "../source/names.ts";
import type { Pattern } from "./schema.ts";

// Compiling takes more than linear time in the length of a pattern.
const MAX_LENGTH = 10_000;
const TOO_LONG = "it is longer than 10,000 characters";

/** A pattern in RE2's own syntax, or the reason why it is refused. */
export function compileRe2(source: string): Pattern | string {
  return source.length > MAX_LENGTH ? TOO_LONG : compileAnyLength(source);
}

function compileAnyLength(source: string): Pattern | string {
  try {
    const compiled = RE2JS.compile(source);
    return { source, size: compiled.re2().prog.numInst(), test: (text) => compiled.test(text) };
  } catch (error) {
    if (error instanceof RE2JSException) return shorten(error.message.replace("error parsing regexp: ", ""));
    throw error;
  }
}

/** A pattern in ECMAScript's syntax, as JSON Schema has it, or the reason why it is refused. */
export function compilePattern(source: string): Pattern | string {
  if (source.length > MAX_LENGTH) return TOO_LONG;
  let translated = "";
  let inClass = false;
  for (const [piece] of source.matchAll(PIECE)) {
    if (!inClass && /^\(\?<?[=!]/.test(piece)) return `lookaround, ${piece}…), is not supported`;
    if (!inClass && /^\\(?:[1-9]|k)/.test(piece)) return `a backreference, ${piece}, is not supported`;
    translated += inClass ? translateInClass(piece) : translate(piece);
    inClass = inClass ? !piece.endsWith("]") || piece.startsWith("\\") : piece === "[";
  }
  const pattern = compileAnyLength(translated);
  return typeof pattern === "string" ? pattern : { ...pattern, source };
}

const PIECE =
  /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u[\da-fA-F]{4}|\\[upP]\{[\w=]{1,64}\}|\\c[a-zA-Z]|\\.|\(\?<?[=!]|\[\^?\]|./gsu;

// RE2's \s is ASCII only, and its dot takes every line break but \n.
const SPACE = "\\t-\\r \\x{a0}\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}\\x{3000}\\x{feff}";
const NOT_SPACE =
  "\\x00-\\x08\\x0e-\\x1f!-\\x{9f}\\x{a1}-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}\\x{202a}-\\x{202e}" +
  "\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{fefe}\\x{ff00}-\\x{10ffff}";

function translate(piece: string): string {
  if (piece === ".") return "[^\\n\\r\\x{2028}\\x{2029}]";
  if (piece === "[^]") return "[\\x00-\\x{10ffff}]";
  if (piece === "[]") return "[^\\x00-\\x{10ffff}]";
  return piece === "\\s" || piece === "\\S" ? `[${translateEscape(piece)}]` : translateEscape(piece);
}

function translateInClass(piece: string): string {
  if (piece === "\\b") return "\\x08";
  // In RE2 a bracket inside a class could open a POSIX name.
  return piece.startsWith("[") ? `\\${piece}` : translateEscape(piece);
}

function translateEscape(piece: string): string {
  if (piece === "\\s") return SPACE;
  if (piece === "\\S") return NOT_SPACE;
  if (piece.length <= 2 || !piece.startsWith("\\")) return piece;
  if (piece[1] === "c") return `\\x{${(piece.charCodeAt(2) % 32).toString(16)}}`;
  if (piece[1] !== "u") return piece.replace(/\{(?:\w+=)?(\w+)\}/, (_all, name: string) => `{${shortName(name)}}`);
  if (piece[2] === "{") return `\\x${piece.slice(2)}`;
  const units = piece.split("\\u").slice(1);
  const character = String.fromCharCode(...units.map((unit) => Number.parseInt(unit, 16)));
  return `\\x{${character.codePointAt(0)?.toString(16)}}`;
}

function shortName(name: string): string {
  return Object.hasOwn(CATEGORIES, name) ? CATEGORIES[name] : name;
}

const CATEGORIES: Readonly<Record<string, string>> = {
  Letter: "L",
  Cased_Letter: "LC",
  Uppercase_Letter: "Lu",
  Lowercase_Letter: "Ll",
  Titlecase_Letter: "Lt",
  Modifier_Letter: "Lm",
  Other_Letter: "Lo",
  Mark: "M",
  Combining_Mark: "M",
  Nonspacing_Mark: "Mn",
  Spacing_Mark: "Mc",
  Enclosing_Mark: "Me",
  Number: "N",
  Decimal_Number: "Nd",
  digit: "Nd",
  Letter_Number: "Nl",
  Other_Number: "No",
  Punctuation: "P",
  punct: "P",
  Connector_Punctuation: "Pc",
  Dash_Punctuation: "Pd",
  Open_Punctuation: "Ps",
  Close_Punctuation: "Pe",
  Initial_Punctuation: "Pi",
  Final_Punctuation: "Pf",
  Other_Punctuation: "Po",
  Symbol: "S",
  Math_Symbol: "Sm",
  Currency_Symbol: "Sc",
  Modifier_Symbol: "Sk",
  Other_Symbol: "So",
  Separator: "Z",
  Space_Separator: "Zs",
  Line_Separator: "Zl",
  Paragraph_Separator: "Zp",
  Other: "C",
  Control: "Cc",
  cntrl: "Cc",
  Format: "Cf",
  Surrogate: "Cs",
  Private_Use: "Co",
  Unassigned: "Cn",
};

import { RE2JS, RE2JSException } from "@bufbuild/re2";
import { textSteps } from "../../assembly/shared/steps.ts";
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

export function patternSteps(pattern: Pattern, text: string): number {
  return pattern.size * (textSteps(text.length) + 1);
}

/** A pattern in ECMAScript's syntax, as JSON Schema has it, or the reason why it is refused. */
export function compilePattern(source: string): Pattern | string {
  if (source.length > MAX_LENGTH) return TOO_LONG;
  const pattern = compilePieces(piecesOf(source), 0);
  return typeof pattern === "string" ? pattern : { ...pattern, source };
}

/** A character, an escape or the opening of a lookaround. */
interface PatternPiece {
  readonly text: string;
  readonly inClass: boolean;
}

function piecesOf(source: string): PatternPiece[] {
  let inClass = false;
  return Array.from(source.matchAll(PIECE), ([text]) => {
    const piece = { text, inClass };
    inClass = inClass ? !text.endsWith("]") || text.startsWith("\\") : text === "[";
    return piece;
  });
}

const CARET: PatternPiece = { text: "^", inClass: false };
const BAR: PatternPiece = { text: "|", inClass: false };
const MAX_LOOKAHEAD_NESTING = 8;

const isLookaround = (piece?: PatternPiece): boolean => piece?.inClass === false && /^\(\?<?[=!]/.test(piece.text);
const isLookahead = (piece?: PatternPiece): boolean => isLookaround(piece) && piece?.text[2] !== "<";

/** A text matches `a|b` if it matches either, so each alternative may have lookaheads of its own. */
function compilePieces(pieces: readonly PatternPiece[], nesting: number): Pattern | string {
  if (!pieces.some(isLookaround) || nesting > MAX_LOOKAHEAD_NESTING) return compilePlain(pieces);
  const parts = alternativesOf(pieces).map((alternative) => compileAnchored(alternative, nesting));
  return combined(parts, (patterns, text) => patterns.some((pattern) => pattern.test(text)));
}

/** Right after `^`, a lookahead tests the start of the text, so `^(?=a)(?!b)c` is `^a`, not `^b`, and `^c`. */
function compileAnchored(pieces: readonly PatternPiece[], nesting: number): Pattern | string {
  const parts: (Pattern | string)[] = [];
  const wanted: boolean[] = [];
  let at = 1;
  while (pieces[0]?.text === "^" && isLookahead(pieces[at])) {
    const end = closingOf(pieces, at);
    if (end === pieces.length || /^[*+?{]$/.test(pieces[end + 1]?.text ?? "")) break;
    const body = pieces.slice(at + 1, end);
    const anchored = alternativesOf(body).flatMap((one, index) => [...(index > 0 ? [BAR] : []), CARET, ...one]);
    parts.push(compilePieces(anchored, nesting + 1));
    wanted.push(pieces[at].text === "(?=");
    at = end + 1;
  }
  parts.push(compilePlain([...pieces.slice(0, 1), ...pieces.slice(at)]));
  wanted.push(true);
  return combined(parts, (patterns, text) => patterns.every((pattern, index) => pattern.test(text) === wanted[index]));
}

function combined(
  parts: readonly (Pattern | string)[],
  test: (patterns: readonly Pattern[], text: string) => boolean,
): Pattern | string {
  const patterns = parts.filter((part) => typeof part !== "string");
  const size = patterns.reduce((sum, pattern) => sum + pattern.size, 0);
  return parts.find((part) => typeof part === "string") ?? { source: "", size, test: (text) => test(patterns, text) };
}

/** Where the group that opens at `start` closes, or the length if it never does. */
function closingOf(pieces: readonly PatternPiece[], start: number): number {
  let at = start;
  for (let depth = 0; at < pieces.length; at++) {
    const { text, inClass } = pieces[at];
    if (!inClass && text[0] === "(") depth++;
    else if (!inClass && text === ")" && --depth === 0) break;
  }
  return at;
}

function alternativesOf(pieces: readonly PatternPiece[]): PatternPiece[][] {
  const alternatives: PatternPiece[][] = [];
  let start = 0;
  for (let at = 0; at < pieces.length; at++) {
    const { text, inClass } = pieces[at];
    if (!inClass && text[0] === "(") at = closingOf(pieces, at);
    else if (!inClass && text === "|") {
      alternatives.push(pieces.slice(start, at));
      start = at + 1;
    }
  }
  return [...alternatives, pieces.slice(start)];
}

function compilePlain(pieces: readonly PatternPiece[]): Pattern | string {
  let translated = "";
  for (const piece of pieces) {
    const { text, inClass } = piece;
    if (isLookahead(piece)) return `a lookahead, ${text}…), is supported only right after a leading ^`;
    if (isLookaround(piece)) return `a lookbehind, ${text}…), is not supported`;
    if (!inClass && /^\\(?:[1-9]|k)/.test(text)) return `a backreference, ${text}, is not supported`;
    translated += inClass ? translateInClass(text) : translate(text);
  }
  return compileAnyLength(translated);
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

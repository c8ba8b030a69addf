// Colours the code in slots by its spelling alone, so that half-typed text keeps them.

import type { Span } from "../../source/span.ts";
import type { SlotChecker } from "../slot.ts";
import type { SemanticToken } from "../types.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { DefinitionSlot } from "./slots.ts";

type ColoredSpan = Span & { readonly kind: SemanticToken["kind"] };

const LEXEME =
  /(?<comment>\/\*.*?(?:\*\/|$)|\/\/[^\n]*)|(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?)|(?<number>\d\w*(?:\.\d\w*)?)|(?<word>[$\p{L}_][\p{L}\p{N}_]*)|(?<operator>-?\}\}|[{}]|[-+*/%<>=!&|?:])/gsu;
const OPENER = { expr: /(?<!\$)\$\{/g, template: /\{\{-?/g };
const KEYWORDS = {
  expr: /^(?:true|false|null|nil|in)$/,
  cel: /^(?:true|false|null|in)$/,
  template: /^(?:true|false|nil|if|else|end|range|with|define|template|block|break|continue)$/,
};

export function tokensIn(file: ParsedFile, slots: readonly DefinitionSlot[]): SemanticToken[] {
  const distinct = new Map(slots.map((slot) => [slot.scalar.span.start, slot]));
  return [...distinct.values()]
    .flatMap(({ text, checker }) =>
      tokensOf(text.text, checker).flatMap(({ kind, ...inSlot }) => {
        const { start, end } = text.locate(inSlot);
        return Array.from(file.text.slice(start, end).matchAll(/\S[^\n]*/g), ({ index, 0: line }) => ({
          kind,
          ...file.offsets().range({ start: start + index, end: start + index + line.length }),
        }));
      }),
    )
    .sort((one, other) => one.from - other.from);
}

function tokensOf(source: string, { syntax, form }: SlotChecker): ColoredSpan[] {
  const tokens: ColoredSpan[] = [];
  const marker = syntax === "expr" && !form ? /^\s*\$:/.exec(source)?.[0].length : undefined;
  if (marker) tokens.push({ kind: "macro", start: marker - 2, end: marker });
  if (syntax === "cel" || form || marker) {
    readCode(source, marker ?? 0, syntax, false, tokens);
    return tokens;
  }
  const opener = OPENER[syntax];
  opener.lastIndex = 0;
  for (let match = opener.exec(source); match; match = opener.exec(source)) {
    tokens.push({ kind: "macro", start: match.index, end: opener.lastIndex });
    opener.lastIndex = readCode(source, opener.lastIndex, syntax, true, tokens);
  }
  return tokens;
}

/** Gives the offset at which the code ends: after its closing marker, if it `isBlock`. */
function readCode(
  source: string,
  from: number,
  syntax: SlotChecker["syntax"],
  isBlock: boolean,
  tokens: ColoredSpan[],
): number {
  let depth = 0;
  LEXEME.lastIndex = from;
  for (let match = LEXEME.exec(source); match; match = LEXEME.exec(source)) {
    const { index: start, groups = {} } = match;
    // Only a template has a marker of two braces.
    if (syntax !== "template" && groups.operator?.endsWith("}}")) LEXEME.lastIndex = start + 1;
    const end = LEXEME.lastIndex;
    const lexeme = source.slice(start, end);
    if (lexeme === "{" || lexeme === "}") depth += lexeme === "{" ? 1 : -1;
    if (isBlock && (syntax === "template" ? groups.operator?.endsWith("}}") : depth < 0)) {
      tokens.push({ kind: "macro", start, end });
      return end;
    }
    const kind = (["comment", "string", "number", "operator"] as const).find((name) => groups[name] !== undefined);
    tokens.push({ kind: kind ?? kindOfWord(lexeme, source[start - 1], source[end], syntax), start, end });
  }
  return source.length;
}

function kindOfWord(word: string, before: string, after: string, syntax: SlotChecker["syntax"]): ColoredSpan["kind"] {
  if (after === "(" && syntax !== "template") return "function";
  if (before === ".") return "property";
  if (KEYWORDS[syntax].test(word)) return "keyword";
  return syntax === "template" && !word.startsWith("$") ? "function" : "variable";
}

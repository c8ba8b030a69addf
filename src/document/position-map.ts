import type { Span } from "../source/span.ts";

/** How a scalar was written. `block` is literal or folded. */
export type ScalarStyle = "plain" | "single" | "double" | "block";

/** Where each UTF-16 unit of a decoded string starts and ends in the file, up to its last that is not blank. */
interface Alignment {
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** Where the content ends. */
  readonly end: number;
}

const BLANK_ESCAPE = /^\\(?:[nt \t\n]|(?:x|u00|U000000)(?:20|09|0[aA]))$/;
const ASTRAL_ESCAPE = /^\\U(?!0000)/;

/** Maps spans of `decoded` back to `text`, where it was written at `written`. The map is made on first use. */
export function scalarLocator(text: string, written: Span, style: ScalarStyle, decoded: string): (span: Span) => Span {
  let alignment: Alignment | undefined;
  return (span) => {
    alignment ??= align(text, contentOf(text, written, style), style, decoded);
    const { starts, ends, end } = alignment;
    const start = starts[span.start] ?? end;
    return { start, end: span.end > span.start ? (ends[span.end - 1] ?? end) : start };
  };
}

function contentOf(text: string, { start, end }: Span, style: ScalarStyle): Span {
  if (style === "plain") return { start, end };
  if (style !== "block") return { start: start + 1, end: end - 1 };
  const headerEnd = text.indexOf("\n", start);
  return { start: headerEnd === -1 ? end : Math.min(headerEnd, end), end };
}

/**
 * Decoding drops and replaces blanks by many rules, but keeps everything else in order. So the two texts are walked
 * together and only blanks are allowed to differ, which needs none of those rules.
 */
function align(text: string, content: Span, style: ScalarStyle, decoded: string): Alignment {
  let length = decoded.length;
  while (length > 0 && isBlank(decoded[length - 1])) length--;
  const starts = new Uint32Array(length);
  const ends = new Uint32Array(length);
  let at = content.start;
  let index = 0;
  while (index < length && at < content.end) {
    const piece = pieceAt(text, at, style);
    const pieceIsBlank = isBlank(piece) || (piece.length > 1 && BLANK_ESCAPE.test(piece));
    const unitIsBlank = isBlank(decoded[index]);
    if (pieceIsBlank && !unitIsBlank) {
      at += piece.length;
      continue;
    }
    const width = pieceIsBlank === unitIsBlank ? piece.length : 0;
    const next = index + (width > 1 && ASTRAL_ESCAPE.test(piece) ? 2 : 1);
    starts.fill(at, index, next);
    at += width;
    ends.fill(at, index, next);
    index = next;
  }
  return { starts, ends, end: at };
}

/** One unit of the file, or one whole escape. */
function pieceAt(text: string, at: number, style: ScalarStyle): string {
  if (style === "single" && text[at] === "'") return "''";
  if (style !== "double" || text[at] !== "\\") return text[at];
  const digits = { x: 2, u: 4, U: 8 }[text[at + 1]] ?? 0;
  return text.slice(at, at + 2 + digits);
}

function isBlank(unit: string): boolean {
  return unit === " " || unit === "\n" || unit === "\t";
}

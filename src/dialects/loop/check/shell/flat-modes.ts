// A flat reading of a shell command, one character at a time.

/** `start` is the start of a word, and so is `redirect`, which follows a `<`. */
type Base = "start" | "redirect" | "word" | "single" | "double" | "comment";
export type Mode = Base | `escaped ${Base}`;

/** The modes in which a quoted value is one safe word. */
export const UNQUOTED: readonly Mode[] = ["start", "redirect", "word"];

const WORD_BREAKS = " \t\r\n;&|()>";
const ESCAPED: ReadonlyMap<Mode, Base> = /* @__PURE__ */ new Map([
  ["escaped start", "start"],
  ["escaped redirect", "redirect"],
  ["escaped word", "word"],
  ["escaped double", "double"],
]);

export function nextMode(mode: Mode, character: string): Mode {
  switch (mode) {
    case "single":
      return character === "'" ? "word" : mode;
    case "comment":
      return character === "\n" ? "start" : mode;
    case "double":
      return character === '"' ? "word" : character === "\\" ? "escaped double" : mode;
    case "start":
    case "redirect":
    case "word":
      return nextUnquoted(mode, character);
    default:
      // The shell drops a backslash and a line break together, as if neither were there.
      return character === "\n" || mode === "escaped double" ? (ESCAPED.get(mode) ?? "word") : "word";
  }
}

function nextUnquoted(mode: Base, character: string): Mode {
  if (character === "'") return "single";
  if (character === '"') return "double";
  if (character === "\\") return `escaped ${mode}`;
  if (character === "<") return "redirect";
  if (character === "#" && mode !== "word") return "comment";
  return WORD_BREAKS.includes(character) ? "start" : "word";
}

/** Where a mode stands, in words. Modes that read the same are the same state of quoting. */
export function quotingOf(mode: Mode): string {
  if (mode === "single") return "inside '…'";
  if (mode === "double") return 'inside "…"';
  if (mode === "comment") return "in a # comment";
  if (mode === "escaped double") return 'after a backslash inside "…"';
  return UNQUOTED.includes(mode) ? "unquoted" : "after a backslash";
}

export const LISTED_NAMES = 20;
const NAME_WIDTH = 80;

/** A name from a user's text, cut to a length that a message can hold. */
export function shorten(name: string): string {
  return name.length > NAME_WIDTH ? `${name.slice(0, NAME_WIDTH).toWellFormed()}…` : name;
}

export function quote(name: string): string {
  return JSON.stringify(shorten(name));
}

/** The first twenty names, joined by commas. */
export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, LISTED_NAMES).map(shorten).join(", ");
  return names.length > LISTED_NAMES ? `${listed} and ${names.length - LISTED_NAMES} more` : listed;
}

/** The known name that `typed` is most likely a slip for, if any is close. */
export function nearestName(typed: string, known: Iterable<string>): string | undefined {
  if (typed.length > NAME_WIDTH) return undefined;
  const wanted = typed.toLowerCase();
  let nearest: string | undefined;
  let edits = Math.min(3, Math.floor((typed.length + 1) / 3));
  for (const name of known) {
    if (name === typed || Math.abs(name.length - typed.length) > edits) continue;
    // Lowers the bound after each match, so that a later name wins only if it is nearer.
    for (; edits >= 0 && isWithin(edits, wanted, name.toLowerCase()); edits--) nearest = name;
  }
  return nearest;
}

/** What a problem says of a name that does not exist. */
export interface Suggestion {
  readonly help?: string;
  readonly meant?: string;
}

/** The nearest name, and help that gives it and then all of them after `intro`, such as "its fields are". */
export function suggestName(typed: string, known: readonly string[], intro: string): Suggestion {
  if (known.length === 0) return {};
  const meant = nearestName(typed, known);
  const all = `${intro} ${listNames(known)}`;
  return meant === undefined ? { help: all } : { help: `did you mean ${quote(meant)}? ${all}`, meant };
}

/** The help of `suggestName`. */
export function suggest(typed: string, known: readonly string[], intro: string): string | undefined {
  return suggestName(typed, known, intro).help;
}

/** Edits are insertions, deletions, replacements and swaps of neighbours. So few are allowed that trying each is fastest. */
function isWithin(edits: number, one: string, other: string, oneStart = 0, otherStart = 0): boolean {
  let at = oneStart;
  let to = otherStart;
  for (; at < one.length && to < other.length && one[at] === other[to]; at++) to++;
  if (Math.abs(one.length - at - (other.length - to)) > edits) return false;
  if (at === one.length || to === other.length) return true;
  if (edits === 0) return false;
  return (
    isWithin(edits - 1, one, other, at + 1, to + 1) ||
    isWithin(edits - 1, one, other, at + 1, to) ||
    isWithin(edits - 1, one, other, at, to + 1) ||
    (one[at] === other[to + 1] && one[at + 1] === other[to] && isWithin(edits - 1, one, other, at + 2, to + 2))
  );
}

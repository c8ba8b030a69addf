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
  let bound = Math.min(3, Math.floor((typed.length + 1) / 3)) + 1;
  for (const name of known) {
    if (name === typed || Math.abs(name.length - typed.length) >= bound) continue;
    const distance = editDistance(...withoutSharedEnds(wanted, name.toLowerCase()));
    if (distance < bound) [nearest, bound] = [name, distance];
  }
  return nearest;
}

/** Help for a name that does not exist: the nearest one, then all of them after `intro`, such as "its fields are". */
export function suggest(typed: string, known: readonly string[], intro: string): string | undefined {
  if (known.length === 0) return undefined;
  const nearest = nearestName(typed, known);
  const all = `${intro} ${listNames(known)}`;
  return nearest === undefined ? all : `did you mean ${quote(nearest)}? ${all}`;
}

/** Names that are many are mostly numbered, and then little is left to compare. */
function withoutSharedEnds(one: string, other: string): [string, string] {
  const shortest = Math.min(one.length, other.length);
  let start = 0;
  while (start < shortest && one[start] === other[start]) start++;
  let tail = 0;
  while (start + tail < shortest && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return [one.slice(start, one.length - tail), other.slice(start, other.length - tail)];
}

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(from: string, to: string): number {
  let older: number[] = [];
  let previous: number[] = [];
  for (let column = 0; column <= to.length; column++) previous.push(column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const replaced = previous[column - 1] + (from[row - 1] === to[column - 1] ? 0 : 1);
      const isSwap = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const swapped = isSwap ? older[column - 2] + 1 : replaced;
      current.push(Math.min(replaced, swapped, previous[column] + 1, current[column - 1] + 1));
    }
    [older, previous] = [previous, current];
  }
  return previous[to.length];
}

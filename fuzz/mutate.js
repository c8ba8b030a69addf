/** Each gives the range to replace and what goes there. */
const EDITS = [
  function insert(random, _text, at, pieces) {
    return [at, at, random.pick(pieces)];
  },
  function replace(random, _text, at, pieces) {
    return [at, at + 1 + random.below(2), random.pick(pieces)];
  },
  function remove(random, _text, at) {
    return [at, at + 1 + random.below(random.pick([1, 3, 12])), ""];
  },
  function copy(random, text, at) {
    const from = random.below(text.length);
    return [at, at, text.slice(from, from + 1 + random.below(24))];
  },
  function cutOrFlood(random, text, at, pieces) {
    if (random.oneIn(2)) return [at, text.length, ""];
    return [at, at, random.pick(pieces).repeat(random.pick([2, 16, 64, 300, 1100]))];
  },
];

const NOT_UTF8 = ["80", "bf", "c0af", "c3", "e0809f", "e282", "eda080", "f08f8080", "f09f98", "f4908080", "f5", "ff"];

/** One to three edits, which put in `pieces`: the tokens that matter to the parser under test. */
export function mutate(random, text, pieces) {
  let edited = text;
  for (let edits = random.pick([1, 1, 1, 2, 3]); edits > 0; edits--) {
    const [from, to, piece] = random.pick(EDITS)(random, edited, placeIn(random, edited), pieces);
    edited = edited.slice(0, from) + piece + edited.slice(to);
  }
  return edited;
}

/** Puts in a sequence that is not UTF-8, or changes one byte at random. */
export function mutateBytes(random, bytes) {
  const at = placeIn(random, bytes);
  const piece = random.oneIn(3) ? Buffer.of(random.below(256)) : Buffer.from(random.pick(NOT_UTF8), "hex");
  return Buffer.concat([bytes.subarray(0, at), piece, bytes.subarray(at + random.below(2))]);
}

/** Scanners go wrong most at the end of their input. */
function placeIn(random, { length }) {
  return random.oneIn(8) ? Math.max(0, length - random.below(4)) : random.below(length + 1);
}

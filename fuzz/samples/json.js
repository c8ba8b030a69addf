// Valid JSON, written as text so that it can hold what no serializer writes: repeated keys, odd escapes and spellings.

const words = (text) => text.split(" ");

/** Few, so that programs find them and objects repeat them. Some spell one key in two ways. */
const KEYS = words(
  String.raw`a a a b b id xs xs \u0061 ab a\u0062 é \u00e9 😀 \ud83d\ude00 \ud83d a\"b a\\ \/ / 0 10 9`,
)
  .concat(words("__proto__ constructor length customer_id customer_ix a_key_of_16_byte a_key_of_17_bytes"))
  .concat(["", "unit price", "k".repeat(70)]);

const NUMBERS = words("0 -0 1 2 7 -1 42 0.1 1.50 -0.0 19.99 1e3 1E+2 2.5e-3 0e0 1e21 1e400 1e-400 0.000001 1e999999999")
  .concat(words("9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551616"))
  .concat(words("999999999999999999 0.10000000000000000001 123456789012345678901234567890.123456789"));

const STRING_PIECES = words(
  String.raw`a b order é ž € 日本語 😀 \" \\ \\\\ \\\" \/ \b \f \n \r \t \u0000 \u001F \u0022`,
)
  .concat(words(String.raw`\u005c \u00e9 \uD83D\uDE00 \ud83d \ude00 \u2028 { } [ ] , : <&> ' null 12`))
  .concat([" ", "\x7f", "\x80", "\u07ff", "\u0800", "\u2028", "\ud7ff", "\ufeff", "\ufffd", "\uffff", "\u{10ffff}"]);

export const JSON_PIECES = [...'"\\,:[]{}019-+.eE \t\r\n\0\x1f\x0b\x0c\xa0/utfné😀\ufeff', "\ud83d", "\ude00"].concat(
  words(String.raw`\u \u00 \" \\ "" "a": ,"a":1 {} [] {"a": null true false 00 1e NaN`),
);

/** The white space before a member or closing bracket at some depth, and around a colon. */
const ONE_LINE = [
  () => ({ indent: () => "", colon: () => ":" }),
  () => ({ indent: () => "", colon: () => ":" }),
  () => ({ indent: () => " ", colon: () => ": " }),
  (random) => ragged(random, " \t\r"),
];
const MANY_LINES = [
  () => ({ indent: (depth) => `\n${"  ".repeat(depth)}`, colon: () => ": " }),
  () => ({ indent: (depth) => `\r\n${"\t".repeat(depth)}`, colon: () => " : " }),
  () => ({ indent: (depth) => `\n${" ".repeat(depth * 9)}`, colon: () => ": " }),
  (random) => ragged(random, " \t\r\n"),
];

function ragged(random, blanks) {
  const gap = () => random.several(random.pick([0, 2, 2, 40]), () => random.pick(blanks)).join("");
  return { indent: gap, colon: () => `${gap()}:${gap()}` };
}

/** Writes the records of one case in one layout. Most are small; a few are wide, deep or longer than a batch. */
export class JsonSamples {
  #random;
  #layout;

  constructor(random, { oneLine = false } = {}) {
    this.#random = random;
    this.#layout = random.pick(oneLine ? ONE_LINE : [...ONE_LINE, ...MANY_LINES])(random);
  }

  record() {
    const { indent } = this.#layout;
    const body = this.#random.oneIn(40) ? this.#value(1) : this.#object(0, 1 + this.#random.below(7));
    return this.#random.oneIn(4) ? indent(0) + body + indent(0) : body;
  }

  #value(depth) {
    const random = this.#random;
    if (depth < 3 && random.oneIn(150)) return this.#large(depth);
    const kind = random.below(depth < 4 ? 8 : 5);
    if (kind < 2) return this.#string();
    if (kind < 4) return this.#number();
    if (kind < 5) return random.pick(["null", "true", "false"]);
    return kind < 6 ? this.#array(depth, random.below(5)) : this.#object(depth, random.below(5));
  }

  #large(depth) {
    const random = this.#random;
    const levels = random.pick([31, 64, 65, 300, 990]);
    return random.pick([
      () => this.#array(depth + 2, random.pick([20, 300, 2000])),
      () => this.#object(depth + 2, random.pick([20, 70, 600]), () => `k${random.below(400)}`),
      () =>
        `"${this.#string()
          .slice(1, -1)
          .repeat(random.pick([100, 3000]))}"`,
      () => `${"[".repeat(levels)}${this.#number()}${"]".repeat(levels)}`,
      () => `${'{"a":'.repeat(levels)}${this.#string()}${"}".repeat(levels)}`,
    ])();
  }

  /** Plain runs of every length move the next piece across each boundary of a vector or a word. */
  #string() {
    const random = this.#random;
    const piece = () => (random.oneIn(3) ? "x".repeat(random.below(70)) : random.pick(STRING_PIECES));
    return `"${random.several(4, piece).join("")}"`;
  }

  #number() {
    const random = this.#random;
    if (!random.oneIn(3)) return random.pick(NUMBERS);
    const digits = () => random.several(random.pick([3, 20, 40]), () => random.below(10)).join("");
    const fraction = random.oneIn(2) ? `.${digits()}${random.below(10)}` : "";
    return `${random.pick(["", "-"])}${1 + random.below(9)}${digits()}${fraction}`;
  }

  #array(depth, length) {
    return this.#container("[]", depth, length, () => this.#value(depth + 1));
  }

  #object(depth, length, key = () => this.#random.pick(KEYS)) {
    return this.#container("{}", depth, length, () => `"${key()}"${this.#layout.colon()}${this.#value(depth + 1)}`);
  }

  #container([open, close], depth, length, member) {
    const { indent } = this.#layout;
    return open + Array.from({ length }, () => indent(depth + 1) + member()).join(",") + indent(depth) + close;
  }
}

import fc from "fast-check";

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(..."0123456789", "0", "9", "9", "5"), minLength, maxLength, size: "max" });

const EDGES = ["0", "-0", "1", "0.5", "999999999", "1000000000", "17999999999", "18000000000", "999999999999999999"]
  .concat(["1000000000000000000", "9223372036854775807", "-9223372036854775808", "18446744073709551616", "1e-900"])
  .concat(["1e999", "1e1000", "1e-2000", "1e-2001", "9".repeat(1000), "0.000", "0e99", "1e999999999"]);

/** JSON number texts on both sides of the 64-bit boundary, and of the number limit. */
export const numberTexts = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(...EDGES) },
  { weight: 2, arbitrary: fc.integer({ min: -5, max: 40 }).map(String) },
  {
    weight: 8,
    arbitrary: fc
      .tuple(
        fc.constantFrom("", "", "-"),
        fc.oneof(digits(1, 4), digits(16, 21), digits(1, 60)),
        fc.option(fc.oneof(digits(1, 3), digits(1, 40)), { freq: 2 }),
        fc.oneof(
          fc.constant(""),
          fc.constant(""),
          fc.integer({ min: -60, max: 60 }).map((power) => `e${power}`),
        ),
      )
      .map(
        ([sign, whole, fraction, exponent]) => `${sign}${BigInt(whole)}${fraction ? `.${fraction}` : ""}${exponent}`,
      ),
  },
);

const PIECES = [
  "a",
  "b",
  "id",
  " ",
  "é",
  "注",
  "📦",
  "\\n",
  '\\"',
  "\\\\",
  "\\/",
  "\\u0061",
  "\\u00e9",
  "\\ud83d",
  "\\udce6",
];

export const stringTexts = fc
  .array(fc.constantFrom(...PIECES, "sixteen or more plain bytes"), { maxLength: 5 })
  .map((pieces) => `"${pieces.join("")}"`);

const space = fc.constantFrom("", "", "", " ", "\n", "\t\r\n  ");
const keyTexts = fc.oneof(fc.constantFrom('"a"', '"b"', '"\\u0061"', '"__proto__"', '"10"', '"9"', '""'), stringTexts);

/** JSON texts with every spelling: escapes, white space and repeated keys. */
export const { value: jsonTexts } = fc.letrec((tie) => ({
  value: fc
    .tuple(
      space,
      fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom("null", "true", "false"),
        numberTexts,
        stringTexts,
        tie("array"),
        tie("object"),
      ),
      space,
    )
    .map((parts) => parts.join("")),
  array: fc.array(tie("value"), { maxLength: 4 }).map((items) => `[${items.join(",")}]`),
  object: fc
    .array(fc.tuple(space, keyTexts, space, tie("value")), { maxLength: 5 })
    .map(
      (members) => `{${members.map(([before, key, after, value]) => `${before}${key}${after}:${value}`).join(",")}}`,
    ),
}));

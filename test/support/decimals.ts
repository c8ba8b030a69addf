import fc from "fast-check";

const digits = fc.oneof(
  fc.nat(20).map(String),
  fc.nat(100_000).map(String),
  fc.bigInt(0n, 10n ** 17n).map(String),
  fc.bigInt(0n, 10n ** 45n).map(String),
  // Beside a power of ten, carries, digit counts and fast paths all change.
  fc.tuple(fc.integer({ min: 1, max: 40 }), fc.bigInt(-5n, 5n)).map(([power, by]) => String(10n ** BigInt(power) + by)),
);

/** The text of a JSON number: short or long, with or without a fraction and an exponent. */
export const decimalText = fc
  .tuple(
    fc.constantFrom("", "-"),
    digits,
    fc.oneof(fc.nat(3), fc.nat(20)),
    fc.option(fc.integer({ min: -25, max: 25 }), { freq: 2 }),
  )
  .map(([sign, whole, places, exponent]) => {
    const padded = whole.padStart(places + 1, "0");
    const plain = places === 0 ? padded : `${padded.slice(0, -places)}.${padded.slice(-places)}`;
    return sign + plain + (exponent === null ? "" : `e${exponent}`);
  });

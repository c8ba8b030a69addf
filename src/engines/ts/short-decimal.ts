// Exact arithmetic on short decimals. 19.99 is a count of 1999 with 2 places, sums and products of such counts are
// exact in a double below 10^15, and one division gives the double that prints as the result.
// Every function gives NaN when it cannot be sure, and the caller then works with a `LongDecimal`.

const BOUND = 1e15;
const SMALLEST_PLAIN = 1e-6;
const SPARE_PLACES = 4;
const POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/** The second half of a result: the places of the count that was given last. A pair would cost two allocations. */
export const last = { places: 0 };

export function short(count: number, places: number): number {
  last.places = places;
  return Math.abs(count) < BOUND && places < POWERS.length ? count : Number.NaN;
}

/** Trying two places at a time suits money. */
export function shortOfDouble(double: number): number {
  if (Number.isInteger(double)) return short(double, 0);
  for (let places = 2; places < POWERS.length; places += 2) {
    const count = Math.floor(double * POWERS[places] + 0.5);
    if (count / POWERS[places] === double) return short(count, places);
  }
  return Number.NaN;
}

/** NaN for a number so small that a double would print with an exponent. */
export function doubleOfShort(count: number, places: number): number {
  if (count === 0) return 0;
  const double = count / POWERS[places];
  return Math.abs(double) >= SMALLEST_PLAIN ? double : Number.NaN;
}

export function addShort(left: number, leftPlaces: number, right: number, rightPlaces: number): number {
  if (leftPlaces === rightPlaces) return short(left + right, leftPlaces);
  // A term that is too large to be exact makes the sum too large as well.
  if (leftPlaces > rightPlaces) return short(left + right * POWERS[leftPlaces - rightPlaces], leftPlaces);
  return short(left * POWERS[rightPlaces - leftPlaces] + right, rightPlaces);
}

/** Only quotients that end within `SPARE_PLACES` more places than the dividend has. */
export function divideShort(left: number, leftPlaces: number, right: number, rightPlaces: number): number {
  const dividend = left * POWERS[SPARE_PLACES];
  const places = leftPlaces + SPARE_PLACES - rightPlaces;
  const isExact = Math.abs(dividend) < BOUND && places >= 0 && Number.isInteger(dividend / right);
  return isExact ? short(dividend / right, places) : Number.NaN;
}

/** Ties go away from zero. */
export function roundShort(count: number, places: number, wanted: number): number {
  if (places <= wanted) return short(count, places);
  const unit = POWERS[places - wanted];
  return short(Math.sign(count) * Math.floor((Math.abs(count) + unit / 2) / unit), wanted);
}

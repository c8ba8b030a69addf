// Exact arithmetic on doubles that stand for short decimals. 19.99 is 1999 hundredths, sums and products of such
// counts are exact below 10^15, and one division gives the double that prints as the result.
// Every function gives NaN when it cannot be sure, and the caller then works with bigints.

const BOUND = 1e15;
const SMALLEST_PLAIN = 1e-6;
const SPARE_PLACES = 4;
const POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/** Enough places after the point, or `POWERS.length` if the number is not short. Two at a time suits money. */
export function placesOf(number: number): number {
  if (Number.isInteger(number)) return 0;
  let places = 2;
  while (places < POWERS.length && countOf(number, places) / POWERS[places] !== number) places += 2;
  return places;
}

export function digitsOf(count: number): number {
  const size = Math.abs(count);
  let digits = 1;
  while (size >= POWERS[digits]) digits++;
  return digits;
}

/** The number in units of its `places`th place. */
export function countOf(number: number, places: number): number {
  const count = places < POWERS.length ? Math.floor(number * POWERS[places] + 0.5) : Number.NaN;
  return Math.abs(count) < BOUND ? count : Number.NaN;
}

function fromCount(count: number, places: number): number {
  if (count === 0) return 0;
  if (!(Math.abs(count) < BOUND) || places >= POWERS.length) return Number.NaN;
  const number = count / POWERS[places];
  // A smaller double would print with an exponent.
  return Math.abs(number) >= SMALLEST_PLAIN ? number : Number.NaN;
}

export function addSmall(left: number, right: number): number {
  const places = Math.max(placesOf(left), placesOf(right));
  return fromCount(countOf(left, places) + countOf(right, places), places);
}

export function subtractSmall(left: number, right: number): number {
  return addSmall(left, -right);
}

export function multiplySmall(left: number, right: number): number {
  const leftPlaces = placesOf(left);
  const rightPlaces = placesOf(right);
  return fromCount(countOf(left, leftPlaces) * countOf(right, rightPlaces), leftPlaces + rightPlaces);
}

/** Only quotients that end within `SPARE_PLACES` more places than the dividend has. */
export function divideSmall(left: number, right: number): number {
  const leftPlaces = placesOf(left);
  const rightPlaces = placesOf(right);
  const dividend = countOf(left, leftPlaces) * POWERS[SPARE_PLACES];
  const divisor = countOf(right, rightPlaces);
  const places = leftPlaces + SPARE_PLACES - rightPlaces;
  const isExact = Math.abs(dividend) < BOUND && places >= 0 && Number.isInteger(dividend / divisor);
  return isExact ? fromCount(dividend / divisor, places) : Number.NaN;
}

export function remainderSmall(left: number, right: number): number {
  return Number.isSafeInteger(left) && Number.isSafeInteger(right) ? fromCount(left % right, 0) : Number.NaN;
}

/** Ties go away from zero. */
export function roundSmall(number: number, places: number): number {
  const written = placesOf(number);
  const count = countOf(number, written);
  if (written <= places || Number.isNaN(count)) return fromCount(count, written);
  const unit = POWERS[written - places];
  return fromCount(Math.sign(count) * Math.floor((Math.abs(count) + unit / 2) / unit), places);
}

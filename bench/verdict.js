import Decimal from "decimal.js";
import { parse, stringify } from "lossless-json";

const NUMBER = /(\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i;
const NEAR = 1e-9;

/** Text and numbers by turns, so that a number inside a string counts as one too. @param {string} json */
function pieces(json) {
  return stringify(parse(json)).split(NUMBER);
}

/**
 * A result is inexact when it differs from the reference only in the last digits of its numbers.
 * @param {string} json @param {string} reference @returns {"exact" | "inexact" | "wrong"}
 */
export function verdictOf(json, reference) {
  if (json === reference) return "exact";
  const [found, wanted] = [pieces(json), pieces(reference)];
  if (found.length !== wanted.length) return "wrong";
  const verdicts = found.map((piece, index) => {
    if (piece === wanted[index]) return "exact";
    if (index % 2 === 0) return "wrong";
    if (new Decimal(piece).eq(wanted[index])) return "exact";
    return Math.abs(Number(piece) / Number(wanted[index]) - 1) < NEAR ? "inexact" : "wrong";
  });
  return ["wrong", "inexact"].find((verdict) => verdicts.includes(verdict)) ?? "exact";
}

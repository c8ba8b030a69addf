import { isCode, warningCodes } from "./codes.ts";
import type { Problem } from "./diagnostic.ts";
import { nearestName, quote } from "./names.ts";

/** Why a name cannot be allowed, if it cannot. */
export function allowProblem(name: string): Omit<Problem, "code"> | undefined {
  const codes = warningCodes();
  if (codes.some((code) => code === name)) return undefined;
  if (isCode(name)) {
    return {
      message: `${quote(name)} is an error, and only warnings can be allowed`,
      help: "mend the fault, or exclude the file",
    };
  }
  const meant = nearestName(name, codes);
  const help = meant ? `did you mean ${quote(meant)}?` : "write the code that a report shows in warning[…]";
  return { message: `there is no warning ${quote(name)}`, help, meant };
}

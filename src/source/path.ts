import { shorten } from "./names.ts";

/** Keys and list positions that lead from a root to a value. */
export type Path = readonly (string | number)[];

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** A path in accessor syntax: `input.items[0]["unit price"]`. */
export function formatPath(path: Path): string {
  return path.reduce<string>((parent, step) => {
    if (typeof step === "number") return `${parent}[${step}]`;
    return appendKey(parent, shorten(step));
  }, "");
}

export function appendKey(parent: string, key: string): string {
  if (!NAME.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent === "" ? key : `${parent}.${key}`;
}

/** An address differs from a path in that list positions follow a dot: `routes.0.when`. */
export function childAddress(parent: string, step: string | number): string {
  if (typeof step === "string") return appendKey(parent, step);
  return parent === "" ? String(step) : `${parent}.${step}`;
}

import { problemError } from "../source/error.ts";
import { childAddress, type Path } from "../source/path.ts";
import { declaredType, elementType, isFailed, isOpen, type Type } from "../types/type.ts";
import { nothingBelow } from "./messages.ts";

/** Follows the rest of an address into the type found at `reached`. Each step gives what is declared, with no null added. */
export function typeBelow(type: Type, reached: string, rest: Path): Type {
  let current = type;
  let address = reached;
  for (const step of rest) {
    if (isOpen(current) || isFailed(current)) break;
    const element = typeof step === "number" ? elementType(current, step) : undefined;
    const next = element ?? declaredType(current, String(step));
    if (!next) throw problemError("compile", nothingBelow(address, String(step), current));
    current = next;
    address = childAddress(address, step);
  }
  return current;
}

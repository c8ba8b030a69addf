// Holds the arguments of a call to its row of the function table, and finds what a test shows of them.

import { parseFormat, VERBS } from "../../ir/functions/printf-format.ts";
import { type ArgumentKind, parameterAt, resultType } from "../../ir/functions/row.ts";
import { ruleOf } from "../../ir/functions/words.ts";
import type { Fault } from "../../source/diagnostic.ts";
import { narrowByTag } from "../../types/narrow.ts";
import { declaredType, isEmpty, isUnknown, type Type } from "../../types/type.ts";
import type { Value } from "../../value/value.ts";
import { current, type KnownOperand, type Narrowings, notNull, whenTrue } from "./known.ts";
import * as messages from "./messages.ts";
import type { CallOperand, Operand } from "./tree.ts";

/** The kinds that each argument may have, or the fault of a literal format. */
export function kindsTaken({ callee, args, nameSpan }: CallOperand): (readonly ArgumentKind[] | undefined)[] | Fault {
  const [first] = args;
  if (callee.name !== "printf" || first.kind !== "literal" || typeof first.value !== "string") {
    return args.map((_argument, position) => parameterAt(callee, position).takes);
  }
  const directives = parseFormat(first.value).directives.filter(({ verb }) => verb !== "%");
  const unknown = directives.find(({ verb }) => !VERBS[verb]);
  if (unknown) return messages.unknownVerb(first.span, unknown.written);
  if (directives.length !== args.length - 1)
    return messages.wrongValueCount(nameSpan, directives.length, args.length - 1);
  return [["string"], ...directives.map(({ verb }) => VERBS[verb])];
}

/** A type is wrong only when no value of it would do. A number may be whole, unless it is a literal with a fraction. */
export function mayBe(type: Type, kinds: readonly ArgumentKind[], written?: Operand): boolean {
  if (isEmpty(type) || isUnknown(type)) return true;
  return type.members.some(({ kind }) => {
    if (kind === "integer") return kinds.includes("integer") || kinds.includes("number");
    if (kind === "number" && kinds.includes("integer") && written?.kind !== "literal") return true;
    return kinds.some((taken) => taken === kind);
  });
}

/** The type of a call whose arguments would each do, or the fault if they do not go together. */
export function typeOfCall({ callee, nameSpan }: CallOperand, given: readonly KnownOperand[]): Type | Fault {
  const types = given.map(({ type }) => type);
  return resultType(callee, types) ?? messages.wrongTypes(nameSpan, ruleOf(callee), types, callee.help);
}

type Outcomes = Pick<KnownOperand, "whenTrue" | "whenFalse">;

export function outcomesOf({ callee, args }: CallOperand, given: readonly KnownOperand[]): Outcomes {
  switch (callee.name) {
    case "not":
      return { whenTrue: given[0].whenFalse ?? [], whenFalse: whenTrue(given[0]) };
    case "and":
      return { whenTrue: given.flatMap(whenTrue) };
    case "or":
      return { whenFalse: given.flatMap(({ whenFalse }) => whenFalse ?? []) };
    case "eq":
      return equality(args, given);
    case "ne": {
      const { whenTrue: equal, whenFalse: unequal } = equality(args, given);
      return { whenTrue: unequal, whenFalse: equal };
    }
    case "hasKey":
      return { whenTrue: keyIsPresent(given[0], args[1]) };
    default:
      return {};
  }
}

function equality(args: readonly Operand[], given: readonly KnownOperand[]): Outcomes {
  const at = args.length === 2 && args[0].kind === "literal" ? 1 : 0;
  const subject = given[at];
  const literals = args.flatMap((other, position) =>
    position !== at && other.kind === "literal" ? [other.value] : [],
  );
  if (literals.length < args.length - 1) return {};
  if (literals.includes(null)) return { whenFalse: notNull(subject) };
  return {
    whenTrue: [...notNull(subject), ...tagFacts(subject, literals, true)],
    whenFalse: tagFacts(subject, literals, false),
  };
}

/** A test of a discriminating field selects the members of its parent's union. */
function tagFacts({ parent, key }: KnownOperand, values: readonly Value[], isAmong: boolean): Narrowings {
  if (!parent || key === undefined) return [];
  const { identity, type } = current(parent);
  const narrowed = narrowByTag(type, key, values, isAmong);
  return narrowed === type ? [] : [[identity, narrowed]];
}

function keyIsPresent(object: KnownOperand, key: Operand): Narrowings {
  if (key.kind !== "literal" || typeof key.value !== "string") return [];
  const declared = declaredType(current(object).type, key.value);
  return declared ? [...notNull(object), [object.identity.member(key.value), declared]] : [];
}

// What the table says of one function. Checkers, messages, both engines and the build of the core read it.

import type { TypeName } from "../../types/schema.ts";
import { scalarType, type Type, UNKNOWN, unionOf } from "../../types/type.ts";
import type { Value } from "../../value/value.ts";

/** Where a slot is written. A definition is held to the functions that its own engine has. */
export type Setting = "compile" | "process" | "loop";

/** `number` takes in `integer`. The kinds that JSON lacks are CEL's. */
export type ArgumentKind = TypeName | "double" | "uint" | "bytes" | "timestamp" | "duration" | "type" | "optional";

export interface Parameter {
  readonly name: string;
  /** Any kind if left out. Of a lambda, the kinds that it may give. */
  readonly takes?: readonly ArgumentKind[];
  /** Of a list, the kinds that its elements may have. */
  readonly elements?: readonly ArgumentKind[];
  /** It is called with each element of the first argument, and perhaps its index. It comes last. */
  readonly isLambda?: boolean;
  /** It is an RE2 pattern. A literal one is checked and compiled with the program. */
  readonly isPattern?: boolean;
  /** It may not be the empty string. */
  readonly isNeverEmpty?: boolean;
  /** What to suggest after `??` for a null, if the empty value of its kind would fail. */
  readonly fallback?: string;
  /** It may be left out. */
  readonly isOptional?: boolean;
  /** It may be given any number of times. It comes last. */
  readonly repeats?: boolean;
}

/** One way to call a function in one language. A name has a row for each count of arguments that works differently. */
export interface FunctionRow {
  readonly name: string;
  /** In written order. A method's receiver is the first. */
  readonly parameters: readonly Parameter[];
  /** It is written `x.name(…)`. */
  readonly isMethod?: boolean;
  /** The kind of the result, or its type from those of the arguments: undefined if they do not go together. */
  readonly gives: ArgumentKind | ((...given: Type[]) => Type | undefined);
  /** Completes "`name` takes …", where the parameters alone would not say it well. */
  readonly takes?: string;
  /** The way out for an argument of another kind. */
  readonly help?: string;
  readonly allowed: readonly Setting[];

  /**
   * The name of the two functions that do the work, in src/engines/ts/functions and assembly/vm/functions. Rows of
   * several languages may share one. A row without one is lowered to other nodes by its language.
   */
  readonly operation?: string;
  /** The core lacks the operation, so a program that calls it runs on the TS engine. */
  readonly isTsOnly?: boolean;
  /** The operation takes the last written argument first, as the subject of a template's pipe is written last. */
  readonly subjectIsLast?: boolean;
  /** Arguments are evaluated in turn until the operation says that one decides. Otherwise the last is the result. */
  readonly shortCircuits?: boolean;
  /** With a lambda, the result for a list with no elements. */
  readonly ofEmptyList?: Value;
  /** The fixed steps of a call, 1 if left out. The operation charges for work that grows with its arguments. */
  readonly steps?: number;
  /** What it needs of the data. If left out, each argument is used whole, and a lambda's list only by that lambda. */
  readonly flow?: DataFlow;
}

export type DataFlow =
  /** It needs only the size of its argument. */
  | "measures"
  /** It only tests its arguments against each other. */
  | "compares"
  /** Its result is one of its arguments. */
  | "givesArgument"
  /** Its result is a list of the elements that its lambda ran over, or of some of them. */
  | "givesElements"
  /** Its result is one of those elements, or null. */
  | "findsElement"
  /** Its result is an object of lists of those elements. */
  | "groupsElements"
  /** Its result is a list of members of its first argument, which it does not look into. */
  | "keepsMembers";

export const COMPILE_ONLY: readonly Setting[] = ["compile"];

export function takesLambda({ parameters }: FunctionRow): boolean {
  return parameters.at(-1)?.isLambda === true;
}

/** The parameter that the argument at a written position goes to. */
export function parameterAt({ parameters }: FunctionRow, position: number): Parameter {
  return parameters[Math.min(position, parameters.length - 1)];
}

/** The fewest and the most arguments of a call. */
export function arityOf({ parameters }: FunctionRow): readonly [least: number, most: number] {
  const least = parameters.filter((parameter) => !parameter.isOptional).length;
  return [least, parameters.at(-1)?.repeats ? Infinity : parameters.length];
}

export function takesCount(row: FunctionRow, count: number): boolean {
  const [least, most] = arityOf(row);
  return count >= least && count <= most;
}

const MOST_GIVEN = 100;

/** Undefined if the arguments do not go together. A lambda is given as the type of its result. */
export function resultType({ gives }: FunctionRow, given: readonly Type[]): Type | undefined {
  if (typeof gives === "function") {
    // A source may hold more arguments than a JavaScript call can.
    const rest = given.length > MOST_GIVEN ? [unionOf(given.slice(MOST_GIVEN))] : [];
    return gives(...given.slice(0, MOST_GIVEN), ...rest);
  }
  const isScalar = gives === "boolean" || gives === "integer" || gives === "number" || gives === "string";
  return isScalar ? scalarType(gives) : UNKNOWN;
}

// How a CEL function gets its arguments. Its row says which kinds it takes, so the function checks none itself.

import { NUMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import { celKindsOf } from "../../../ir/functions/cel-rows.ts";
import { type Parameter, parameterAt } from "../../../ir/functions/row.ts";
import type { Site } from "../../../ir/nodes.ts";
import type { Implementation } from "../functions/calling.ts";
import { MemberReader } from "../members.ts";
import type { Closure, State } from "../state.ts";
import { type CelNumber, doubleOf, hasFraction, payForDigits } from "./numbers.ts";
import { elementAt } from "./reads.ts";
import { CelError, type CelList, type CelValue, typeNameOf, type ValueOrError, worse, wrongKind } from "./values.ts";

/**
 * `apply` runs only if no argument is an error or of a wrong kind. One that must be a whole number comes as a `number`,
 * and one that was left out as undefined.
 */
export function celFunction<Given extends (CelValue | undefined)[]>(
  apply: (state: State, site: Site, ...given: Given) => ValueOrError,
): Implementation {
  const run = apply as (state: State, site: Site, ...given: CelValue[]) => ValueOrError;
  return (call, compiler) => {
    const { site, args, callee } = call;
    if (args.length > 2) return celVariadic((state, _site, given) => run(state, site, ...given))(call, compiler);
    const parameters = callee.parameters.slice(0, args.length);
    const refuse = checkerOf(parameters, site);
    const general = (state: State, given: ValueOrError[]): ValueOrError =>
      refuse(state, given) ?? run(state, site, ...(given as CelValue[]));
    // Most calls are given strings or a list, which need no closer look.
    const [left, right]: Closure<ValueOrError>[] = args.map((argument) => compiler.node(argument));
    const takesText = parameters.every(({ takes }) => takes?.includes("string"));
    const takesList = parameters[0].takes?.includes("array") === true;
    if (args.length === 1) {
      return asJson((state) => {
        const only = left(state);
        return (typeof only === "string" ? takesText : takesList && Array.isArray(only))
          ? run(state, site, only as CelValue)
          : general(state, [only]);
      });
    }
    return asJson((state) => {
      const first = left(state);
      const second = right(state);
      return takesText && typeof first === "string" && typeof second === "string"
        ? run(state, site, first, second)
        : general(state, [first, second]);
    });
  };
}

export function celVariadic(apply: (state: State, site: Site, given: CelValue[]) => ValueOrError): Implementation {
  return ({ site, args, callee }, compiler) => {
    const operands: Closure<ValueOrError>[] = args.map((argument) => compiler.node(argument));
    const refuse = checkerOf(
      args.map((_, position) => parameterAt(callee, position)),
      site,
    );
    return asJson((state) => {
      const given = new Array<ValueOrError>(operands.length);
      for (let at = 0; at < operands.length; at++) given[at] = operands[at](state);
      return refuse(state, given) ?? apply(state, site, given as CelValue[]);
    });
  };
}

/** Values of CEL's own kinds pass only between CEL nodes, and the root of a condition gives JSON. */
export function asJson(closure: Closure<ValueOrError>): Closure {
  return closure as Closure;
}

/** Gives the first error among the arguments, or else one for the first that does not fit. It converts whole numbers in place. */
function checkerOf(
  parameters: readonly Parameter[],
  site: Site,
): (state: State, given: ValueOrError[]) => CelError | undefined {
  const kinds = parameters.map(({ takes }) => takes && celKindsOf(takes));
  const wholes = parameters.flatMap(({ takes }, position) =>
    takes?.length === 1 && takes[0] === "integer" ? position : [],
  );
  return (state, given) => {
    let error: CelError | undefined;
    let unfit: CelValue | undefined;
    for (let at = 0; at < given.length; at++) {
      const value = given[at];
      if (value instanceof CelError) error = worse(error, value);
      else if (unfit === undefined && kinds[at]?.includes(typeNameOf(value)) === false) unfit = value;
      else payForDigits(state, value, site);
    }
    if (error || unfit !== undefined) return error ?? wrongKind(site, unfit ?? null);
    for (const at of wholes) {
      if (hasFraction(given[at] as CelNumber)) return new CelError(site, { why: "notWhole" });
      given[at] = doubleOf(given[at] as CelNumber);
    }
    return undefined;
  };
}

/** A list's elements, each checked to be a value: a caller's list may hold what JSON cannot. It charges one for each. */
export function elementsOf(state: State, site: Site, list: CelList): CelValue[] {
  state.charge(list.length, site);
  state.spend(list.length * NUMBER_STEPS, site);
  const reader = new MemberReader({ site });
  const elements = new Array<CelValue>(list.length);
  for (let at = 0; at < list.length; at++) {
    elements[at] = elementAt(state, reader, list, at);
    payForDigits(state, elements[at], site);
  }
  return elements;
}

import { MEMBER_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import { keysOf } from "../../../value/kind.ts";
import { isNumeric, isZero } from "../../../value/number.ts";
import { YEAR_1 } from "../../../value/time.ts";
import type { ValueObject } from "../../../value/value.ts";
import { asJson, celFunction, elementsOf } from "../cel/calling.ts";
import { isMap } from "../cel/compare.ts";
import {
  Bytes,
  CelError,
  type CelList,
  CelMap,
  type CelValue,
  Count,
  Double,
  Int,
  isList,
  NO_VALUE,
  Optional,
  type ValueOrError,
  wrongKind,
} from "../cel/values.ts";
import type { Closure, State } from "../state.ts";
import type { Implementation } from "./calling.ts";

export const celNone: Implementation = () => asJson(() => NO_VALUE);
export const celOptionalOf = celFunction((_state, _site, value: CelValue) => new Optional(value));
export const celHasValue = celFunction((_state, _site, { value }: Optional) => value !== undefined);

export const celValue = celFunction((_state, site, { value }: Optional) =>
  value === undefined ? new CelError(site, { why: "noValue" }) : value,
);

export const celNonZero = celFunction((state, _site, value: CelValue) =>
  isZeroValue(state, value) ? NO_VALUE : new Optional(value),
);

function isZeroValue(state: State, value: CelValue): boolean {
  if (isNumeric(value)) return isZero(value);
  if (value instanceof Int || value instanceof Double) return value.value === 0;
  if (value instanceof Count) return value.value === (value.typeName === "timestamp" ? YEAR_1 : 0n);
  if (value instanceof Bytes) return value.value.length === 0;
  if (isList(value)) return value.length === 0;
  if (isMap(value)) return (value instanceof CelMap ? value.entries.size : state.keyCount(value)) === 0;
  return !value;
}

/** The other operand is evaluated only if the optional has no value. */
function unlessEmpty(unwraps: boolean): Implementation {
  return ({ args, site }, compiler) => {
    const [left, right]: Closure<ValueOrError>[] = args.map((argument) => compiler.node(argument));
    return asJson((state) => {
      const optional = left(state);
      if (!(optional instanceof Optional)) return optional instanceof CelError ? optional : wrongKind(site, optional);
      return optional.value === undefined ? right(state) : unwraps ? optional.value : optional;
    });
  };
}

export const celOr = unlessEmpty(false);
export const celOrValue = unlessEmpty(true);

export const celUnwrap = celFunction((state, site, container: CelList | CelMap | ValueObject) => {
  if (container instanceof CelMap) return unwrapMap(state, site, container);
  // A map from the context holds no optional, so its first value is refused.
  if (!isList(container))
    return state.keyCount(container) === 0 ? container : wrongKind(site, container[keysOf(container)[0]] ?? null);
  const values: CelValue[] = [];
  for (const element of elementsOf(state, site, container)) {
    if (!(element instanceof Optional)) return wrongKind(site, element);
    if (element.value !== undefined) values.push(element.value);
  }
  return values;
});

function unwrapMap(state: State, site: Site, { entries }: CelMap): ValueOrError {
  state.spend(entries.size * MEMBER_STEPS, site);
  const map = new CelMap();
  for (const [mapKey, { key, value }] of entries) {
    if (!(value instanceof Optional)) return wrongKind(site, value);
    if (value.value !== undefined) map.entries.set(mapKey, { key, value: value.value });
  }
  return map;
}

import type { Site } from "../../../ir/nodes.ts";
import { keepOrder, setOwn } from "../../../value/kind.ts";
import type { Value } from "../../../value/value.ts";
import { Trail } from "../../../value/walk.ts";
import type { State } from "../state.ts";
import { noJsonForm } from "./messages.ts";
import { timeText } from "./time.ts";
import {
  Boxed,
  CelError,
  type CelList,
  CelMap,
  type CelValue,
  Count,
  Double,
  Int,
  isList,
  Optional,
  type ValueOrError,
} from "./values.ts";

/** The result of a whole condition as JSON. This is the one place where an error is thrown. */
export function resultOf(state: State, result: ValueOrError, site: Site): Value {
  if (result instanceof CelError) {
    const { failure, site: origin } = result;
    return failure ? state.fail(failure, origin) : false;
  }
  const trail = new Trail(state.limits);
  return state.at(site, () => {
    try {
      return new Unboxer(state, trail, site).unbox(result);
    } catch (error) {
      throw trail.explain(error);
    }
  });
}

class Unboxer {
  /** A container may be held many times over, as in `[x, x]`, and is converted once. */
  readonly #converted = new Map<CelList | CelMap, Value>();
  readonly #state: State;
  readonly #trail: Trail;
  readonly #site: Site;

  constructor(state: State, trail: Trail, site: Site) {
    this.#state = state;
    this.#trail = trail;
    this.#site = site;
  }

  unbox(value: CelValue): Value {
    if (isList(value) || value instanceof CelMap) return this.#converted.get(value) ?? this.#container(value);
    if (!(value instanceof Boxed)) return value;
    if (value instanceof Optional) return this.unbox(value.value ?? null);
    if (value instanceof Int) return value.value;
    if (value instanceof Count) return value.typeName === "uint" ? value.value : timeText(value);
    if (!(value instanceof Double)) this.#state.fail(noJsonForm(`a value of type ${value.typeName}`), this.#site);
    return Number.isFinite(value.value) ? value.value + 0 : this.#state.fail({ why: "notFinite" }, this.#site);
  }

  #container(container: CelList | CelMap): Value {
    this.#trail.enter(container);
    const converted = isList(container) ? container.map((element) => this.unbox(element)) : this.#object(container);
    this.#trail.leave();
    this.#converted.set(container, converted);
    return converted;
  }

  #object(map: CelMap): Value {
    const object: Record<string, Value> = {};
    const keys: string[] = [];
    for (const { key, value } of map.entries.values()) {
      if (typeof key !== "string") this.#state.fail({ why: "keyNotString" }, this.#site);
      setOwn(object, key, this.unbox(value));
      keys.push(key);
    }
    keepOrder(object, keys);
    return object;
  }
}

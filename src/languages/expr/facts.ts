import { isEmpty, isFailed, isOnly, NULL, scalarType, type Type, unionOf, withoutNull } from "../../types/type.ts";
import type { Expr } from "./tree.ts";

/** A name or key, a literal index, a key that is itself a path (given by its `pathKey`), or a lambda's parameter. */
export type FactStep = string | number | { readonly computed: string } | { readonly parameter: number };

/** What is known of a path: that it is null, that it is not, or that it has the type of a literal. */
export interface Fact {
  readonly path: readonly FactStep[];
  readonly is: "null" | "notNull" | Type;
  /** The type is not a literal's, but the members of the path's own union that a test of its tag has left. */
  readonly isSelection?: boolean;
}

/** Facts by `pathKey`. */
export type Facts = ReadonlyMap<string, Fact>;

/** `Facts` will do, and so will a view that finds each fact when it is asked for. */
export interface FactSource {
  get(key: string): Fact | undefined;
}

export const NO_FACTS: Facts = /* @__PURE__ */ new Map();

export function stepKey(step: FactStep): string {
  if (typeof step !== "object") return `[${JSON.stringify(step)}]`;
  return "computed" in step ? `[${step.computed}]` : `(${step.parameter})`;
}

export function pathKey(path: readonly FactStep[]): string {
  return path.map(stepKey).join("");
}

/** Of two facts that hold of one path, the one that says more. If they contradict each other, either is true. */
function stronger(earlier: Fact | undefined, later: Fact): Fact {
  if (later.is !== "notNull" || typeof earlier?.is !== "object") return later;
  return { ...earlier, is: withoutNull(earlier.is) };
}

/** What is known when both sets hold. */
export function bothFacts(earlier: Facts, later: Facts): Facts {
  if (earlier.size === 0 || later.size === 0) return earlier.size === 0 ? later : earlier;
  const both = new Map(earlier);
  for (const [key, fact] of later) both.set(key, stronger(earlier.get(key), fact));
  return both;
}

/** What is known when one set or the other holds: the members that either selects. */
export function eitherFacts(one: Facts = NO_FACTS, other: Facts = NO_FACTS): Facts {
  const either = new Map<string, Fact>();
  for (const [key, fact] of one) {
    const { is, isSelection } = other.get(key) ?? {};
    if (fact.isSelection && isSelection && typeof fact.is === "object" && typeof is === "object")
      either.set(key, { ...fact, is: unionOf([fact.is, is]) });
  }
  return either;
}

/** As `bothFacts`, without copying. */
export function assuming(outer: FactSource, inner: Facts): FactSource {
  if (inner.size === 0) return outer;
  return {
    get: (key) => {
      const fact = inner.get(key);
      return fact ? stronger(outer.get(key), fact) : outer.get(key);
    },
  };
}

/** The null and not-null facts about paths with no computed key. A literal's type says that its path is not null. */
export function travellingFacts(facts: Facts): Facts {
  const literal = [...facts].filter(([, fact]) => fact.path.every((step) => typeof step !== "object"));
  return new Map(literal.map(([key, { path, is }]) => [key, { path, is: is === "null" ? is : "notNull" }]));
}

export function narrow(type: Type, fact: Fact | undefined): Type {
  if (fact === undefined || isFailed(type)) return type;
  if (fact.is === "null") return NULL;
  if (fact.is === "notNull") return withoutNull(type);
  if (fact.isSelection) return fact.is;
  // A type that is of the literal's kind already keeps its `enum` and bounds.
  const present = withoutNull(type);
  return !isEmpty(present) && isOnly(present, fact.is.members[0].kind) ? present : fact.is;
}

/** A path that facts can be about, with its `pathKey`. */
export interface FactPath {
  readonly steps: readonly FactStep[];
  readonly key: string;
}

export function extendPath(parent: FactPath | undefined, step: FactStep): FactPath {
  return { steps: [...(parent?.steps ?? []), step], key: (parent?.key ?? "") + stepKey(step) };
}

/** What `path == other` proves when it is true, and when it is false. */
export function equalityFacts(path: FactPath | undefined, other: Expr): readonly [Facts, Facts] | undefined {
  const literal = other.kind === "unary" && other.operator !== "!" ? other.operand : other;
  if (!path || literal.kind !== "literal") return undefined;
  const proving = (is: "null" | "notNull" | Type): Facts => new Map([[path.key, { path: path.steps, is }]]);
  return literal.type === "null"
    ? [proving("null"), proving("notNull")]
    : [proving(scalarType(literal.type)), NO_FACTS];
}

// A JS runtime learns the shapes of objects at each place in the code, and closures of one function share that place. So
// a closure that serves every key is several times slower than code written for one. With no `eval` to write such code,
// the build repeats each function below that is marked `@copies`, and a busy program takes copies for its own.

import type { Value, ValueObject } from "../../value/value.ts";
import type { Closure, Compiler, State } from "./state.ts";

/** Gives nothing unless each key of its path is a plain object's own. */
export type Reader = (value: Value | undefined) => Value | undefined;
/** Checks what a reader found, or reads the path again in the general way. */
export type Finish = (state: State, origin: Value, found: Value | undefined) => Value;
export type Writer = (state: State, object: Record<string, Value>) => void;

type ReaderSite = (key: string, next: Reader) => Reader;
type PathSite = (start: Closure, reader: Reader, finish: Finish) => Closure;
type WriterSite = (key: string, member: Closure, next: Writer) => Writer;

export interface SiteCompiler extends Compiler {
  /** Only a busy program is given any. */
  readonly sites: Sites | undefined;
}

export interface Sites {
  readonly readers: ReaderSite[];
  readonly paths: PathSite[];
  readonly writers: WriterSite[];
}

const { getPrototypeOf, prototype: PLAIN } = Object;

function isReference(value: Value | undefined): value is ValueObject {
  return typeof value === "object" && value !== null;
}

// Once `in` has checked the shape, the other two tests cost nothing, which `Object.hasOwn` never does.
const readers: ReaderSite[] = [
  // @copies 512
  (key, next) => (value) =>
    isReference(value) && key in value && getPrototypeOf(value) === PLAIN && !(key in PLAIN)
      ? next(value[key])
      : undefined,
];

const paths: PathSite[] = [
  // @copies 256
  (start, reader, finish) => (state) => {
    const origin = start(state);
    return finish(state, origin, reader(origin));
  },
];

const writers: WriterSite[] = [
  // @copies 256
  (key, member, next) => (state, object) => {
    object[key] = member(state);
    next(state, object);
  },
];

export function allSites(): Sites {
  return { readers: [...readers], paths: [...paths], writers: [...writers] };
}

/** The copies that no program has taken yet. */
export const FREE_SITES: Sites = /* @__PURE__ */ allSites();

/** Each link is a call within the one before, so a chain is kept short. */
const LONGEST_CHAIN = 32;

/** All of them or none. */
function take<Site>(free: Site[], count: number): Site[] | undefined {
  return count > 0 && count <= Math.min(free.length, LONGEST_CHAIN) ? free.splice(-count) : undefined;
}

export function takePath(sites: Sites, start: Closure, keys: readonly string[], finish: Finish): Closure | undefined {
  const reader = take(sites.readers, keys.length)?.reduceRight<Reader>(
    (next, site, at) => site(keys[at], next),
    itself,
  );
  return reader && sites.paths.pop()?.(start, reader, finish);
}

export function takeWriter(sites: Sites, keys: readonly string[], members: readonly Closure[]): Writer | undefined {
  const chain = take(sites.writers, keys.length);
  return chain?.reduceRight<Writer>((next, site, at) => site(keys[at], members[at], next), itself);
}

function itself<Given>(given: Given): Given {
  return given;
}

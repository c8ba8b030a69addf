import { FIT_STEPS, MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { problemError } from "../source/error.ts";
import { limitExceeded } from "../source/limits.ts";
import { LISTED_NAMES } from "../source/names.ts";
import { formatPath, type Path } from "../source/path.ts";
import * as messages from "./fit-messages.ts";
import { unmetRule } from "./fit-rules.ts";
import {
  type ArrayMember,
  EMPTY,
  isFailed,
  isNullable,
  isPresent,
  isUnknown,
  type Member,
  type ObjectMember,
  type Type,
  UNKNOWN,
  type UnknownMember,
  withoutNull,
} from "./type.ts";

/**
 * Under `narrows`, an unknown part fits anything. Under `declared`, a key that the target does not declare is refused,
 * and null may feed an optional property.
 */
export type FitMode = "fits" | "narrows" | "declared";

export interface Mismatch {
  /** Leads into the source. Where any element or any other key is meant, the step is `*`. */
  readonly path: Path;
  /** The part at `path` would fit without its null. */
  readonly onlyNull: boolean;
  /** The last key of the path is at fault, not its value. */
  readonly onKey: boolean;
  /** A clause that names the path. */
  readonly reason: string;
  readonly help?: string;
}

/** Every part of `source` that keeps it from fitting `target`. */
export function mismatchesOf(source: Type, target: Type, budget: Budget, mode: FitMode = "fits"): Mismatch[] {
  return new Fitter(budget, mode).types(source, target).map(({ path, complaint, onlyNull = false, onKey = false }) => {
    const { words, help } = complaint();
    const subject = formatPath(path).replaceAll('["*"]', "[*]") || "the value";
    return { path, onlyNull, onKey, reason: `${subject} ${words}`, help };
  });
}

/** One mismatch, which is about null only if all are. */
export function mismatchOf(source: Type, target: Type, budget: Budget, mode: FitMode = "fits"): Mismatch | undefined {
  const mismatches = mismatchesOf(source, target, budget, mode);
  return mismatches.find((mismatch) => !mismatch.onlyNull) ?? mismatches[0];
}

interface LazyMismatch {
  readonly path: Path;
  /** Most mismatches are of a union's other members and are never shown, so their words are not made. */
  readonly complaint: () => messages.Complaint;
  readonly onlyNull?: boolean;
  readonly onKey?: boolean;
}

type KnownMember = Exclude<Member, UnknownMember>;

const FITS: readonly LazyMismatch[] = [];

class Fitter {
  readonly #verdicts = new Map<Member, Map<Member, readonly LazyMismatch[]>>();
  /** The pairs found or assumed to fit, in order. */
  readonly #fitting: (readonly [Member, Member])[] = [];
  #depth = 0;

  constructor(
    readonly budget: Budget,
    readonly mode: FitMode,
  ) {}

  types(source: Type, target: Type): readonly LazyMismatch[] {
    if (source === target || isUnknown(target) || isFailed(source)) return FITS;
    const wrongKind: LazyMismatch[] = [{ path: [], complaint: () => messages.wrongType(source, target) }];
    let nulls = isNullable(source) && !isNullable(target) ? [unwantedNull(source, target)] : FITS;
    for (const member of withoutNull(source).members) {
      if (member.kind === "unknown") return this.mode === "narrows" ? FITS : wrongKind;
      const found = this.#member(member, target) ?? wrongKind;
      if (found.some((mismatch) => !mismatch.onlyNull)) return found;
      if (nulls.length === 0) nulls = found;
    }
    return nulls;
  }

  /** The mismatches against the closest member of the same kind. Undefined when there is none. */
  #member(member: KnownMember, target: Type): readonly LazyMismatch[] | undefined {
    this.budget.spend(target.members.length);
    const candidates = target.members.filter((other): other is KnownMember => isKindOf(member, other));
    const values = member.rules?.enum;
    // Each value of an enum may fit a different member.
    if (values && values.length > 1 && candidates.length > 1 && member.kind !== "array" && member.kind !== "object") {
      const each = values.map((value) => this.#member({ kind: member.kind, rules: { enum: [value] } }, target));
      return each.find((found) => found?.length) ?? FITS;
    }
    let closest: readonly LazyMismatch[] | undefined;
    for (const candidate of candidates) {
      const found = this.#pair(member, candidate);
      if (found.length === 0) return FITS;
      if (!closest || distance(found) < distance(closest)) closest = found;
    }
    return closest;
  }

  #pair(source: KnownMember, target: KnownMember): readonly LazyMismatch[] {
    this.budget.spend(FIT_STEPS);
    const verdicts = this.#verdicts.get(source) ?? new Map<Member, readonly LazyMismatch[]>();
    const known = source === target ? FITS : verdicts.get(target);
    if (known) return known;
    const { limits, phase } = this.budget;
    if (++this.#depth > limits.dataDepth)
      throw problemError(phase, limitExceeded("dataDepth", limits, "the nesting of this type"));
    this.#verdicts.set(source, verdicts.set(target, FITS));
    const mark = this.#fitting.push([source, target]);
    const found = this.#rules(source, target);
    if (source.kind === "array" && target.kind === "array") this.#arrays(source, target, found);
    if (source.kind === "object" && target.kind === "object") this.#objects(source, target, found);
    this.#depth--;
    if (found.length === 0) return FITS;
    // This pair was assumed to fit while its members were compared. It does not, so the verdicts reached since are
    // dropped.
    for (const [from, to] of this.#fitting.splice(mark - 1)) this.#verdicts.get(from)?.delete(to);
    verdicts.set(target, found);
    return found;
  }

  #rules({ rules: given }: KnownMember, { rules: wanted }: KnownMember): LazyMismatch[] {
    const keyword = unmetRule(given, wanted, this.budget);
    if (!keyword || !wanted) return [];
    const isKnown =
      given?.enum?.length === 1 || (given?.maxItems !== undefined && given.maxItems === (given.minItems ?? 0));
    return [{ path: [], complaint: () => messages.unmetBy(keyword, wanted, isKnown) }];
  }

  #arrays(source: ArrayMember, target: ArrayMember, found: LazyMismatch[]): void {
    const at = ({ prefix, items = UNKNOWN }: ArrayMember, index: number): Type => prefix?.[index] ?? items;
    const length = Math.max(source.prefix?.length ?? 0, target.prefix?.length ?? 0);
    for (let index = 0; index <= length; index++) {
      this.#add(found, index < length ? index : "*", this.types(at(source, index), at(target, index)));
    }
  }

  #objects(source: ObjectMember, target: ObjectMember, found: LazyMismatch[]): void {
    const declared = [...target.fields.keys()];
    const refusesOthers = target.closed || (this.mode === "declared" && !target.rest);
    for (const key of source.fields.keys()) {
      const given = source.fields.get(key)?.type ?? EMPTY;
      const field = target.fields.get(key);
      const wanted = field?.type ?? target.rest;
      const mayOmit = this.mode === "declared" && field?.required === false;
      if (wanted) this.#add(found, key, this.types(mayOmit ? withoutNull(given) : given, wanted));
      else if (refusesOthers)
        this.#add(found, key, [{ path: [], onKey: true, complaint: () => messages.undeclaredKey(key, declared) }]);
      else this.budget.spend(1);
    }
    this.#missingKeys(source, target, found);
    if (!source.rest) return;
    for (const key of declared) {
      if (!source.fields.get(key))
        this.#add(found, key, this.types(source.rest, target.fields.get(key)?.type ?? UNKNOWN));
    }
    if (target.rest) this.#add(found, "*", this.types(source.rest, target.rest));
    else if (refusesOthers) found.push({ path: [], complaint: messages.undeclaredKeys });
  }

  #missingKeys(source: ObjectMember, target: ObjectMember, found: LazyMismatch[]): void {
    const keys = [...target.fields.keys()];
    this.budget.spend(keys.length);
    const strays = (): string[] =>
      [...source.fields.keys()].filter((key) => !target.fields.get(key)).slice(0, LISTED_NAMES);
    const assured = new Set(source.alsoRequired);
    for (const key of [...keys.filter((name) => target.fields.get(name)?.required), ...(target.alsoRequired ?? [])]) {
      const field = source.fields.get(key);
      if ((field && isPresent(field)) || assured.has(key) || found.length > this.budget.limits.diagnostics) continue;
      found.push({ path: [], complaint: () => messages.missingKey(key, field !== undefined, strays()) });
    }
  }

  #add(found: LazyMismatch[], step: string | number, below: readonly LazyMismatch[]): void {
    this.budget.spend(MEMBER_STEPS);
    for (const mismatch of below.slice(0, Math.max(0, this.budget.limits.diagnostics + 1 - found.length))) {
      this.budget.spend(mismatch.path.length);
      found.push({ ...mismatch, path: [step, ...mismatch.path] });
    }
  }
}

function isKindOf(member: Member, other: Member): boolean {
  return member.kind === other.kind || (member.kind === "integer" && other.kind === "number");
}

function unwantedNull(source: Type, target: Type): LazyMismatch {
  return { path: [], onlyNull: true, complaint: () => messages.unwantedNull(source, target) };
}

function distance(found: readonly LazyMismatch[]): number {
  return found.reduce((total, mismatch) => total + (mismatch.onlyNull ? 1 : 2), 0);
}

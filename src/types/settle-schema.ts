// What can only be done once every reference has been followed: cycles, bare references, implied types and defaults.

import { DEFAULT_MEMBER_STEPS, SCHEMA_KEY_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import type { Problem } from "../source/diagnostic.ts";
import { limitExceeded } from "../source/limits.ts";
import type { Path } from "../source/path.ts";
import { isArray, isObject } from "../value/kind.ts";
import { isNumeric, numberText } from "../value/number.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { conformValue } from "./conform.ts";
import type { Draft } from "./read-keywords.ts";
import type { Resource } from "./references.ts";
import type { Schema } from "./schema.ts";
import {
  hasDefaultFor,
  hasOnly,
  IN_PLACE_KEYWORDS,
  inPlaceSchemas,
  LIST_KEYWORDS,
  SINGLE_KEYWORDS,
} from "./schema-graph.ts";
import * as messages from "./schema-messages.ts";

/** A schema object as written, and what is being made of it. */
export interface DraftEntry {
  readonly draft: Draft;
  readonly raw: ValueObject;
  readonly path: Path;
  readonly depth: number;
  /** What its references are resolved against. */
  readonly resource: Resource;
  writtenDefault?: Value;
}

export interface Settling {
  readonly strict: boolean;
  readonly budget: Budget;
  readonly faulty: ReadonlySet<Schema>;
  report(entry: DraftEntry, problem: Problem, path: Path): void;
}

type Entries = ReadonlyMap<Schema, DraftEntry>;

/** Returns the function that gives the schema which a bare reference stands for. */
export function settle(list: readonly DraftEntry[], settling: Settling): (schema: Schema) => Schema {
  const entries: Entries = new Map(list.map((entry) => [entry.draft, entry]));
  const targets = new Map<Schema, Schema>();
  const heights = new Map<Schema, number>();
  const resolve = (schema: Schema): Schema => targets.get(schema) ?? schema;
  const { limits } = settling.budget;
  for (const entry of branchesFirst(entries, settling)) {
    const { draft } = entry;
    const branches = inPlaceSchemas(draft).map(resolve);
    const isBare = branches.length === 1 && hasOnly(draft, "allOf") && entry.writtenDefault === undefined;
    if (isBare && !settling.faulty.has(draft)) targets.set(draft, branches[0]);
    const height = branches.reduce((most, branch) => Math.max(most, 1 + (heights.get(branch) ?? 0)), 0);
    if (isBare || height <= limits.sourceDepth) heights.set(draft, height);
    else cut(entry, limitExceeded("sourceDepth", limits, "the nesting of this schema's branches"), settling);
  }
  for (const { draft } of list) relink(draft, resolve);
  for (const { draft } of list) if (draft.if) draft.conditionalKeys = keysNamedBy(draft, settling.budget);
  implyTypes(list.filter(({ raw }) => settling.strict || raw.nullable === true));
  new Defaults(new Map([...entries].filter(([schema]) => !targets.has(schema))), settling).settle();
  return resolve;
}

/** Each entry after those that apply to the same value. A cycle among them is reported and cut. */
function branchesFirst(entries: Entries, settling: Settling): Set<DraftEntry> {
  const done = new Set<DraftEntry>();
  const open = new Set<DraftEntry>();
  const stack = [...entries.values()].reverse();
  for (let entry = stack.at(-1); entry; entry = stack.at(-1)) {
    if (open.delete(entry) || done.has(entry)) {
      done.add(entry);
      stack.pop();
      continue;
    }
    open.add(entry);
    const branches = inPlaceSchemas(entry.draft).flatMap((branch) => entries.get(branch) ?? []);
    if (branches.some((branch) => open.has(branch))) cut(entry, messages.refCycle(), settling);
    else for (const branch of branches) stack.push(branch);
  }
  return done;
}

function cut(entry: DraftEntry, problem: Problem, settling: Settling): void {
  settling.report(entry, problem, Object.hasOwn(entry.raw, "$ref") ? ["$ref"] : []);
  for (const keyword of IN_PLACE_KEYWORDS) delete entry.draft[keyword];
}

function relink(draft: Draft, resolve: (schema: Schema) => Schema): void {
  for (const keyword of SINGLE_KEYWORDS) {
    if (draft[keyword]) draft[keyword] = resolve(draft[keyword]);
  }
  for (const keyword of LIST_KEYWORDS) {
    const resolved = draft[keyword]?.map(resolve);
    // Under allOf and anyOf, a branch that is given twice says no more than once.
    if (resolved) draft[keyword] = keyword === "allOf" || keyword === "anyOf" ? [...new Set(resolved)] : resolved;
  }
  const resolved = <Key>(members: ReadonlyMap<Key, Schema>): Map<Key, Schema> =>
    new Map(Array.from(members, ([key, member]) => [key, resolve(member)]));
  if (draft.patternProperties) draft.patternProperties = resolved(draft.patternProperties);
  if (!draft.properties) return;
  const propertyDescriptions = new Map<string, string>();
  for (const [key, member] of draft.properties) {
    const description = member.annotations?.description;
    if (description !== undefined && resolve(member) !== member) propertyDescriptions.set(key, description);
  }
  if (draft.annotations && propertyDescriptions.size > 0)
    draft.annotations = { ...draft.annotations, propertyDescriptions };
  draft.properties = resolved(draft.properties);
}

function keysNamedBy(conditional: Schema, budget: Budget): Set<string> {
  const keys = new Set<string>();
  const parts = new Set([conditional.if, conditional.ifTrue, conditional.ifFalse].filter((part) => part !== undefined));
  for (const part of parts) {
    const names = [...(part.properties?.keys() ?? []), ...(part.required ?? [])];
    const branches = inPlaceSchemas(part);
    budget.spend(SCHEMA_KEY_STEPS * (1 + names.length + branches.length));
    for (const name of names) keys.add(name);
    for (const branch of branches) parts.add(branch);
  }
  return keys;
}

/**
 * In a process, and beside OpenAPI's `nullable`, `properties` without a `type` allows only an object, and `items` only
 * a list. A branch of a schema that states its types only adds to it, so nothing is implied there.
 */
function implyTypes(list: readonly DraftEntry[]): void {
  const typed = new Set(list.flatMap(({ draft }) => (draft.types ? inPlaceSchemas(draft) : [])));
  for (const { draft, raw } of list) {
    if (draft.types || draft.enum || typed.has(draft) || inPlaceSchemas(draft).some((branch) => branch.types)) continue;
    const objects = draft.properties || draft.additionalProperties ? (["object"] as const) : [];
    const arrays = draft.items || draft.prefixItems ? (["array"] as const) : [];
    const nulls = raw.nullable === true ? (["null"] as const) : [];
    if (objects.length + arrays.length > 0) draft.types = [...objects, ...arrays, ...nulls];
  }
}

/** Defaults share the defaults that they hold, but the core needs each one written out in full. */
function payForDefault(value: Value, budget: Budget): void {
  const text = isNumeric(value) ? numberText(value) : value;
  budget.spend(DEFAULT_MEMBER_STEPS + (typeof text === "string" ? text.length : 0));
  const members = isArray(value) ? value : isObject(value) ? Object.entries(value).flat() : [];
  for (const member of members) payForDefault(member ?? null, budget);
}

/** A default holds the defaults of its own members, so each is conformed when it is first needed. */
class Defaults {
  readonly #open = new Set<DraftEntry>();
  readonly #done = new Set<DraftEntry>();
  readonly #endless = new Set<DraftEntry>();

  constructor(
    readonly entries: Entries,
    readonly settling: Settling,
  ) {}

  settle(): void {
    for (const schema of this.entries.keys()) this.#defaultOf(schema);
    if (this.settling.strict) for (const entry of this.entries.values()) this.#refuseRequiredDefaults(entry);
  }

  #defaultOf(schema: Schema): Value | undefined {
    const entry = this.entries.get(schema);
    if (!entry || this.#done.has(entry)) return schema.default;
    const { limits } = this.settling.budget;
    if (this.#open.has(entry)) this.#endless.add(entry);
    else if (this.#open.size <= limits.sourceDepth) this.#conform(entry);
    else this.settling.report(entry, limitExceeded("sourceDepth", limits, "the nesting of these defaults"), []);
    return schema.default;
  }

  #conform(entry: DraftEntry): void {
    const { strict, budget, report } = this.settling;
    const { draft, writtenDefault } = entry;
    const defaultOf = (schema: Schema): Value | undefined => this.#defaultOf(schema);
    this.#open.add(entry);
    const given = [writtenDefault, ...(draft.allOf ?? []).map(defaultOf)].find((value) => value !== undefined);
    const undeclared = strict ? "drop" : "keep";
    const result = given === undefined ? undefined : conformValue(draft, given, { budget, undeclared, defaultOf });
    this.#open.delete(entry);
    this.#done.add(entry);
    if (!result) return;
    // A default that cannot be checked is kept, so that whoever reads it hears why.
    if (result.violation?.keyword === "unsupported") {
      draft.default = given;
      return;
    }
    const problem = result.violation
      ? messages.badDefault(result.violation)
      : this.#endless.has(entry) && messages.endlessDefault();
    if (!result.violation && !problem) {
      payForDefault(result.value, budget);
      draft.default = result.value;
    } else if (problem && strict) report(entry, problem, writtenDefault === undefined ? [] : ["default"]);
    else if (problem && draft.annotations) draft.annotations = { ...draft.annotations, defaultProblem: problem };
  }

  #refuseRequiredDefaults(entry: DraftEntry): void {
    for (const key of entry.draft.required ?? []) {
      if (hasDefaultFor(entry.draft, key))
        this.settling.report(entry, messages.requiredDefault(key), ["properties", key, "default"]);
    }
  }
}

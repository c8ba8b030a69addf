import { MEMBER_STEPS } from "../../assembly/shared/steps.ts";
import { Budget } from "../source/budget.ts";
import type { Problem } from "../source/diagnostic.ts";
import { dataDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits, limitExceeded } from "../source/limits.ts";
import { formatPath, type Path } from "../source/path.ts";
import { toJson } from "../value/json.ts";
import { getOwn, isArray, isObject, keysOf, kindOf } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { type Draft, readKeywords, type Source } from "./read-keywords.ts";
import type { Schema } from "./schema.ts";
import { ANYTHING, hasBranches, NOTHING, reachableSchemas } from "./schema-graph.ts";
import * as messages from "./schema-messages.ts";
import { type Entry, settle } from "./settle-schema.ts";

/** A problem at a place in the schema as written. */
export interface SchemaFault extends Problem {
  readonly path: Path;
  /** The last key of the path is at fault, not its value. */
  readonly onKey: boolean;
}

/** The root `$defs` of a process, read once for all its schemas. */
export interface SharedDefs {
  readonly schemas: ReadonlyMap<string, Schema>;
  readonly faulty: ReadonlySet<Schema>;
}

export interface SchemaOptions {
  /** Holds the schema to the subset that process files may use. */
  readonly strict?: boolean;
  readonly shared?: SharedDefs;
  /** Tells which of the written schemas are known only in part. */
  readonly isUnchecked?: (written: ValueObject) => boolean;
  /** Is told which schema each written one becomes. */
  readonly onRead?: (written: ValueObject, schema: Schema) => void;
  /** In a strict schema, lets the root's own properties be `secret`. */
  readonly secrets?: boolean;
  /** Unless this is false, `properties` without a `type` means an object, and `items` an array. */
  readonly impliedTypes?: boolean;
  readonly limits?: Limits;
  readonly budget?: Budget;
}

/** There is no schema after a fault, nor when it leads to a shared definition that has one. */
export function readSchema(value: Value, options: SchemaOptions = {}): { schema?: Schema; faults: SchemaFault[] } {
  const reader = new SchemaReader(value, options);
  const [schema] = reader.read([[value, []]]);
  const faulty = options.shared?.faulty;
  const usesFaulty = faulty?.size && [...reachableSchemas(schema)].some((part) => faulty.has(part));
  return reader.faults.length > 0 || usesFaulty ? { faults: reader.faults } : { schema, faults: [] };
}

/** The paths of the faults start at a definition's name. */
export function readSharedDefs(
  defs: Value,
  options: SchemaOptions = {},
): { shared: SharedDefs; faults: SchemaFault[] } {
  const reader = new SchemaReader({ $defs: defs }, { ...options, strict: true });
  const written = reader.definitions({ $defs: defs }, []);
  const schemas = reader.read(written);
  const named = new Map(written.map(([, path], index) => [String(path[1]), schemas[index]]));
  const faults = reader.faults.map((fault) => ({ ...fault, path: fault.path.slice(1) }));
  return { shared: { schemas: named, faulty: reader.faulty }, faults };
}

/** Reads an ordinary schema that a caller gave, or throws. */
export function requireSchema(value: unknown, budget: Budget, options: SchemaOptions = {}): Schema {
  // The reader checks every value that it meets.
  const { schema, faults } = readSchema(value as Value, { ...options, budget });
  if (schema) return schema;
  const placed = faults.map((fault) => ({
    ...fault,
    message: `${formatPath(["schema", ...fault.path])}: ${fault.message}`,
  }));
  throw new SlotwiseError(
    "compile",
    placed.map((fault) => dataDiagnostic(fault, fault)),
  );
}

type Written = readonly [value: Value | undefined, path: Path];

// A few characters of a pattern can compile to thousands of instructions, and each is an object.
const INSTRUCTION_STEPS = 16;

/** Works through a queue, since references can chain further than the stack is deep. */
class SchemaReader {
  readonly faults: SchemaFault[] = [];
  readonly faulty = new Set<Schema>();
  readonly #entries = new Map<ValueObject, Entry>();
  readonly #strict: boolean;
  readonly #budget: Budget;

  constructor(
    readonly root: Value,
    readonly options: SchemaOptions,
  ) {
    this.#strict = options.strict ?? false;
    this.#budget = options.budget ?? new Budget(options.limits ?? DEFAULT_LIMITS, "compile");
  }

  read(written: readonly Written[]): Schema[] {
    const roots = written.map(([value, path]) => this.#schemaAt(value, path, 0));
    for (const entry of this.#entries.values()) this.#fill(entry);
    const resolve = settle([...this.#entries.values()], {
      strict: this.#strict,
      impliedTypes: this.options.impliedTypes ?? true,
      budget: this.#budget,
      faulty: this.faulty,
      report: (entry, problem, path) => this.#report(entry.draft, problem, [...entry.path, ...path]),
    });
    return roots.map(resolve);
  }

  definitions(raw: ValueObject, path: Path): Written[] {
    const defs = getOwn(raw, "$defs");
    if (isObject(defs)) return keysOf(defs).map((name) => [defs[name], [...path, "$defs", name]]);
    if (defs !== undefined)
      this.#report({}, messages.wrongValue("$defs", "a mapping from names to schemas"), [...path, "$defs"]);
    return [];
  }

  #schemaAt(value: Value | undefined, path: Path, depth: number): Schema {
    if (typeof value === "boolean" && !this.#strict) return value ? ANYTHING : NOTHING;
    const draft: Draft = {};
    const { limits } = this.#budget;
    if (!isObject(value)) this.#report(draft, messages.notASchema(kindOf(value) ?? "not JSON", this.#strict), path);
    else if (depth > limits.sourceDepth)
      this.#report(draft, limitExceeded("sourceDepth", limits, "the nesting of this schema"), path);
    else if (this.#entries.has(value)) return this.#entries.get(value)?.draft ?? draft;
    else this.#entries.set(value, { draft, raw: value, path, depth });
    return draft;
  }

  #fill(entry: Entry): void {
    const source = this.#source(entry);
    const { draft, raw } = entry;
    if (this.options.isUnchecked?.(raw)) draft.isUnchecked = true;
    this.options.onRead?.(raw, draft);
    Object.assign(draft, readKeywords(source));
    this.#budget.spend(MEMBER_STEPS + entry.depth + INSTRUCTION_STEPS * (draft.pattern?.size ?? 0));
    const fallback = getOwn(raw, "default");
    if (fallback !== undefined && source.isJson(fallback, "default")) entry.writtenDefault = fallback;
    const target = this.#follow(getOwn(raw, "$ref"), source);
    if (target) draft.allOf = [target, ...(draft.allOf ?? [])];
    if (this.#strict) this.#checkStrict(entry, source);
    else if (getOwn(raw, "nullable") === true) this.#admitNull(entry);
  }

  /** OpenAPI's `nullable`. Branches would refuse null whatever `type` says, so then the rest becomes a branch itself. */
  #admitNull({ draft, raw, path, depth }: Entry): void {
    if (hasBranches(draft)) {
      const rest = this.#schemaAt({ ...raw, nullable: undefined, default: undefined }, path, depth);
      for (const keyword of Object.keys(draft)) Reflect.deleteProperty(draft, keyword);
      draft.anyOf = [{ types: ["null"] }, rest];
    }
    if (draft.types && !draft.types.includes("null")) draft.types = [...draft.types, "null"];
    if (draft.enum && !draft.enum.includes(null)) draft.enum = [...draft.enum, null];
  }

  #source({ draft, raw, path, depth }: Entry): Source {
    const report: Source["report"] = (problem, below, onKey) =>
      this.#report(draft, problem, [...path, ...below], onKey);
    return {
      raw,
      strict: this.#strict,
      report,
      child: (value, below) => this.#schemaAt(value, [...path, ...below], depth + 1),
      isJson: (value, keyword) => {
        try {
          toJson(value, this.#budget);
          return true;
        } catch (error) {
          if (!(error instanceof SlotwiseError) || this.#budget.steps < 0) throw error;
          report(messages.wrongValue(keyword, `JSON within the limits (${error.diagnostics[0].message})`), [keyword]);
          return false;
        }
      },
    };
  }

  #checkStrict({ raw, path, depth }: Entry, source: Source): void {
    // A definition that nothing uses is held to the rules too.
    for (const [value, place] of this.definitions(raw, path)) this.#schemaAt(value, place, depth + 1);
    const secret = getOwn(raw, "secret") ?? false;
    const isVariable = this.options.secrets && path.length === 2 && path[0] === "properties";
    if (typeof secret !== "boolean") source.report(messages.wrongValue("secret", "true or false"), ["secret"]);
    else if (secret && !isVariable) source.report(messages.misplacedSecret(), ["secret"], true);
  }

  #follow(ref: Value | undefined, source: Source): Schema | undefined {
    if (ref === undefined) return undefined;
    const found = typeof ref === "string" ? this.#target(ref) : messages.wrongValue("$ref", "a string");
    if (!("code" in found)) return found;
    source.report(found, ["$ref"]);
    return undefined;
  }

  #target(ref: string): Schema | Problem {
    const pointer = parsePointer(ref);
    if (!pointer || (this.#strict && (pointer.length !== 2 || pointer[0] !== "$defs")))
      return messages.foreignRef(ref, this.#strict);
    const value = valueAt(this.root, pointer);
    if (value !== undefined) return this.#schemaAt(value, pointer, 0);
    const name = pointer.at(-1) ?? "";
    const shared = this.options.shared?.schemas;
    const siblings = valueAt(this.root, pointer.slice(0, -1));
    const known = (): string[] => [...(isObject(siblings) ? keysOf(siblings) : []), ...(shared?.keys() ?? [])];
    return shared?.get(name) ?? messages.danglingRef(ref, name, this.#isFull() ? [] : known());
  }

  #isFull(): boolean {
    return this.faults.length > this.#budget.limits.diagnostics;
  }

  #report(schema: Schema, problem: Problem, path: Path, onKey = false): void {
    this.faulty.add(schema);
    if (this.#isFull()) return;
    // What is not a mapping has no identity, so each reference to it would report it again.
    const isRepeat = this.faults.some((fault) => fault.message === problem.message && samePath(fault.path, path));
    if (!isRepeat) this.faults.push({ ...problem, path, onKey });
  }
}

function samePath(left: Path, right: Path): boolean {
  return left.length === right.length && left.every((step, index) => step === right[index]);
}

function parsePointer(ref: string): string[] | undefined {
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  const steps = ref.split("/").slice(1);
  try {
    return steps.map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
  } catch {
    return undefined;
  }
}

function valueAt(root: Value, pointer: readonly string[]): Value | undefined {
  return pointer.reduce<Value | undefined>((parent, step) => {
    if (isArray(parent)) return /^\d+$/.test(step) ? parent[Number(step)] : undefined;
    return isObject(parent) ? getOwn(parent, step) : undefined;
  }, root);
}

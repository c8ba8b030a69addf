import { MEMBER_STEPS, SCHEMA_PATTERN_STEPS } from "../../assembly/shared/steps.ts";
import { Budget } from "../source/budget.ts";
import type { Problem } from "../source/diagnostic.ts";
import { dataDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { DEFAULT_LIMITS, type Limits, limitExceeded } from "../source/limits.ts";
import { formatPath, type Path } from "../source/path.ts";
import { toJson } from "../value/json.ts";
import { getOwn, isArray, isObject, keepOrder, keysOf, kindOf, mayBeIndex, setOwn } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { compilePattern } from "./pattern.ts";
import { type Draft, readKeywords, type Source } from "./read-keywords.ts";
import { References, type Resource } from "./references.ts";
import type { Locate, Pattern, Schema } from "./schema.ts";
import { ANYTHING, hasBranches, NOTHING, reachableSchemas } from "./schema-graph.ts";
import * as messages from "./schema-messages.ts";
import { type DraftEntry, settle } from "./settle-schema.ts";
import { isValidator, jsonSchemaOf } from "./standard-schema.ts";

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
  /** What messages call the schema: `schema`, unless this says otherwise. */
  readonly name?: string;
  readonly locate?: Locate;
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

/** The paths of the faults, and those that `locate` is given, start at a definition's name. */
export function readSharedDefs(
  defs: Value,
  options: SchemaOptions = {},
): { shared: SharedDefs; faults: SchemaFault[] } {
  const reader = new SchemaReader(
    { $defs: defs },
    { ...options, strict: true, locate: (path) => options.locate?.(path.slice(1)) },
  );
  const written = reader.definitions({ $defs: defs }, []);
  const schemas = reader.read(written);
  const named = new Map(written.map(([, path], index) => [String(path[1]), schemas[index]]));
  const faults = reader.faults.map((fault) => ({ ...fault, path: fault.path.slice(1) }));
  return { shared: { schemas: named, faulty: reader.faulty }, faults };
}

/** Reads the JSON Schema or Standard Schema that a caller gave, or throws. */
export function requireSchema(given: unknown, budget: Budget, options: SchemaOptions = {}): Schema {
  const { json, problem } = isValidator(given) ? jsonSchemaOf(given) : { json: given, problem: undefined };
  // The reader checks every value that it meets.
  const { schema, faults } = problem
    ? { schema: undefined, faults: [{ ...problem, path: [], onKey: false }] }
    : readSchema(json as Value, { ...options, budget });
  if (schema) return schema;
  throw new SlotwiseError(
    "compile",
    faults.map((fault) => dataDiagnostic(withPath(fault, fault.path, options), fault)),
  );
}

function withPath(problem: Problem, path: Path, { name = "schema" }: SchemaOptions): Problem {
  return { ...problem, message: `${formatPath([name, ...path])}: ${problem.message}` };
}

type Written = readonly [value: Value | undefined, path: Path];

/** Works through a queue, since references can chain further than the stack is deep. */
class SchemaReader {
  readonly faults: SchemaFault[] = [];
  readonly faulty = new Set<Schema>();
  readonly #entries = new Map<ValueObject, DraftEntry>();
  readonly #derived: DraftEntry[] = [];
  readonly #patterns = new Map<string, Pattern | string>();
  readonly #references: References;
  readonly #strict: boolean;
  readonly #budget: Budget;

  constructor(
    readonly root: Value,
    readonly options: SchemaOptions,
  ) {
    this.#strict = options.strict ?? false;
    this.#budget = options.budget ?? new Budget(options.limits ?? DEFAULT_LIMITS, "compile");
    this.#references = new References(root, this.#budget, !this.#strict);
  }

  read(written: readonly Written[]): Schema[] {
    const roots = written.map(([value, path]) => this.#schemaAt(value, path, 0, this.#references.document));
    for (const entry of this.#entries.values()) this.#fill(entry);
    const resolve = settle([...this.#entries.values(), ...this.#derived], {
      strict: this.#strict,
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

  #schemaAt(value: Value | undefined, path: Path, depth: number, outer: Resource): Schema {
    if (typeof value === "boolean" && !this.#strict) return value ? ANYTHING : NOTHING;
    const draft: Draft = {};
    const { limits } = this.#budget;
    if (isValidator(value)) this.#report(draft, messages.nestedValidator(), path);
    else if (!isObject(value))
      this.#report(draft, messages.notASchema(kindOf(value) ?? "not JSON", this.#strict), path);
    else if (isLibraryObject(value)) this.#report(draft, messages.notPlain(), path);
    else if (depth > limits.sourceDepth)
      this.#report(draft, limitExceeded("sourceDepth", limits, "the nesting of this schema"), path);
    else if (this.#entries.has(value)) return this.#entries.get(value)?.draft ?? draft;
    else
      this.#entries.set(value, {
        draft,
        raw: value,
        path,
        depth,
        resource: this.#references.resourceOf(value, path, outer),
      });
    return draft;
  }

  #fill(entry: DraftEntry): void {
    const source = this.#source(entry);
    const { draft, raw } = entry;
    if (this.options.isUnchecked?.(raw)) draft.isUnchecked = true;
    this.options.onRead?.(raw, draft);
    Object.assign(draft, readKeywords(source));
    this.#budget.spend(MEMBER_STEPS + entry.depth);
    const written = getOwn(raw, "default");
    if (written !== undefined) entry.writtenDefault = source.snapshot(written, "default");
    const target = this.#follow(entry, source);
    if (target) draft.allOf = [target, ...(draft.allOf ?? [])];
    if (this.#strict) this.#checkStrict(entry, source);
    else if (getOwn(raw, "nullable") === true) this.#admitNull(entry);
    const description = getOwn(raw, "description");
    draft.annotations = {
      path: entry.path,
      locate: this.options.locate,
      description: typeof description === "string" ? description : undefined,
    };
  }

  /** OpenAPI's `nullable`. Branches would refuse null whatever `type` says, so then the rest becomes a branch itself. */
  #admitNull({ draft, raw, path, depth, resource }: DraftEntry): void {
    if (hasBranches(draft)) {
      const rest = this.#schemaAt(
        { ...raw, nullable: undefined, default: undefined, $id: undefined, id: undefined },
        path,
        depth,
        resource,
      );
      for (const keyword of Object.keys(draft)) Reflect.deleteProperty(draft, keyword);
      draft.anyOf = [{ types: ["null"] }, rest];
    }
    if (draft.types && !draft.types.includes("null")) draft.types = [...draft.types, "null"];
    if (draft.enum && !draft.enum.includes(null)) draft.enum = [...draft.enum, null];
  }

  #source({ draft, raw, path, depth, resource }: DraftEntry): Source {
    const report: Source["report"] = (problem, below, onKey) =>
      this.#report(draft, problem, [...path, ...below], onKey);
    return {
      raw,
      strict: this.#strict,
      report,
      child: (value, below) => this.#schemaAt(value, [...path, ...below], depth + 1, resource),
      derived: (made, below) => {
        this.#derived.push({ draft: made, raw: {}, path: [...path, ...below], depth, resource });
        return made;
      },
      pattern: (written) => this.#pattern(written),
      unsupported: (problem, below) => withPath(problem, [...path, ...below], this.options),
      snapshot: (value, keyword) => {
        try {
          toJson(value, this.#budget);
          return copyOf(value);
        } catch (error) {
          if (!(error instanceof SlotwiseError) || this.#budget.steps < 0) throw error;
          report(messages.wrongValue(keyword, `JSON within the limits (${error.diagnostics[0].message})`), [keyword]);
          return undefined;
        }
      },
    };
  }

  #pattern(written: string): Pattern | string {
    const known = this.#patterns.get(written);
    if (known) return known;
    const pattern = compilePattern(written);
    this.#patterns.set(written, pattern);
    this.#budget.spend(SCHEMA_PATTERN_STEPS * (typeof pattern === "string" ? written.length : pattern.size));
    return pattern;
  }

  #checkStrict({ raw, path, depth, resource }: DraftEntry, source: Source): void {
    // A definition that nothing uses is held to the rules too.
    for (const [value, place] of this.definitions(raw, path)) this.#schemaAt(value, place, depth + 1, resource);
    const secret = getOwn(raw, "secret") ?? false;
    const isVariable = this.options.secrets && path.length === 2 && path[0] === "properties";
    if (typeof secret !== "boolean") source.report(messages.wrongValue("secret", "true or false"), ["secret"]);
    else if (secret && !isVariable) source.report(messages.misplacedSecret(), ["secret"], true);
  }

  #follow({ draft, raw, resource }: DraftEntry, source: Source): Schema | undefined {
    const ref = getOwn(raw, "$ref");
    if (ref === undefined) return undefined;
    if (typeof ref !== "string") return void source.report(messages.wrongValue("$ref", "a string"), ["$ref"]);
    const isAllowed = !this.#strict || /^#\/(?:\$|%24)defs\/[^/]*$/.test(ref);
    const target = isAllowed ? this.#references.find(ref, resource) : undefined;
    if (!target) {
      const problem = messages.foreignRef(ref, this.#strict);
      if (this.#strict) source.report(problem, ["$ref"]);
      else draft.unsupported = { problem: source.unsupported(problem, ["$ref"]) };
      return undefined;
    }
    if ("value" in target) return this.#schemaAt(target.value, target.path, 0, target.outer);
    const shared = this.options.shared?.schemas;
    if (shared?.has(target.name)) return shared.get(target.name);
    const known = this.#isFull() ? [] : [...target.siblings(), ...(shared?.keys() ?? [])];
    return void source.report(messages.danglingRef(ref, target.name, known), ["$ref"]);
  }

  #isFull(): boolean {
    return this.faults.length > this.#budget.limits.diagnostics;
  }

  #report(schema: Schema, problem: Problem, path: Path, onKey = false): void {
    this.faulty.add(schema);
    if (this.#isFull()) return;
    // Only mappings are remembered once read, so any other value would be reported again for each reference to it.
    const isRepeat = this.faults.some((fault) => fault.message === problem.message && samePath(fault.path, path));
    if (!isRepeat) this.faults.push({ ...problem, path, onKey });
  }
}

function samePath(left: Path, right: Path): boolean {
  return left.length === right.length && left.every((step, index) => step === right[index]);
}

/** The fields of a class such as Joi's are no keywords, and ignoring them would let any value pass. */
function isLibraryObject(object: ValueObject): boolean {
  const prototype: object | null = Object.getPrototypeOf(object);
  return prototype !== null && Object.getPrototypeOf(prototype) !== null && ("validate" in object || "parse" in object);
}

/** Unlike `toJson`, this keeps the spelling of numbers and the order of keys. */
function copyOf(value: Value): Value {
  if (isArray(value)) return Array.from(value, (element) => copyOf(element ?? null));
  if (!isObject(value)) return value;
  const copy: Record<string, Value> = {};
  const keys = keysOf(value);
  for (const key of keys) setOwn(copy, key, copyOf(value[key] ?? null));
  if (keys.some(mayBeIndex)) keepOrder(copy, keys);
  return copy;
}

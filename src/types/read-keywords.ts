// Reads the keywords of one schema object. What lies below it is left to the `Source`.

import type { Problem } from "../source/diagnostic.ts";
import type { Path } from "../source/path.ts";
import { getOwn, isArray, isObject, keysOf } from "../value/kind.ts";
import { compareNumbers, isNumeric, isWhole, toDecimal } from "../value/number.ts";
import type { Numeric, Value, ValueObject } from "../value/value.ts";
import { isSchemaKeyword, isStrictKeyword, TYPE_NAMES } from "./keywords.ts";
import type { Pattern, Schema, TypeName, Unsupported } from "./schema.ts";
import * as messages from "./schema-messages.ts";
import { isValidator } from "./standard-schema.ts";
import { distinctValues, sharedValues } from "./value-key.ts";

export type Draft = { -readonly [Keyword in keyof Schema]: Schema[Keyword] };

/** One schema object as written. Paths start at it. */
export interface Source {
  readonly raw: ValueObject;
  readonly strict: boolean;
  child(value: Value | undefined, path: Path): Schema;
  /** A schema that stands for a keyword, and was not written as one. */
  derived(draft: Draft, path: Path): Schema;
  /** A copy that the caller cannot change. Undefined, and reported, for what JSON cannot hold. */
  snapshot(value: Value, keyword: string): Value | undefined;
  /** The pattern, or why it cannot run. */
  pattern(source: string): Pattern | string;
  unsupported(problem: Problem, path: Path): Problem;
  report(problem: Problem, path: Path, onKey?: boolean): void;
}

const COUNTS = [
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minProperties",
  "maxProperties",
  "minContains",
  "maxContains",
] as const;
const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;
const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
] as const;
// No string, list or object is this large, and the core holds a count in 32 bits.
const MAX_COUNT = 2 ** 31 - 1;

/** Every keyword but `$ref`, `default` and `nullable`. One that is at fault is reported and left out. */
export function readKeywords(source: Source): Draft {
  const reader = new KeywordReader(source);
  reader.refuseKeywords();
  reader.readTypes();
  reader.readEnum();
  reader.readNumberRules();
  reader.readSizeRules();
  reader.readArray();
  reader.readObject();
  reader.readBranches();
  reader.readConditions();
  if (source.strict) reader.refuseCrossedBounds();
  return reader.draft;
}

class KeywordReader {
  readonly draft: Draft = {};

  constructor(readonly source: Source) {}

  refuseKeywords(): void {
    const { raw, strict, report } = this.source;
    for (const key of keysOf(raw)) {
      if (strict && !isStrictKeyword(key)) report(messages.notInProcess(key), [key], true);
      else if (key === "$dynamicRef" || key === "$recursiveRef") this.#cannotCheck(messages.dynamicRef(key), [key]);
      else if (!isSchemaKeyword(key) && isValidator(raw[key])) report(messages.nestedValidator(), [key]);
    }
  }

  readTypes(): void {
    const written = this.#get("type");
    if (written === undefined) return;
    const names = isArray(written) ? written : [written];
    const known = names.filter((name): name is TypeName => TYPE_NAMES.some((type) => type === name));
    names.forEach((name, index) => {
      if (!TYPE_NAMES.some((type) => type === name))
        this.source.report(messages.unknownType(name), isArray(written) ? ["type", index] : ["type"]);
    });
    if (names.length === 0)
      this.source.report(messages.wrongValue("type", "a name or a list of names that is not empty"), ["type"]);
    else if (known.length === names.length) this.draft.types = [...new Set(known)];
  }

  readEnum(): void {
    const listed = this.#take("enum", isArray, "a list");
    const values = listed && this.source.snapshot(listed, "enum");
    if (isArray(values)) this.draft.enum = distinctValues(values);
    const written = this.#get("const");
    const only = written === undefined ? undefined : this.source.snapshot(written, "const");
    if (only === undefined) return;
    this.draft.enum = this.draft.enum ? sharedValues([only], this.draft.enum) : [only];
  }

  readNumberRules(): void {
    for (const [inclusive, exclusive] of BOUNDS) {
      const bound = this.#take(inclusive, isNumeric, "a number");
      const flag = this.#get(exclusive);
      // Draft 4 and OpenAPI 3.0 write an exclusive bound as a flag beside the inclusive one.
      this.#set(flag === true ? exclusive : inclusive, bound);
      if (typeof flag !== "boolean") this.#set(exclusive, this.#take(exclusive, isNumeric, "a number"));
    }
    this.#set("multipleOf", this.#take("multipleOf", isPositive, "a number above 0"));
  }

  readSizeRules(): void {
    for (const keyword of COUNTS) {
      const count = this.#take(keyword, isCount, "a whole number, 0 or more");
      if (count !== undefined)
        this.draft[keyword] = compareNumbers(count, MAX_COUNT) > 0 ? MAX_COUNT : toDecimal(count).toNumber();
    }
    const written = this.#take("pattern", isString, "a string");
    if (written !== undefined) this.#set("pattern", this.#pattern(written, ["pattern"], "string"));
  }

  readArray(): void {
    // Before draft 2020, a tuple is a list under `items`.
    const isOldTuple = !this.source.strict && isArray(this.#get("items"));
    this.#set("prefixItems", this.#schemas(isOldTuple ? "items" : "prefixItems", 0));
    this.#set("items", this.#schema(isOldTuple ? "additionalItems" : "items"));
    if (this.#take("uniqueItems", isBoolean, "true or false")) this.draft.uniqueItems = true;
    for (const keyword of ["contains", "unevaluatedItems"] as const) this.#set(keyword, this.#schema(keyword));
  }

  readObject(): void {
    const properties = this.#take("properties", isObject, "a mapping from names to schemas");
    if (properties) {
      const read = (key: string): Schema => this.source.child(properties[key], ["properties", key]);
      this.draft.properties = new Map(keysOf(properties).map((key) => [key, read(key)]));
    }
    const required = this.#take("required", isNameList, "a list of names, beside properties");
    if (required?.length) this.draft.required = new Set(required);
    const byPattern = this.#entries("patternProperties").flatMap(([written, value]) => {
      const path = ["patternProperties", written];
      const pattern = this.#pattern(written, path, "object");
      return pattern ? [[pattern, this.source.child(value, path)] as const] : [];
    });
    if (byPattern.length > 0) this.draft.patternProperties = new Map(byPattern);
    for (const keyword of ["additionalProperties", "unevaluatedProperties", "propertyNames"] as const)
      this.#set(keyword, this.#schema(keyword));
  }

  readBranches(): void {
    for (const keyword of ["allOf", "anyOf", "oneOf"] as const) this.#set(keyword, this.#schemas(keyword, 1));
    this.#set("not", this.#schema("not"));
  }

  readConditions(): void {
    this.#set("if", this.#schema("if"));
    if (this.draft.if) {
      this.#set("ifTrue", this.#schema("then"));
      this.#set("ifFalse", this.#schema("else"));
    }
    const dependencies = ["dependencies", "dependentRequired", "dependentSchemas"].flatMap((keyword) =>
      this.#entries(keyword).map(([key, value]) => this.#dependency(keyword, key, value)),
    );
    if (dependencies.length > 0) this.draft.allOf = [...(this.draft.allOf ?? []), ...dependencies];
  }

  #dependency(keyword: string, key: string, value: Value): Schema {
    const { source } = this;
    const path = [keyword, key];
    const condition: Draft = { if: { types: ["object"], required: new Set([key]) } };
    if (keyword !== "dependentSchemas" && isNameList(value)) condition.ifTrue = { required: new Set(value) };
    else if (keyword !== "dependentRequired") condition.ifTrue = source.child(value, path);
    else source.report(messages.wrongValue(keyword, "a mapping from names to lists of names"), path);
    return source.derived(condition, path);
  }

  #pattern(written: string, path: Path, kind: Unsupported["kind"]): Pattern | undefined {
    const pattern = this.source.pattern(written);
    if (typeof pattern !== "string") return pattern;
    if (isRegExp(written)) this.#cannotCheck(messages.unsupportedPattern(pattern), path, kind);
    else this.source.report(messages.badPattern(pattern), path);
    return undefined;
  }

  #cannotCheck(problem: Problem, path: Path, kind?: Unsupported["kind"]): void {
    const earlier = this.draft.unsupported;
    this.draft.unsupported = {
      problem: this.source.unsupported(problem, path),
      kind: !earlier || earlier.kind === kind ? kind : undefined,
    };
  }

  #entries(keyword: string): [string, Value][] {
    const mapping = this.#take(keyword, isObject, "a mapping");
    return mapping ? keysOf(mapping).map((key) => [key, mapping[key] ?? null]) : [];
  }

  refuseCrossedBounds(): void {
    for (const [lower, upper] of RANGES) {
      const [least, most] = [this.draft[lower], this.draft[upper]];
      if (least === undefined || most === undefined || compareNumbers(least, most) <= 0) continue;
      this.source.report(messages.crossedBounds(lower, upper), [lower]);
      delete this.draft[lower];
      delete this.draft[upper];
    }
  }

  #get(keyword: string): Value | undefined {
    return this.source.strict && !isStrictKeyword(keyword) ? undefined : getOwn(this.source.raw, keyword);
  }

  #set<Keyword extends keyof Draft>(keyword: Keyword, value: Draft[Keyword]): void {
    if (value !== undefined) this.draft[keyword] = value;
  }

  #take<Wanted extends Value>(
    keyword: string,
    accepts: (value: Value) => value is Wanted,
    wanted: string,
  ): Wanted | undefined {
    const value = this.#get(keyword);
    if (value === undefined || accepts(value)) return value;
    this.source.report(messages.wrongValue(keyword, wanted), [keyword]);
    return undefined;
  }

  #schema(keyword: string): Schema | undefined {
    const value = this.#get(keyword);
    return value === undefined ? undefined : this.source.child(value, [keyword]);
  }

  #schemas(keyword: string, least: number): Schema[] | undefined {
    const isList = (value: Value): value is readonly Value[] => isArray(value) && value.length >= least;
    const list = this.#take(keyword, isList, least > 0 ? "a list of one or more schemas" : "a list of schemas");
    return list && Array.from(list, (value, index) => this.source.child(value, [keyword, index]));
  }
}

/** The runtime only parses it: nothing is ever matched by backtracking. */
function isRegExp(source: string): boolean {
  try {
    return new RegExp(source) !== undefined;
  } catch {
    return false;
  }
}

const isString = (value: Value): value is string => typeof value === "string";
const isBoolean = (value: Value): value is boolean => typeof value === "boolean";
const isNameList = (value: Value): value is readonly string[] => isArray(value) && value.every(isString);
const isPositive = (value: Value): value is Numeric => isNumeric(value) && compareNumbers(value, 0) > 0;
const isCount = (value: Value): value is Numeric => isNumeric(value) && isWhole(value) && compareNumbers(value, 0) >= 0;

import { PRINT_TYPE_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import { stringifyJson, toJson } from "../value/json.ts";
import { setOwn } from "../value/kind.ts";
import type { Json, JsonObject, Value } from "../value/value.ts";
import {
  type ArrayMember,
  type Constraints,
  hasFields,
  hasKind,
  isEmpty,
  isOpen,
  isUnknown,
  type Member,
  type ObjectMember,
  scalarType,
  type Type,
  unionOf,
} from "./type.ts";

/** What a default is printed as. */
type PrintDefault = (value: Value, budget: Budget) => Json;

/** A JSON Schema for a type. Parts that are shared or recur are written once, under `$defs`. */
export function schemaOfType(type: Type, budget: Budget, printDefault: PrintDefault = toJson): JsonObject {
  const printer = new Printer([type], budget, printDefault);
  const schema = printer.type(type, 0, true);
  const defs = printer.definitions();
  return Object.keys(defs).length === 0 ? schema : { ...schema, $defs: defs };
}

/** Schemas whose references all point into one `$defs`. */
export function schemasOfTypes(types: readonly Type[], budget: Budget): { schemas: JsonObject[]; defs: JsonObject } {
  const printer = new Printer(types, budget, toJson);
  const schemas = types.map((type) => printer.type(type, 0));
  return { schemas, defs: printer.definitions() };
}

// Deeper parts go to `$defs` too, so that neither this printer nor a reader of its output runs out of stack.
const INLINE_DEPTH = 32;

class Printer {
  readonly #shared = new Set<Member>();
  readonly #names = new Map<Member, string>();

  constructor(
    roots: readonly Type[],
    readonly budget: Budget,
    readonly printDefault: PrintDefault,
  ) {
    const seen = new Set<Member>();
    const meet = (type: Type): void => {
      budget.spend(PRINT_TYPE_STEPS * (1 + type.members.length));
      for (const member of type.members) (seen.has(member) ? this.#shared : seen).add(member);
    };
    roots.forEach(meet);
    for (const member of seen) typesBelow(member).forEach(meet);
  }

  definitions(): JsonObject {
    const defs: JsonObject = {};
    for (const [member, name] of this.#names) defs[name] = this.#member(member, 0);
    return defs;
  }

  type(type: Type, depth: number, inline = false): JsonObject {
    if (isUnknown(type)) return {};
    if (isEmpty(type)) return { not: {} };
    const members = withoutIntegers(type).members.toSorted(
      (left, right) => Number(left.kind === "null") - Number(right.kind === "null"),
    );
    const printed = members.map((member) =>
      !inline && this.#isNamed(member, depth) ? this.#reference(member) : this.#member(member, depth),
    );
    if (printed.length === 1) return printed[0];
    const arms = [...new Map(printed.map((arm) => [stringifyJson(arm), arm])).values()];
    if (arms.length === 1) return arms[0];
    const isPlain = arms.every((arm) => Object.keys(arm).join() === "type");
    return isPlain ? { type: arms.map((arm) => arm.type) } : { anyOf: arms };
  }

  #isNamed(member: Member, depth: number): boolean {
    if (this.#shared.has(member) && "rules" in member && (member.rules?.enum?.length ?? 0) > INLINE_DEPTH) return true;
    return (this.#shared.has(member) || depth >= INLINE_DEPTH) && hasParts(member);
  }

  #reference(member: Member): JsonObject {
    const name = this.#names.get(member) ?? `type${this.#names.size + 1}`;
    this.#names.set(member, name);
    return { $ref: `#/$defs/${name}` };
  }

  #member(member: Member, depth: number): JsonObject {
    if (member.kind === "unknown") return {};
    const below =
      member.kind === "array"
        ? this.#array(member, depth + 1)
        : member.kind === "object" && this.#object(member, depth + 1);
    const isImplied = "isImplied" in member && member.isImplied;
    return { ...(!isImplied && { type: member.kind }), ...below, ...this.#rules(member.rules) };
  }

  #array({ prefix, items }: ArrayMember, depth: number): JsonObject {
    const first: JsonObject = prefix?.length ? { prefixItems: prefix.map((element) => this.type(element, depth)) } : {};
    if (!items) return first;
    return isEmpty(items) ? { ...first, maxItems: prefix?.length ?? 0 } : { ...first, items: this.type(items, depth) };
  }

  #object({ fields, rest, closed, alsoRequired = [] }: ObjectMember, depth: number): JsonObject {
    const properties: JsonObject = {};
    const required: string[] = [];
    for (const key of fields.keys()) {
      const field = fields.get(key);
      if (!field) continue;
      const schema = this.type(field.type, depth);
      setOwn<Json>(
        properties,
        key,
        field.default === undefined ? schema : { ...schema, default: this.printDefault(field.default, this.budget) },
      );
      if (field.required) required.push(key);
    }
    const others = closed ? false : rest && (isOpen(rest) || this.type(rest, depth));
    return {
      ...(Object.keys(properties).length > 0 && { properties }),
      ...(required.length + alsoRequired.length > 0 && { required: [...required, ...alsoRequired] }),
      ...(others !== undefined && { additionalProperties: others }),
    };
  }

  #rules({ pattern, ...others }: Constraints = {}): JsonObject {
    const printed = Object.entries(others).map(([keyword, value]) => [keyword, toJson(value, this.budget)]);
    return { ...Object.fromEntries(printed), ...(pattern && { pattern: pattern.source }) };
  }
}

export function typesBelow(member: Member): Type[] {
  if (member.kind === "array") return [...(member.prefix ?? []), ...(member.items ? [member.items] : [])];
  if (member.kind !== "object") return [];
  return [...Array.from(member.fields.keys(), (key) => member.fields.get(key)?.type), member.rest].flatMap(
    (type) => type ?? [],
  );
}

/** A list or map of plain scalars is no longer than a reference to it. */
function hasParts(member: Member): boolean {
  if (member.kind === "object" && hasFields(member)) return true;
  if (member.kind === "array" && member.prefix) return true;
  return typesBelow(member).some((type) => hasKind(type, "array", "object"));
}

/** `number` absorbs `integer`, even where bounds kept their members apart. */
function withoutIntegers(type: Type): Type {
  if (!hasKind(type, "number") || !hasKind(type, "integer")) return type;
  return unionOf(
    type.members.map((member) =>
      member.kind === "integer" ? scalarType("number", member.rules) : { members: [member] },
    ),
  );
}

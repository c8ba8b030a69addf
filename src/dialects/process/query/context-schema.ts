import { requireSchema } from "../../../types/read-schema.ts";
import type { Schema } from "../../../types/schema.ts";
import { schemaOfType } from "../../../types/to-schema.ts";
import {
  type Field,
  fieldType,
  isNullable,
  isUnknown,
  objectsOf,
  objectWith,
  type Type,
  UNKNOWN,
  unionOf,
} from "../../../types/type.ts";
import { getOwn } from "../../../value/kind.ts";
import type { Json, ValueObject } from "../../../value/value.ts";
import { cached } from "../../cached.ts";
import type { ProcessAnalysis } from "../check/analysis.ts";
import { pathsReadByShape } from "../shapes.ts";
import { viewsAt } from "./addresses.ts";
import type { Selection } from "./selection.ts";

const NAMESPACES = ["outputs", "self"];

/**
 * The schema of just the roots, outputs and members of `self` that some slots read. A caller may leave out any that can
 * be null, and a root that is left out is `{}` if that conforms, so that the defaults of `input` and `config` apply.
 * The values in `config` take the place of that root's defaults.
 */
export function contextSchemaOf(selection: Selection, analysis: ProcessAnalysis, config: ValueObject): Schema {
  const roots = new Map<string, Field>();
  for (const [root, names] of typesRead(selection, analysis)) {
    const members = new Map(Array.from(names, ([name, types]) => [name ?? "", asField(unionOf(types))]));
    const whole = names.get(undefined);
    const type = whole ? unionOf(whole) : objectWith(members);
    const field = asField(root === "config" ? withDefaults(type, { ...configDefaults(analysis), ...config }) : type);
    roots.set(root, field.required ? { ...field, default: {} } : field);
  }
  // No caller sees this schema, so a default stays as it was read, and `2.50` prints as it does in a run.
  const schema = schemaOfType(objectWith(roots), analysis.budget, (value) => value as Json);
  return requireSchema(schema, analysis.budget);
}

/** By root, and then by the name under it, or by `undefined` for a root that is taken whole. */
function typesRead({ slots }: Selection, analysis: ProcessAnalysis): Map<string, Map<string | undefined, Type[]>> {
  const read = new Map<string, Map<string | undefined, Type[]>>();
  for (const { shape, moment } of slots) {
    const paths = pathsReadByShape(shape);
    for (const { view } of viewsAt(analysis, moment)) {
      analysis.budget.spend(paths.length);
      const context = view.context();
      for (const [root, next] of paths) {
        const name = NAMESPACES.includes(root) ? next : undefined;
        const whole = fieldType(context, root) ?? UNKNOWN;
        const names = cached(read, root, () => new Map<string | undefined, Type[]>());
        cached(names, name, () => []).push(name === undefined ? whole : (fieldType(whole, name) ?? UNKNOWN));
      }
    }
  }
  return read;
}

/** From the schema, since the type of `config` leaves out the defaults of its secrets. */
function configDefaults({ model }: ProcessAnalysis): ValueObject {
  return Object.fromEntries((model.config?.variables ?? []).map(({ name, schema }) => [name, schema.default]));
}

function withDefaults(type: Type, defaults: ValueObject): Type {
  const members = objectsOf(type).map((object) => {
    const get = (key: string): Field | undefined => {
      const field = object.fields.get(key);
      return field && { ...field, default: getOwn(defaults, key) ?? field.default };
    };
    return { ...object, fields: { get, keys: () => object.fields.keys() } };
  });
  return members.length > 0 ? { members } : type;
}

function asField(type: Type): Field {
  return { type, required: !isNullable(type) && !isUnknown(type) };
}

import { appendKey } from "../source/path.ts";
import { declaredType, elementType, fieldNames, fieldType, type Type } from "../types/type.ts";
import { descriptionOf, typeText } from "./describe.ts";
import { orIfOverLimit } from "./over-limit.ts";
import type { SlotChecker } from "./slot.ts";
import type { Readable } from "./types.ts";

const READING_A_ROOT = { expr: "$: x", template: "{{ .x }}", cel: "x" };

export function readableRoots({ syntax, form, check }: SlotChecker): Readable[] {
  const root = check(form ? "x" : READING_A_ROOT[syntax]).names.find(({ kind }) => kind === "root");
  if (root?.kind !== "root") return [];
  // An expression reads null for a key that is absent.
  const typeOf = syntax === "expr" && form !== "path" ? fieldType : declaredType;
  const members = (parent: Type, path: string, memberType: (key: string) => Type | undefined): Readable[] =>
    fieldNames(parent).flatMap((name) => {
      const type = memberType(name);
      if (!type) return [];
      const own = appendKey(path, name);
      const description = descriptionOf(parent, name, type);
      const fields = (): Readable[] => orIfOverLimit([], () => below(type, own));
      return { name, path: own, type: typeText(type), ...(description !== undefined && { description }), fields };
    });
  const below = (type: Type, path: string): Readable[] => {
    const element = elementType(type);
    const ofElements = element ? members(element, `${path}[0]`, (key) => typeOf(element, key)) : [];
    return [...members(type, path, (key) => typeOf(type, key)), ...ofElements];
  };
  return members(root.parent, "", (key) => root.reach(key)?.type);
}

import type { Value } from "./value.ts";

/** Lists and mappings whose string leaves are slots. `Slot` is whatever a stage knows about one. */
export type Shape<Slot> = (
  | { readonly kind: "slot"; readonly slot: Slot }
  | { readonly kind: "constant"; readonly value: Value }
  | { readonly kind: "array"; readonly items: readonly Shape<Slot>[] }
  | { readonly kind: "object"; readonly entries: readonly (readonly [string, Shape<Slot>])[] }
) & {
  /** It could not be read in full, so its type passes every check. */
  readonly isUnchecked?: boolean;
};

export function mapShape<From, To>(shape: Shape<From>, convert: (slot: From) => To): Shape<To> {
  switch (shape.kind) {
    case "slot":
      return { ...shape, slot: convert(shape.slot) };
    case "constant":
      return shape;
    case "array":
      return { ...shape, items: shape.items.map((item) => mapShape(item, convert)) };
    case "object":
      return { ...shape, entries: shape.entries.map(([key, member]) => [key, mapShape(member, convert)]) };
  }
}

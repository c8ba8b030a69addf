import { arrayOf, EMPTY, objectOf, objectWith, sameType, type Type, unionOf } from "./type.ts";

/** Makes the types of written lists and mappings. A `site` is the node of the tree or shape that builds the value. */
export interface Containers {
  array(site: object, items: Type): Type;
  object(site: object, entries: readonly (readonly [string, Type])[]): Type;
}

/** A new type every time. */
export const FRESH: Containers = {
  array: (_site, items) => arrayOf(items),
  object: (_site, entries) => objectOf(entries),
};

interface Cell {
  type: Type;
  readonly required: true;
}

/**
 * For solving to a fixed point. Each site gets one member for good, and every pass widens what lies under it in place.
 * A value that nests itself therefore becomes a cycle, and as there are only so many sites, the passes end.
 */
export class Widener implements Containers {
  /** Rises whenever a type is widened. A pass that leaves it, and every estimate, unchanged is the last. */
  version = 0;
  readonly #arrays = new Map<object, { readonly type: Type; readonly items: Cell }>();
  readonly #objects = new Map<object, { readonly type: Type; readonly fields: Map<string, Cell> }>();

  array(site: object, items: Type): Type {
    const known = this.#arrays.get(site) ?? newArray();
    this.#arrays.set(site, known);
    this.#widen(known.items, items);
    return known.type;
  }

  object(site: object, entries: readonly (readonly [string, Type])[]): Type {
    const known = this.#objects.get(site) ?? newObject();
    this.#objects.set(site, known);
    for (const [key, type] of entries) {
      const cell = known.fields.get(key) ?? newCell();
      known.fields.set(key, cell);
      this.#widen(cell, type);
    }
    return known.type;
  }

  /** The next estimate of an output: the last one united with what this pass inferred. */
  widen(estimate: Type, inferred: Type): Type {
    const united = unionOf([estimate, inferred]);
    if (sameType(united, estimate)) return estimate;
    this.version++;
    return united;
  }

  #widen(cell: Cell, type: Type): void {
    cell.type = this.widen(cell.type, type);
  }
}

function newCell(): Cell {
  return { type: EMPTY, required: true };
}

function newArray(): { type: Type; items: Cell } {
  const cell = newCell();
  const member = {
    kind: "array",
    get items(): Type {
      return cell.type;
    },
  } as const;
  return { type: { members: [member] }, items: cell };
}

function newObject(): { type: Type; fields: Map<string, Cell> } {
  const fields = new Map<string, Cell>();
  return { type: objectWith(fields), fields };
}

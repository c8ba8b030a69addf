import { LOOP_FIELD_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Access, Place, Reached, Use } from "../../../languages/path-scope.ts";
import { typePlace } from "../../../languages/type-place.ts";
import type { Budget } from "../../../source/budget.ts";
import type { Problem } from "../../../source/diagnostic.ts";
import { FAILED, type Field, type Fields, fieldNames, lazyField, objectWith, type Type } from "../../../types/type.ts";
import { cached } from "../../cached.ts";
import { unlistedMember } from "../messages/references.ts";
import type { Suggester } from "../suggester.ts";

/** The members of a place that the dialect makes up. Each is made only when a slot reads it. */
export interface Members {
  /** The names of the members that can be read. */
  names(): readonly string[];
  /** Undefined for a name that is not one of them. */
  get(key: string, access: Access): Reached | undefined;
  /** Without it, any other name is an unlisted member. */
  missing?(key: string, access: Access): Reached;
  /** Why the place cannot be read whole, if it cannot. */
  refusal?(): Problem;
  /** Without it, every member is always there. */
  isOptional?(key: string): boolean;
}

const UNASKED: Access = { parent: "", indexed: false };

/** Makes the places of one check or query, which share its budget. */
export class Places {
  /** Stands for something whose fault has been reported, and lets every path pass. */
  readonly reported: Reached;

  constructor(
    readonly budget: Budget,
    readonly suggester: Suggester,
  ) {
    this.reported = this.typed(FAILED);
  }

  /** Walked by the rules for schemas. */
  typed(type: Type): Reached {
    return { place: typePlace(type, this.budget) };
  }

  /** For a step that leads nowhere. Without a problem, its cause has been reported. */
  refused(problem: Problem | undefined): Reached {
    return problem ? { problem } : this.reported;
  }

  of(members: Members): Place {
    const type = objectWith(fieldsOf(members, this.budget));
    const whole = (use: Use): Problem | undefined => (use === "value" ? members.refusal?.() : undefined);
    return {
      type,
      whole,
      field: (key, access) =>
        members.get(key, access) ?? members.missing?.(key, access) ?? this.#unlisted(members, key, access),
      element: (access) => {
        const problem = whole("value");
        return problem ? { problem } : typePlace(type, this.budget).element(access);
      },
    };
  }

  /** The members of an object type, where a name that it lacks is an unknown reference and not a missing field. */
  membersOf(type: Type): Members {
    const place = typePlace(type, this.budget);
    const names = fieldNames(type);
    return { names: () => names, get: (key, access) => (names.includes(key) ? place.field(key, access) : undefined) };
  }

  #unlisted(members: Members, key: string, { parent }: Access): Reached {
    return { problem: unlistedMember(parent, key, this.suggester.about(key, members.names(), "it has")) };
  }
}

function fieldsOf(members: Members, budget: Budget): Fields {
  const made = new Map<string, Field | undefined>();
  const make = (key: string): Field | undefined => {
    budget.spend(LOOP_FIELD_STEPS);
    const place = members.get(key, UNASKED)?.place;
    return place && lazyField(() => place.type, !members.isOptional?.(key));
  };
  const get = (key: string): Field | undefined => cached(made, key, () => make(key));
  return { get, keys: () => members.names().filter(get) };
}

/** Members from a table. An entry that is undefined is not there. */
export function listed(table: Readonly<Record<string, ((access: Access) => Reached) | undefined>>): Members {
  return {
    names: () => Object.keys(table).filter((key) => table[key]),
    get: (key, access) => (Object.hasOwn(table, key) ? table[key]?.(access) : undefined),
  };
}

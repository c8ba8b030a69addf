// The terms in which a dialect describes its documents. A layout is plain data: `check-layout.ts` holds a document to
// it, and an editor can walk it from the root with `settle` and `layoutBelow`.

import type { YamlNode } from "../document/nodes.ts";
import type { Code } from "../source/codes.ts";
import type { Problem } from "../source/diagnostic.ts";
import { getOwn } from "../value/kind.ts";
import { isNumeric, isWhole } from "../value/number.ts";
import type { YamlField } from "./field.ts";

/** What a value may be. `Traits` are the properties that a dialect adds to its rows, such as the kind of slot. */
export type Layout<Traits = unknown> = SettledLayout<Traits> | EitherLayout<Traits> | VariantsLayout<Traits>;

/** A layout that offers no further choice. */
export type SettledLayout<Traits = unknown> =
  | StringLayout<Traits>
  | NumberLayout<Traits>
  | ListLayout<Traits>
  | MappingLayout<Traits>
  | (Row<Traits> & { readonly type: "boolean" | "any" });

/** What a name in a document stands for. A `successor` is a node that an edge of this node leads to. */
export type Referent = "task" | "node" | "successor" | "input" | "child" | "errorCode";

/** What every layout has. */
export type Row<Traits> = Traits & {
  /** One line of documentation. */
  readonly doc: string;
  /** The mapping that has this row must give it. */
  readonly required?: boolean;
  /** For a value that is missing or is not allowed. The default is `invalid_definition`. */
  readonly code?: Code;
  /** For a value that is missing, where that differs from `code`. */
  readonly missingCode?: Code;
  /** For a value of another YAML type. The default is `invalid_definition`. */
  readonly typeCode?: Code;
  /** Completes "… must be", where the type alone would say too little. */
  readonly wanted?: string;
  /** A value as it would be written, to show when the key is missing. */
  readonly example?: string;
  readonly nonEmpty?: boolean;
  /** What is missing or not allowed anywhere below is marked at this key. */
  readonly reportsAtKey?: boolean;
  /** Reports what the other properties cannot express. It is called only for a value that has passed them. */
  readonly check?: (field: YamlField) => void;
};

export type StringLayout<Traits> = Row<Traits> & {
  readonly type: "string";
  readonly values?: readonly string[];
  /** The `values` are only those to offer: whoever reads the string checks it. */
  readonly takesOthers?: boolean;
  readonly pattern?: RegExp;
  readonly refersTo?: Referent;
  /** The string is the name by which others refer to the mapping that holds it. */
  readonly declares?: Referent;
};

export type NumberLayout<Traits> = Row<Traits> & {
  readonly type: "integer" | "number";
  readonly minimum?: number;
  readonly maximum?: number;
};

export type ListLayout<Traits> = Row<Traits> & {
  readonly type: "list";
  readonly item: Layout<Traits>;
  /** The key whose value stands for an item in an address, in place of its position. */
  readonly namedBy?: string;
  /** What the addresses of such items start with. The default is the list's own address. */
  readonly address?: string;
};

export interface KeyRows<Traits> {
  readonly [key: string]: Layout<Traits>;
}

export type MappingLayout<Traits, Keys = KeyRows<Traits>> = Row<Traits> & {
  readonly type: "mapping";
  /** What messages call it, such as "a task". */
  readonly noun: string;
  readonly keys: Keys;
  /**
   * What a key that is not listed draws. `error` and `warning` are `unknown_key`, and spare keys that start with `x-`.
   * Any other code spares none.
   */
  readonly otherKeys: "nothing" | "error" | "warning" | Code;
  /** The values of the keys that are not listed. */
  readonly rest?: Layout<Traits>;
  /** What those keys name, or are the names of. */
  readonly keysReferTo?: Referent;
  readonly keysDeclare?: Referent;
  /** Keys that are refused for a reason of their own. `meant` is the key to write instead. */
  readonly refused?: Readonly<Record<string, Problem & { readonly meant?: string }>>;
  /** Keys that exclude each other, one of which must be given. */
  readonly exactlyOne?: readonly string[];
  readonly atMostOne?: readonly string[];
};

/** The YAML type of the value picks the option. */
export type EitherLayout<Traits> = Row<Traits> & {
  readonly type: "either";
  readonly options: readonly SettledLayout<Traits>[];
};

/** A mapping whose keys depend on the value of one of them. */
export type VariantsLayout<Traits> = Row<Traits> & {
  readonly type: "variants";
  readonly key: string;
  readonly variants: Readonly<Record<string, MappingLayout<Traits>>>;
  /** A variant that every value of some form picks. */
  readonly byPattern?: { readonly pattern: RegExp; readonly layout: MappingLayout<Traits> };
  /** For a value that picks none. */
  readonly otherwise: MappingLayout<Traits>;
};

type Options<Made> = Partial<Omit<Made, "type" | "doc" | "keys" | "item" | "noun">>;

/** Short ways to write the rows of one dialect. `otherKeys` is the default for its mappings. */
export function layoutBuilders<Traits extends object>(otherKeys: MappingLayout<Traits>["otherKeys"]) {
  const row = <Made>(type: Layout["type"], doc: string, more?: object): Made => ({ type, doc, ...more }) as Made;
  return {
    any: (doc: string, more?: Options<Row<Traits>>) => row<SettledLayout<Traits>>("any", doc, more),
    boolean: (doc: string, more?: Options<Row<Traits>>) => row<SettledLayout<Traits>>("boolean", doc, more),
    string: (doc: string, more?: Options<StringLayout<Traits>>) => row<StringLayout<Traits>>("string", doc, more),
    integer: (doc: string, more?: Options<NumberLayout<Traits>>) => row<NumberLayout<Traits>>("integer", doc, more),
    number: (doc: string, more?: Options<NumberLayout<Traits>>) => row<NumberLayout<Traits>>("number", doc, more),
    list: (doc: string, item: Layout<Traits>, more?: Options<ListLayout<Traits>>) =>
      row<ListLayout<Traits>>("list", doc, { item, ...more }),
    either: (doc: string, options: readonly SettledLayout<Traits>[], more?: Options<Row<Traits>>) =>
      row<EitherLayout<Traits>>("either", doc, { options, ...more }),
    mapping: <Keys extends KeyRows<Traits>>(
      noun: string,
      doc: string,
      keys: Keys,
      more?: Options<MappingLayout<Traits>>,
    ) => row<MappingLayout<Traits, Keys>>("mapping", doc, { noun, keys, otherKeys, ...more }),
    /** A mapping whose keys the author chooses. */
    map: (doc: string, rest: Layout<Traits> | undefined, more?: Options<MappingLayout<Traits>>) =>
      row<MappingLayout<Traits>>("mapping", doc, {
        noun: "this mapping",
        keys: {},
        otherKeys: "nothing",
        rest,
        ...more,
      }),
  };
}

export function hasType({ type }: SettledLayout, node: YamlNode): boolean {
  if (type === "any") return true;
  if (node.kind !== "scalar") return type === (node.kind === "map" ? "mapping" : "list");
  const { value } = node;
  return isNumeric(value) ? type === "number" || (type === "integer" && isWhole(value)) : type === typeof value;
}

/** The option or variant that applies to a value. Undefined when the value has none of the options' types. */
export function settle<Traits>(layout: Layout<Traits>, node: YamlNode): SettledLayout<Traits> | undefined {
  if (layout.type === "either") return layout.options.find((option) => hasType(option, node));
  if (layout.type !== "variants") return layout;
  const tag = node.kind === "map" ? node.entries.get(layout.key)?.value : undefined;
  const name = tag?.kind === "scalar" && typeof tag.value === "string" ? tag.value : "";
  const { variants, byPattern, otherwise } = layout;
  return getOwn(variants, name) ?? (byPattern?.pattern.test(name) ? byPattern.layout : otherwise);
}

/** The layout one step down, if there is one. A layout that offers a choice has to be settled first. */
export function layoutBelow<Traits>(layout: Layout<Traits>, step: string | number): Layout<Traits> | undefined {
  if (layout.type === "list") return layout.item;
  return layout.type === "mapping" ? (getOwn(layout.keys, String(step)) ?? layout.rest) : undefined;
}

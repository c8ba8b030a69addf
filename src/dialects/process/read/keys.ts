import { uncheckedScalar } from "../../../document/scalars.ts";
import { DEFAULT_LIMITS } from "../../../source/limits.ts";
import { childAddress } from "../../../source/path.ts";
import { keyMeantBy } from "../../check-layout.ts";
import { YamlField } from "../../field.ts";
import { FileReport, Reporter } from "../../reporter.ts";
import type { ProcessMapping } from "../layout.ts";

/**
 * The values of a mapping, by the keys of its layout. A misspelt or retired key, which the layout's check has reported,
 * is read in silence as the key that was meant, so that nothing else is reported for the lack of that key. A key
 * that a directive may give, or that is being typed, is read as an unchecked value.
 */
export class Keys<Mapping extends ProcessMapping = ProcessMapping> {
  /** Some key is neither listed nor like one that is. */
  readonly hasUnknownKey: boolean = false;
  readonly #guessed = new Map<string, YamlField>();

  constructor(
    readonly field: YamlField,
    readonly layout: Mapping,
  ) {
    for (const key of field.keys()) {
      if (Object.hasOwn(layout.keys, key) || key.startsWith("x-")) continue;
      const meant = keyMeantBy(key, layout);
      if (meant === undefined) this.hasUnknownKey = true;
      else if (!field.get(meant)) this.#guessed.set(meant, silenced(field.nearest([key]), field, meant));
    }
    const { node } = field;
    if (node.kind !== "map" || !node.isUnchecked) return;
    const unknown = new YamlField(uncheckedScalar({ start: node.span.start, end: node.span.start }), field.reporter);
    for (const key of Object.keys(layout.keys)) {
      if (field.mayHide(key) && !this.isGuessed(key)) this.#guessed.set(key, silenced(unknown, field, key));
    }
  }

  get(key: keyof Mapping["keys"] & string): YamlField | undefined {
    return this.field.get(key) ?? this.#guessed.get(key);
  }

  isGuessed(key: keyof Mapping["keys"] & string): boolean {
    return this.#guessed.has(key);
  }

  /** The first that is given of keys that exclude each other. */
  firstOf<Key extends keyof Mapping["keys"] & string>(keys: readonly Key[]): Key | undefined {
    return keys.find((key) => this.field.get(key)) ?? keys.find((key) => this.isGuessed(key));
  }
}

/** Undefined for a value that is no mapping. */
export function readKeys<Mapping extends ProcessMapping>(
  field: YamlField | undefined,
  layout: Mapping,
): Keys<Mapping> | undefined {
  return field?.node.kind === "map" ? new Keys(field, layout) : undefined;
}

function silenced({ node, entry, reporter }: YamlField, mapping: YamlField, meant: string): YamlField {
  const unheard = new Reporter(new FileReport(reporter.file, DEFAULT_LIMITS));
  return new YamlField(node, unheard, childAddress(mapping.address, meant), entry);
}

import { DEFAULT_LIMITS } from "../../../source/limits.ts";
import { nearestName } from "../../../source/names.ts";
import { childAddress } from "../../../source/path.ts";
import { YamlField } from "../../field.ts";
import { FileReport, Reporter } from "../../reporter.ts";
import { excludedKeys, lacksKey, missingOneOf, retiredKey, unknownKey } from "./messages.ts";

/** A closed mapping. */
export interface Layout {
  /** Such as "a task". */
  readonly what: string;
  readonly keys: readonly string[];
  /** Keys that are no longer taken, each with its replacement. */
  readonly retired?: ReadonlyMap<string, string>;
}

/**
 * The keys of a closed mapping. A misspelt or retired key is reported once and then read, in silence, as the key that
 * was meant: so nothing else is reported for the lack of that key.
 */
export class Keys {
  /** Some key was neither known nor like one that is. */
  readonly hasStranger: boolean = false;
  readonly #guessed = new Map<string, YamlField>();

  constructor(
    readonly field: YamlField,
    readonly layout: Layout,
  ) {
    for (const [key, value] of field.entries()) {
      if (layout.keys.includes(key) || key.startsWith("x-")) continue;
      const replacement = layout.retired?.get(key);
      value.reportAtKey(replacement ? retiredKey(key, replacement) : unknownKey(key, layout.what, layout.keys));
      const meant = replacement ?? nearestName(key, layout.keys);
      if (meant === undefined) this.hasStranger = true;
      else if (!field.get(meant)) this.#guessed.set(meant, silenced(value, childAddress(field.address, meant)));
    }
  }

  /** The value of a key, if the layout has that key. */
  get(key: string): YamlField | undefined {
    return this.layout.keys.includes(key) ? (this.field.get(key) ?? this.#guessed.get(key)) : undefined;
  }

  require(key: string): YamlField | undefined {
    const field = this.get(key);
    if (!field) this.field.reportAtStart(lacksKey(this.layout.what, key));
    return field;
  }

  isGuessed(key: string): boolean {
    return this.#guessed.has(key);
  }

  /** The first that is given of keys that exclude each other. */
  atMostOne<Key extends string>(keys: readonly Key[]): [key: Key, value: YamlField] | undefined {
    const written = keys.filter((key) => this.field.get(key));
    if (written.length > 1) this.field.reportAtStart(excludedKeys(this.layout.what, written));
    const key = written[0] ?? keys.find((candidate) => this.isGuessed(candidate));
    const value = key && this.get(key);
    return value ? [key, value] : undefined;
  }

  exactlyOne<Key extends string>(keys: readonly Key[]): [key: Key, value: YamlField] | undefined {
    const found = this.atMostOne(keys);
    if (!found) this.field.reportAtStart(missingOneOf(this.layout.what, keys));
    return found;
  }
}

/** Undefined, once reported, for a value that is no mapping. */
export function readKeys(field: YamlField | undefined, layout: Layout): Keys | undefined {
  return field?.mapping() && new Keys(field, layout);
}

function silenced(field: YamlField, address: string): YamlField {
  const unheard = new Reporter(new FileReport(field.reporter.file, DEFAULT_LIMITS));
  return new YamlField(field.node, unheard, address, field.entry);
}

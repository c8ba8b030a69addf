import type { YamlNode } from "../document/nodes.ts";
import { booleanWord } from "../document/plain-scalars.ts";
import type { Problem } from "../source/diagnostic.ts";
import { listNames, quote, suggestName } from "../source/names.ts";
import type { YamlField } from "./field.ts";
import type { Layout, MappingLayout, StringLayout } from "./layout.ts";

type AnyLayout = Layout<unknown>;

const INVALID = "invalid_definition";

const TYPE_WORDS: Readonly<Record<Exclude<AnyLayout["type"], "either">, string>> = {
  any: "anything",
  string: "a string",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  list: "a list",
  mapping: "a mapping",
  variants: "a mapping",
};

/** Completes "… must be". */
function describeLayout(layout: AnyLayout): string {
  if (layout.wanted) return layout.wanted;
  if (layout.type === "either") return layout.options.map(describeLayout).join(" or ");
  if (layout.type !== "integer" && layout.type !== "number") return TYPE_WORDS[layout.type];
  const { type, minimum, maximum } = layout;
  if (minimum !== undefined) return `${TYPE_WORDS[type]}, ${minimum} or more`;
  return maximum === undefined ? TYPE_WORDS[type] : `${TYPE_WORDS[type]}, at most ${maximum}`;
}

/** "a mapping", "a string" and so on, as a person who writes YAML would say it. */
function describeNode(node: YamlNode): string {
  if (node.kind !== "scalar") return node.kind === "map" ? "a mapping" : "a list";
  if (node.value === null) return "empty";
  return typeof node.value === "string" || typeof node.value === "boolean" ? `a ${typeof node.value}` : "a number";
}

// Never the address: a fault that aliases reach twice must read the same both times to be reported once.
function labelOf({ entry, address }: YamlField): string {
  if (entry) return quote(entry.key);
  return address === "" ? "a definition" : "this item";
}

export function wrongType(field: YamlField, layout: AnyLayout): Problem {
  const { node } = field;
  const wanted = describeLayout(layout);
  const wantsQuotes = wanted === "a string" && node.kind === "scalar" && node.value !== null;
  const word = layout.type === "boolean" ? booleanWord(field.text ?? "") : undefined;
  const example = word === undefined ? exampleHelp(layout) : `write ${word}`;
  return {
    code: layout.typeCode ?? INVALID,
    message: `${labelOf(field)} must be ${wanted}, but is ${describeNode(node)}`,
    help: wantsQuotes ? "put it in quotes to make it a string" : example,
  };
}

export function notAllowed(field: YamlField, layout: AnyLayout): Problem {
  const message = `${labelOf(field)} must be ${describeLayout(layout)}`;
  return { code: layout.code ?? INVALID, message, help: exampleHelp(layout) };
}

function exampleHelp({ example }: AnyLayout): string | undefined {
  return example && `write it like ${example}`;
}

export function notAChoice(field: YamlField, { code = INVALID, values = [] }: StringLayout<unknown>): Problem {
  const { text = "" } = field;
  return {
    code,
    message: `${labelOf(field)} cannot be ${quote(text)}`,
    ...suggestName(text, values, "the choices are"),
  };
}

export function mustNotBeEmpty(field: YamlField, { code = INVALID }: AnyLayout): Problem {
  return { code, message: `${labelOf(field)} must not be empty` };
}

export function unknownKey(key: string, { noun, keys }: MappingLayout<unknown>): Problem {
  const suggestion = suggestName(key, Object.keys(keys), "its keys are");
  return { code: "unknown_key", message: `${noun} has no key ${quote(key)}`, ...suggestion };
}

export function missingKey(noun: string, key: string, row: AnyLayout): Problem {
  const code = row.missingCode ?? row.code ?? INVALID;
  return { code, message: `${noun} needs the key ${quote(key)}`, help: missingHelp(key, row) };
}

function missingHelp(key: string, row: AnyLayout): string {
  if (row.example) return `add one, such as ${key}: ${row.example}`;
  if (row.type === "string" && row.values) return `the choices are ${listNames(row.values)}`;
  const needed = row.type === "mapping" ? Object.keys(row.keys).filter((inner) => row.keys[inner].required) : [];
  if (needed.length > 0) return `add it, with ${listNames(needed)}`;
  return `add it: ${row.doc[0].toLowerCase()}${row.doc.slice(1, -1)}`;
}

export function excludedKeys({ noun, code = INVALID }: MappingLayout<unknown>, keys: readonly string[]): Problem {
  return {
    code,
    message: `${noun} cannot have both ${quote(keys[0])} and ${quote(keys[1])}`,
    help: "keep one of them",
  };
}

export function missingOneOf({ noun, code = INVALID }: MappingLayout<unknown>, keys: readonly string[]): Problem {
  return { code, message: `${noun} needs one of the keys ${listNames(keys)}` };
}

// Every place in a file that names something which is declared: in a value, a key, or a slot.

import { cached } from "../../dialects/cached.ts";
import type { YamlNode, YamlScalar } from "../../document/nodes.ts";
import type { KeyUse } from "../../languages/name-use.ts";
import type { Span } from "../../source/span.ts";
import { NAME_PATH } from "../../workspace/identify.ts";
import { touches } from "../slot.ts";
import { comparedWithFailedTask, keysSentBy } from "./expressions.ts";
import type { Folder } from "./folder.ts";
import type { OutlineNode } from "./outline.ts";
import { childNamedBy, type ParsedFile } from "./parsed-file.ts";
import { type DefinitionSlot, slotsIn } from "./slots.ts";

/** Where a name is declared, which is what tells it from others. */
export interface Target {
  readonly file: string;
  readonly span: Span;
}

export interface Mention {
  /** In the file. */
  readonly span: Span;
  /** Several for a field that members of a union declare. */
  readonly targets: readonly Target[];
  /** The scalar that holds it, and its span in that scalar's value. A key has none. */
  readonly within?: { readonly scalar: YamlScalar; readonly span: Span; readonly slot?: DefinitionSlot };
}

const HISTORY_OF_NODES = ["previous.nodes", "previous.verdicts", "best.nodes"];
const KEY_TESTED_IN_ROOT = /(["'])(\w+)\1(?=\s+in\s+((?:previous\.|best\.)?\w+)(?![\w.[]))/g;

export function isSameTarget(one: Target, other: Target): boolean {
  return one.file === other.file && one.span.start === other.span.start;
}

/** With `at`, only those at that offset. */
export function mentionsIn(folder: Folder, file: ParsedFile, at?: number): Mention[] {
  const isNear = (span: Span | undefined): boolean => at === undefined || (span !== undefined && touches(span, at));
  const finder = new MentionFinder(folder, file);
  const written = file
    .nodes()
    .flatMap((outline) => [
      ...(isNear(outline.keySpan) ? finder.inKey(outline) : []),
      ...(isNear(outline.node.span) ? finder.inValue(outline) : []),
    ]);
  const slots = slotsIn(folder.check(file), file.name).filter(({ scalar }) => isNear(scalar.span));
  return [...written, ...slots.flatMap((slot) => finder.inSlot(slot))].filter(
    ({ span, targets }) => targets.length > 0 && isNear(span),
  );
}

class MentionFinder {
  readonly #folder: Folder;
  readonly #file: ParsedFile;
  readonly #outlinesOf = new Map<YamlNode, OutlineNode[]>();
  readonly #stepsById = new Map<readonly OutlineNode[], Map<string | undefined, OutlineNode>>();

  constructor(folder: Folder, file: ParsedFile) {
    this.#folder = folder;
    this.#file = file;
    for (const outline of file.nodes()) {
      if (outline.text !== undefined) cached(this.#outlinesOf, outline.node, () => []).push(outline);
    }
  }

  inKey(entry: OutlineNode): Mention[] {
    const { parent, key, keySpan: span } = entry;
    if (!parent || !span) return [];
    if (parent.mappingRow?.keysReferTo === "input") return [{ span, targets: this.#key(inputNamed(entry, key)) }];
    const child = parent.key === (entry.dialect === "loop" ? "inputs" : "input") && this.#childCalledBy(parent.parent);
    return child ? [{ span, targets: this.#key(inputNamed(child.root, key), child.file) }] : [];
  }

  inValue(value: OutlineNode): Mention[] {
    const { node, text, parent } = value;
    const spreads = node.kind === "map" ? (node.spreads ?? []) : [node];
    const imports = spreads.flatMap((spread) => {
      const file = this.#importedBy(spread);
      return file ? { span: spread.span, targets: this.#nameOf(file.outlines().at(0), file.name) } : [];
    });
    if (node.kind !== "scalar" || text === undefined || imports.length > 0) return imports;
    const mention = (targets: Target[], start = 0): Mention[] => {
      const span = { start, end: text.length };
      return [{ span: node.locate(span), targets, within: { scalar: node, span } }];
    };
    const { refersTo, declares } = value.stringRow ?? {};
    if (declares && declares !== "errorCode") return mention(this.#value(value));
    if (refersTo === "task") return text.startsWith("$") ? mention(this.#id(value, text.slice(1)), 1) : [];
    if (refersTo === "node" || refersTo === "successor") return mention(this.#id(value, text));
    if (refersTo === "input") return mention(this.#key(inputNamed(value, text)));
    if (refersTo === "child") {
      const child = this.#childCalledBy(parent);
      return child ? mention(this.#nameOf(child.root, child.file)) : [];
    }
    if (value.key === "$ref") return mention(this.#key(pointedAt(value, text)));
    return parent?.key === "required" ? mention(this.#key(parent.parent?.get("properties", text))) : [];
  }

  inSlot(slot: DefinitionSlot): Mention[] {
    const { text, scalar, checker } = slot;
    const { names } = checker.check(text.text);
    const mention = (span: Span, targets: Target[]): Mention => ({
      span: text.locate(span),
      targets,
      within: { scalar, span, slot },
    });
    const reader = this.#outlinesOf.get(scalar)?.findLast((outline) => outline.closest(({ row }) => !!row)?.parent);
    if (!reader) return [];
    const keys = names.flatMap((use) =>
      "parent" in use && use.name !== "" ? mention(use.span, this.#read(reader, use)) : [],
    );
    const failedTasks = comparedWithFailedTask(text.text, names).map((span) =>
      mention(span, this.#id(reader, text.text.slice(span.start + 1, span.end - 1))),
    );
    const tested = Array.from(checker.syntax === "cel" ? text.text.matchAll(KEY_TESTED_IN_ROOT) : [], (match) =>
      mention(
        { start: match.index, end: match.index + match[0].length },
        this.#declared(reader, [...match[3].split("."), match[2]]),
      ),
    );
    const child = (reader.key === "input" || reader.key === "over") && this.#childCalledBy(reader.parent);
    const sent = child
      ? keysSentBy(text.text, this.#folder.limits).map(({ key, span }) =>
          mention(span, this.#key(inputNamed(child.root, key), child.file)),
        )
      : [];
    return [...keys, ...failedTasks, ...tested, ...sent];
  }

  #read(reader: OutlineNode, { path = [], declarations }: KeyUse): Target[] {
    const declared = this.#declared(reader, path);
    if (declared.length > 0) return declared;
    const inSchemas = declarations.flatMap(({ path: keys, locate }) => {
      const { file, span } = locate?.(keys) ?? {};
      return file && span ? { file: file.name ?? "", span } : [];
    });
    return inSchemas.length > 0 ? inSchemas : this.#key(this.#producerOf(reader, path));
  }

  /** The task, node or input that a whole path names. */
  #declared(reader: OutlineNode, path: readonly (string | null)[]): Target[] {
    const [parent, name] = [path.slice(0, -1).join("."), path.at(-1) ?? undefined];
    const isLoop = reader.dialect === "loop";
    if (parent === (isLoop ? "inputs" : "input")) return this.#key(inputNamed(reader, name));
    const isStep = isLoop ? parent === "nodes" || HISTORY_OF_NODES.includes(parent) : parent === "outputs";
    return isStep ? this.#id(reader, name) : [];
  }

  /** The key that gives a value for which there is no schema. */
  #producerOf(reader: OutlineNode, path: readonly (string | null)[]): OutlineNode | undefined {
    const [root, second, ...rest] = path.map(String);
    if (path.length === 1) return reader.root.get(reader.dialect === "loop" ? root : `${root}_schema`);
    if (root === "outputs") return this.#step(reader, second)?.get("output", ...rest);
    if (root === "self" && (second === "output" || second === "previous")) return reader.step?.get("output", ...rest);
    if (root !== "nodes" || rest[0] !== "output") return undefined;
    const node = this.#step(reader, second);
    const holders = [node?.get("produces"), node?.get("params", "output_schema"), node?.get("params", "map")];
    return holders.map((holder) => holder?.get(...rest.slice(1))).find(Boolean);
  }

  /** The definition that an action, an entry of `children` or the `params` of a run-loop calls. */
  #childCalledBy(call: OutlineNode | undefined): { root: OutlineNode; file: string } | undefined {
    const name = call?.children.map(childNamedBy).find(Boolean);
    const spread = call?.node.kind === "map" ? call.node.spreads?.[0] : undefined;
    const file = name ? this.#folder.declarersOf(name).at(0) : spread && this.#importedBy(spread);
    const root = file?.outlines().find((one) => !name || `${one.dialect} ${nameIn(one)?.text}` === name);
    return file && root && { root, file: file.name };
  }

  #importedBy({ directive }: YamlNode): ParsedFile | undefined {
    const path = directive?.name === "process" ? directive.args.at(0) : undefined;
    return path === undefined ? undefined : this.#folder.file(this.#folder.imported(this.#file.name, path));
  }

  #step({ steps }: OutlineNode, id: string | undefined): OutlineNode | undefined {
    // Of two with one id, the first counts.
    const index = () => new Map(steps.toReversed().map((step) => [step.get("id")?.text, step]));
    return id === undefined ? undefined : cached(this.#stepsById, steps, index).get(id);
  }

  #id(at: OutlineNode, id: string | undefined): Target[] {
    return this.#value(this.#step(at, id)?.get("id"));
  }

  #nameOf(root: OutlineNode | undefined, file: string): Target[] {
    return this.#value(root && nameIn(root), file);
  }

  #value(value: OutlineNode | undefined, file = this.#file.name): Target[] {
    return value ? [{ file, span: spanOfText(value) }] : [];
  }

  #key(entry: OutlineNode | undefined, file = this.#file.name): Target[] {
    return entry?.keySpan ? [{ file, span: entry.keySpan }] : [];
  }
}

/** A string without its quotes. */
export function spanOfText({ node, text }: OutlineNode): Span {
  return node.kind === "scalar" && text ? node.locate({ start: 0, end: text.length }) : node.span;
}

export function nameIn(root: OutlineNode): OutlineNode | undefined {
  return root.get(...NAME_PATH[root.dialect].map(String));
}

function inputNamed({ inputs }: OutlineNode, name: string | undefined): OutlineNode | undefined {
  return inputs.find(({ key }) => key === name);
}

/** `#` is the schema that holds the reference, or in a process the whole document. */
function pointedAt(reference: OutlineNode, pointer: string): OutlineNode | undefined {
  if (!pointer.startsWith("#/")) return undefined;
  const keys = pointer
    .slice(2)
    .split("/")
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return reference.closest((outline) => outline.get(...keys) !== undefined)?.get(...keys);
}

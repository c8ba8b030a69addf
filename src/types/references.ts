// Finds what a `$ref` names within one document: by JSON Pointer, by `$id` and by `$anchor`.

import { MEMBER_STEPS, SCHEMA_INDEX_STEPS, textSteps, URL_STEPS } from "../../assembly/shared/steps.ts";
import type { Budget } from "../source/budget.ts";
import type { Path } from "../source/path.ts";
import { getOwn, isArray, isObject, keysOf } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";

/** The document, or a schema in it that has an `$id`. A reference is resolved against the nearest one. */
export interface Resource {
  readonly uri: string;
  readonly value: Value;
  readonly path: Path;
}

/** A schema as written, and the resource that it lies in. */
interface ReferenceTarget {
  readonly value: Value;
  readonly path: Path;
  readonly outer: Resource;
}

/** A reference into this document that names nothing there. */
interface Dangling {
  readonly name: string;
  siblings(): string[];
}

/** For a document with no `$id`. No address is ever fetched. */
const DOCUMENT_URI = "schema:///document";

/** Under these, a key is a name that the author chose, not a keyword. */
const NAMED_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies"];
/** Under these, an `$id` is data. */
const DATA_KEYWORDS = ["enum", "const", "default", "examples"];

export class References {
  readonly document: Resource;
  readonly #budget: Budget;
  /** Undefined in a process file, where an `$id` means nothing. */
  readonly #idKeyword: string | undefined;
  /** By URI, with an anchor after its `#`. Most documents use pointers only, so it is made on first use. */
  #index: Map<string, ReferenceTarget> | undefined;

  constructor(root: Value, budget: Budget, readsIds: boolean) {
    const isDraft4 = isObject(root) && /draft-0[34]/.test(String(getOwn(root, "$schema")));
    this.#budget = budget;
    this.#idKeyword = readsIds ? (isDraft4 ? "id" : "$id") : undefined;
    this.document = { uri: DOCUMENT_URI, value: root, path: [] };
  }

  resourceOf(value: Value, path: Path, outer: Resource): Resource {
    const id = this.#idOf(value);
    if (id === undefined || id === "" || id.startsWith("#") || (value === outer.value && outer !== this.document))
      return outer;
    return { uri: this.#resolve(id.split("#")[0], outer.uri), value, path };
  }

  /** Undefined for a reference to another document. */
  find(ref: string, from: Resource): ReferenceTarget | Dangling | undefined {
    const hash = ref.includes("#") ? ref.indexOf("#") : ref.length;
    const fragment = ref.slice(hash + 1);
    const uri = hash === 0 ? from.uri : this.#resolve(ref.slice(0, hash), from.uri);
    const start = uri === from.uri ? { ...from, outer: from } : this.#named(uri);
    if (!start) return undefined;
    if (fragment === "" || fragment.startsWith("/")) return this.#walk(start, fragment.split("/").slice(1));
    return this.#named(`${uri}#${fragment}`) ?? { name: fragment, siblings: () => [] };
  }

  #idOf(value: Value): string | undefined {
    const id = this.#idKeyword && isObject(value) ? getOwn(value, this.#idKeyword) : undefined;
    return typeof id === "string" ? id : undefined;
  }

  #resolve(relative: string, base: string): string {
    this.#budget.spend(URL_STEPS + textSteps(relative.length + base.length) * MEMBER_STEPS);
    try {
      return new URL(relative, base).href;
    } catch {
      // A base such as a URN has no path to resolve against, so the name stands for itself.
      return `${DOCUMENT_URI}/${relative}`;
    }
  }

  #walk(start: ReferenceTarget, pointer: readonly string[]): ReferenceTarget | Dangling {
    const steps = pointer.map(unescapeStep);
    const path = [...start.path];
    let { value, outer } = start;
    for (const step of steps) {
      const parent = value;
      const member = isArray(parent)
        ? /^\d+$/.test(step)
          ? parent[Number(step)]
          : undefined
        : isObject(parent)
          ? getOwn(parent, step)
          : undefined;
      if (member === undefined)
        return {
          name: steps.at(-1) ?? "",
          siblings: () => (isObject(parent) && step === steps.at(-1) ? keysOf(parent) : []),
        };
      if (this.#idOf(parent) !== undefined) outer = this.resourceOf(parent, [...path], outer);
      path.push(isArray(parent) ? Number(step) : step);
      value = member;
    }
    return { value, path, outer };
  }

  #named(uri: string): ReferenceTarget | undefined {
    this.#index ??= this.#indexNames();
    return this.#index.get(uri);
  }

  #indexNames(): Map<string, ReferenceTarget> {
    const index = new Map<string, ReferenceTarget>();
    const seen = new Set<Value>();
    const queue: ReferenceTarget[] = [{ value: this.document.value, path: [], outer: this.document }];
    for (const target of queue) {
      const { value, path } = target;
      if (!isObject(value) || seen.size === seen.add(value).size) continue;
      const outer = this.resourceOf(value, path, target.outer);
      const anchors = [getOwn(value, "$anchor"), getOwn(value, "$dynamicAnchor"), this.#idOf(value)?.split("#")[1]];
      const names = anchors.flatMap((anchor) => (typeof anchor === "string" && anchor ? `${outer.uri}#${anchor}` : []));
      for (const name of outer.value === value ? [outer.uri, ...names] : names)
        if (!index.has(name)) index.set(name, target);
      for (const [steps, member] of schemasBelow(value)) {
        this.#budget.spend(SCHEMA_INDEX_STEPS + path.length);
        if (isObject(member)) queue.push({ value: member, path: [...path, ...steps], outer });
      }
    }
    return index;
  }
}

/** Keys that are no keywords are searched too, since OpenAPI keeps its schemas under `components`. */
function schemasBelow(schema: ValueObject): [Path, Value | undefined][] {
  return keysOf(schema).flatMap((key): [Path, Value | undefined][] => {
    const member = schema[key];
    if (DATA_KEYWORDS.includes(key)) return [];
    if (isArray(member)) return member.map((element, index) => [[key, index], element]);
    if (!isObject(member) || !NAMED_SCHEMAS.includes(key)) return [[[key], member]];
    return keysOf(member).map((name) => [[key, name], member[name]]);
  });
}

function unescapeStep(step: string): string {
  const decoded = step.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    const bytes = escapes.split("%").slice(1);
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)));
  });
  return decoded.replaceAll("~1", "/").replaceAll("~0", "~");
}

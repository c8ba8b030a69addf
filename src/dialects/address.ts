import type { Problem } from "../source/diagnostic.ts";
import { problemError } from "../source/error.ts";
import { childAddress, type Path } from "../source/path.ts";
import { cached } from "./cached.ts";
import { addressNotText, incompleteAddress, malformedAddress, unknownAddress } from "./messages.ts";

const STEP = /(?:^|(?<!^)\.)([^.[\]]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|\['([^']*)'\]/y;
const POSITION = /^(?:0|[1-9]\d{0,14})$/;

/** Reads `a.b`, `a.0`, `a[0]` and `a["b.c"]`. A key that is not a name needs no brackets unless it holds one or a dot. */
export function parseAddress(address: string): Path {
  if (typeof address !== "string") throw problemError("compile", addressNotText());
  const path: (string | number)[] = [];
  let offset = 0;
  do {
    STEP.lastIndex = offset;
    const match = STEP.exec(address);
    const step = match ? stepOf(match) : undefined;
    if (step === undefined) throw problemError("compile", malformedAddress(address, offset));
    path.push(step);
    offset = STEP.lastIndex;
  } while (offset < address.length);
  return path;
}

function stepOf([, bare, position, doubleQuoted, singleQuoted]: RegExpExecArray): string | number | undefined {
  if (bare !== undefined) return POSITION.test(bare) ? Number(bare) : bare;
  if (position !== undefined) return Number(position);
  try {
    return singleQuoted ?? JSON.parse(doubleQuoted);
  } catch {
    return undefined;
  }
}

/** The one spelling that slots and diagnostics use. */
export function formatAddress(path: Path): string {
  return path.reduce<string>(childAddress, "");
}

/** An entry of an `AddressIndex`, and the part of the address that goes on below it. */
export interface AddressMatch<Entry> {
  readonly entry: Entry;
  readonly address: string;
  readonly rest: Path;
}

interface AddressBranch<Entry> {
  /** The key or position that leads here. */
  readonly step: string | number;
  entry?: Entry;
  readonly children: Map<string, AddressBranch<Entry>>;
}

/** Entries by address, however the address is spelt. */
export class AddressIndex<Entry> {
  /** The entries that an overview shows. */
  readonly listed = new Map<string, Entry>();
  readonly #root: AddressBranch<Entry> = { step: "", children: new Map() };

  set(address: string, entry: Entry): void {
    let branch = this.#root;
    for (const step of parseAddress(address)) {
      branch = cached(branch.children, String(step), () => ({ step, children: new Map() }));
    }
    branch.entry = entry;
  }

  list(address: string, entry: Entry): void {
    this.set(address, entry);
    this.listed.set(address, entry);
  }

  /** The entry at exactly this address. Throws if there is none. */
  at(address: string): Entry {
    const path = parseAddress(address);
    const { entry, rest } = this.require(path);
    if (rest.length > 0) throw problemError("compile", this.miss(path));
    return entry;
  }

  /** As `find`, but throws if there is none. */
  require(path: Path): AddressMatch<Entry> {
    const found = this.find(path);
    if (!found) throw problemError("compile", this.miss(path));
    return found;
  }

  /** The nearest entries under a path, each with the steps from there to it. */
  below(path: Path): [Path, Entry][] {
    const entriesUnder = ({ children }: AddressBranch<Entry>, steps: Path): [Path, Entry][] =>
      [...children.values()].flatMap((child): [Path, Entry][] => {
        const next = [...steps, child.step];
        return child.entry === undefined ? entriesUnder(child, next) : [[next, child.entry]];
      });
    const branch = this.#trail(path).at(path.length);
    return branch ? entriesUnder(branch, []) : [];
  }

  /** The entry at the longest start of `path` that has one. */
  find(path: Path): AddressMatch<Entry> | undefined {
    const trail = this.#trail(path);
    const depth = trail.findLastIndex((branch) => branch.entry !== undefined);
    const entry = trail[depth]?.entry;
    if (entry === undefined) return undefined;
    return { entry, address: formatAddress(path.slice(0, depth)), rest: path.slice(depth) };
  }

  /** Why `path` itself has no entry, with the keys at the point of failure. */
  miss(path: Path): Problem {
    const trail = this.#trail(path);
    const depth = trail.length - 1;
    const reached = formatAddress(path.slice(0, depth));
    const known = [...trail[depth].children.keys()];
    return depth < path.length
      ? unknownAddress(reached, String(path[depth]), known)
      : incompleteAddress(reached, known);
  }

  #trail(path: Path): AddressBranch<Entry>[] {
    const trail = [this.#root];
    for (const step of path) {
      const child = trail[trail.length - 1].children.get(String(step));
      if (!child) break;
      trail.push(child);
    }
    return trail;
  }
}

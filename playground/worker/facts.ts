// A slot's type and what it may read, in the language service's words.
import { environment, type JsonObject, SlotwiseError } from "slotwise";
import { type Readable, readable } from "slotwise/editor";
import type { ReadablePaths } from "../protocol.ts";

/** A type may hold itself, so its paths may have no end. */
const MAX_PATHS = 1000;
const MAX_DEPTH = 8;
const INPUTS = /^inputs?(?:$|[.[])/;

/** Nothing, if errors hide the type or it is too large to write out. */
export function typeTextOf(schemaOfResult: () => JsonObject): string | undefined {
  try {
    return readable(environment({ schema: schemaOfResult(), root: "result" })).at(0)?.type;
  } catch (error) {
    if (error instanceof SlotwiseError) return undefined;
    throw error;
  }
}

/** The paths in use come first, then the inputs. If there are too many, the shortest are kept. */
export function pathsBelow(roots: readonly Readable[], reads: readonly string[] = []): ReadablePaths {
  const used = new Set(reads.map(anyElement));
  const onTheWay = new Set(
    [...used].flatMap((path) => Array.from(path.matchAll(/[.[]|$/g), ({ index }) => path.slice(0, index))),
  );
  const isWanted = ({ path }: Readable): boolean => onTheWay.has(anyElement(path));
  const kept = new Map<string, readonly Readable[]>();
  let [count, isCut] = [0, false];
  let level: [parent: string, fields: readonly Readable[]][] = [["", roots]];
  for (let depth = 0; level.length > 0; depth++) {
    level = level.flatMap(([parent, fields]) => {
      const taken = fields.filter((field) => isWanted(field) || (depth < MAX_DEPTH && count++ < MAX_PATHS));
      isCut ||= taken.length < fields.length;
      kept.set(parent, taken);
      return taken.map((field): [string, readonly Readable[]] => [field.path, field.fields()]);
    });
  }
  const inOrder = (parent: string): Readable[] =>
    (kept.get(parent) ?? []).flatMap((field) => [field, ...inOrder(field.path)]);
  const rank = ({ path, isRead }: { path: string; isRead: boolean }): number =>
    isRead ? 0 : INPUTS.test(path) ? 1 : 2;
  const paths = inOrder("").map(({ path, type, description }) => ({
    path: anyElement(path),
    type,
    description,
    isRead: used.has(anyElement(path)),
  }));
  return { paths: paths.sort((a, b) => rank(a) - rank(b)), isCut };
}

function anyElement(path: string): string {
  return path.replace(/("(?:[^"\\]|\\.)*")|\[\d+\]/g, (_index, quotedKey) => quotedKey ?? "[*]");
}

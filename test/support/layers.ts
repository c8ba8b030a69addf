// The layers of docs/architecture.md, and the imports that go against them.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";

/** A file imports from its own folder and from later rows, never from the rest of its own row. */
const LAYERS = [
  ["src/cli"],
  ["src/index.ts", "src/editor"],
  ["src/workspace"],
  ["src/dialects/loop", "src/dialects/process"],
  ["src/dialects"],
  ["src/program", "src/document"],
  ["src/languages/expr", "src/languages/template", "src/languages/cel", "src/engines/ts", "src/engines/wasm"],
  ["src/languages", "src/engines"],
  ["src/ir"],
  ["src/types"],
  ["src/value"],
  ["src/source", "bindings"],
  ["assembly/shared"],
];

const IMPORT = /(?:^(?:import|export)\s[^;"]*?from\s|^import\s|\bimport\()"([^"]+)"/gm;

function placeOf(path) {
  const isIn = (folder) => path === folder || path.startsWith(`${folder}/`);
  const row = LAYERS.findIndex((folders) => folders.some(isIn));
  return { row, folder: LAYERS[row]?.find(isIn) };
}

/** Why `file` may not import `specifier`, if it may not. */
export function breachOf(file, specifier) {
  const isCore = file.startsWith("assembly/");
  if (specifier.startsWith("node:")) return file.startsWith("src/cli/") ? undefined : "only src/cli imports node:";
  if (!specifier.startsWith(".")) return isCore ? "the core imports nothing outside itself" : undefined;
  const target = posix.join(posix.dirname(file), specifier);
  const [from, to] = [placeOf(file), placeOf(target)];
  if (isCore && from.row < 0)
    return target.startsWith("assembly/") ? undefined : "the core imports nothing outside itself";
  if (from.row < 0 || to.row < 0) return `${from.row < 0 ? file : target} is in no layer that this file may use`;
  return from.folder === to.folder || from.row < to.row ? undefined : `${from.folder} may not import ${to.folder}`;
}

export function findBreaches(root) {
  const files = ["assembly", "bindings", "src"].flatMap((top) =>
    readdirSync(new URL(top, root), { recursive: true }).map((path) => `${top}/${path.replaceAll(sep, "/")}`),
  );
  return files
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) =>
      Array.from(readFileSync(new URL(file, root), "utf8").matchAll(IMPORT), ([, specifier]) => {
        const breach = breachOf(file, specifier);
        return breach ? [`${file}: "${specifier}": ${breach}`] : [];
      }).flat(),
    );
}

import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** A file, or with `error` a file or folder that could not be looked at. The path is absolute. */
export interface WalkEntry {
  readonly path: string;
  readonly isFolder: boolean;
  readonly error?: unknown;
}

/** The rules of one `.gitignore`, which count from its folder. */
interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

const NEVER_ENTERED = ["node_modules", ".git"];

export function ignoreRules(patterns: string | readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/**
 * The files below a folder that no `.gitignore` leaves out, in order of name. It follows links, and enters a folder once.
 * Glob libraries pass over what they cannot read in silence, which is why none is used.
 */
export function walk(root: string, wants: (path: string, isFolder: boolean) => boolean): WalkEntry[] {
  const found: WalkEntry[] = [];
  const entered = new Set<string>();

  function enter(folder: string, above: readonly IgnoreFile[]): void {
    let entries: Dirent[];
    let inForce: IgnoreFile[];
    try {
      const realPath = realpathSync(folder);
      if (entered.has(realPath)) return;
      entered.add(realPath);
      entries = readdirSync(folder, { withFileTypes: true });
      // Rules that leave out this folder were overruled, by a nearer file or by whoever named the folder.
      inForce = [...ignoreFileIn(folder), ...above.filter((file) => !isIgnored([file], folder, true))];
    } catch (error) {
      found.push({ path: folder, isFolder: true, error });
      return;
    }
    for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      const { isFolder, isSpecial } = kindOf(entry, path);
      if (isSpecial || NEVER_ENTERED.includes(entry.name)) continue;
      if (isIgnored(inForce, path, isFolder) || !wants(path, isFolder)) continue;
      if (isFolder) enter(path, inForce);
      else found.push({ path, isFolder });
    }
  }

  enter(root, ignoreFilesAbove(root));
  return found;
}

/** A link that leads nowhere counts as a file, so that reading it says what is wrong. */
function kindOf(entry: Dirent, path: string): { isFolder: boolean; isSpecial: boolean } {
  const target = entry.isSymbolicLink() && existsSync(path) ? statSync(path) : entry;
  const isFolder = target.isDirectory();
  return { isFolder, isSpecial: !isFolder && !target.isFile() && !target.isSymbolicLink() };
}

/** The nearest file that says anything about a path decides. */
function isIgnored(nearestFirst: readonly IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of nearestFirst) {
    const { ignored, unignored } = rules.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, ".gitignore");
  return existsSync(path) ? [{ folder, rules: ignoreRules(readFileSync(path, "utf8")) }] : [];
}

/** Up to the top of the repository. Outside a repository there are none. */
function ignoreFilesAbove(start: string): IgnoreFile[] {
  const folders: string[] = [];
  for (let folder = start; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [];
    folders.push(dirname(folder));
  }
  return folders.flatMap(ignoreFileIn);
}

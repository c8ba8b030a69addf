import { relative, sep } from "node:path";
import type { Session } from "./session.ts";
import { ignoreRules } from "./walk.ts";

/** Whether an absolute path is to be passed over. */
export type Excluder = (path: string, isFolder: boolean) => boolean;

/** Follows `--exclude` and the settings. A path that is named on the command line overrules the settings. */
export function excluderFor(
  { io, files, settings }: Session,
  named: readonly string[],
  patterns: readonly string[],
): Excluder {
  const [byOption, bySettings] = [excluder(io.cwd, patterns), excluder(settings.folder, settings.exclude)];
  const overruling = named
    .map((path) => files.absolute(path))
    .filter((path) => bySettings(path, files.statsOf(path)?.isDirectory() ?? false));
  const isOverruled = (path: string): boolean => overruling.some((top) => path === top || path.startsWith(top + sep));
  return (path, isFolder) => byOption(path, isFolder) || (bySettings(path, isFolder) && !isOverruled(path));
}

/** Reads patterns as the lines of a `.gitignore` in `base`. */
function excluder(base: string, patterns: readonly string[]): Excluder {
  const rules = ignoreRules(patterns.flatMap((pattern) => spellings(base, pattern)));
  return (path, isFolder) => {
    const name = nameFrom(base, path);
    return name !== "" && rules.ignores(isFolder ? `${name}/` : name);
  };
}

/** A shell completes a path as `./flows` or `/home/me/flows`, and in a `.gitignore` neither would match anything. */
function spellings(base: string, pattern: string): string[] {
  const [, negation, path] = /^(!?)(\.{0,2}\/.*)$/s.exec(pattern) ?? [];
  const name = path && nameFrom(base, path.startsWith("/") ? path : `${base}/${path}`);
  return name ? [pattern, `${negation}/${name}${path.endsWith("/") ? "/" : ""}`] : [pattern];
}

/** A path outside `base` counts from the folder that the two share. */
function nameFrom(base: string, path: string): string {
  return relative(base, path)
    .replaceAll(sep, "/")
    .replace(/^(?:\.\.(?:\/|$))+/, "");
}

import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { once } from "../../source/once.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DefinitionFlags, loadDefinitions } from "../definitions.ts";
import { excluderFor } from "../exclude.ts";
import { CommandError } from "../exit.ts";
import { fileError } from "../messages.ts";
import type { Session } from "../session.ts";
import { walk } from "../walk.ts";

const SCENARIO_NAME = /\.scenario\.(?:ya?ml|json)$/i;

/** The scenario files among files and folders. A file that is named is a scenario whatever its name. */
export function findScenarios(session: Session, paths: readonly string[], exclude: readonly string[]): string[] {
  const { files } = session;
  const isExcluded = excluderFor(session, paths, exclude);
  const wants = (path: string, isFolder: boolean): boolean =>
    (isFolder || SCENARIO_NAME.test(path)) && !isExcluded(path, isFolder);
  const found = paths.flatMap((given) => {
    if (!isFolder(session, given)) return given === "-" ? given : files.absolute(given);
    return walk(files.absolute(given), wants).map(({ path, error }) => {
      if (error !== undefined) throw fileError("read", files.nameOf(path), error);
      return path;
    });
  });
  return [...new Set(found)];
}

/**
 * Gives the definitions for a scenario. Unless the flags or the settings name them, they are those in the folders that are tested. If
 * those lack the scenario's definition or a child, the current folder is searched too.
 */
export function definitionFinder(
  session: Session,
  paths: readonly string[],
  flags: DefinitionFlags,
): (name: string) => Promise<Workspace> {
  const loading = (file: readonly string[] | undefined): (() => Promise<Workspace>) =>
    once(async () => (await loadDefinitions(session, { ...flags, file })).workspace);
  const folders = paths.map((path) => (isFolder(session, path) ? path : dirname(path)));
  if (flags.file || session.settings.include.length > 0 || folders.includes(".")) return loading(flags.file);
  const [near, far] = [loading(folders), loading([".", ...folders])];
  return async (name) => {
    const workspace = await near().catch((error) =>
      error instanceof CommandError ? undefined : Promise.reject(error),
    );
    const isWhole = workspace?.diagnostics.every(({ code }) => code !== "unknown_process");
    return isWhole && workspace?.definitions.some((definition) => definition.name === name) ? workspace : far();
  };
}

function isFolder({ files }: Session, path: string): boolean {
  return existsSync(files.absolute(path)) && statSync(files.absolute(path)).isDirectory();
}

// Apart from `settings.ts`, so that looking for a file that is not there loads no YAML parser.

import type { Limits } from "../source/limits.ts";
import type { FileSource } from "./file-source.ts";

/** What a settings file holds. Its paths and patterns count from its own folder. */
export interface Settings {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly tools: readonly string[];
  readonly strict: boolean;
  readonly limits: Partial<Limits>;
  readonly allow: readonly string[];
}

export const NO_SETTINGS: Settings = { include: [], exclude: [], tools: [], strict: false, limits: {}, allow: [] };

const NAMES = ["slotwise.config.yaml", "slotwise.config.yml"];

/** The name of the nearest settings file in a folder or above it. */
export function findSettings(source: FileSource, folder: string): string | undefined {
  for (let at: string | undefined = folder; at !== undefined; at = source.parentOf(at)) {
    const within = at;
    const found = NAMES.map((name) => source.resolve(within, name)).find((name) => source.exists(name));
    if (found !== undefined) return found;
  }
  return undefined;
}

export type FileContent = string | Uint8Array;

/** Where the files that a process names are looked for. A name is what messages call a file or a folder. */
export interface FileSource {
  /** The name of what a path leads to from a folder. */
  resolve(folder: string, path: string): string;
  /** The folder that holds a file or a folder. There is none above the top. */
  parentOf(name: string): string | undefined;
  exists(name: string): boolean;
  /** Nothing if there is no such file, or it cannot be read. */
  read(name: string): FileContent | undefined;
}

/** Only the given files, whose names are paths that are resolved as text. */
export function givenFiles(files: ReadonlyMap<string, FileContent>): FileSource {
  const names = new Map(Array.from(files.keys(), (name) => [normalize(name), name]));
  const highest = [...names.keys()].reduce((most, name) => Math.max(most, levelsUp(name)), 0);
  return {
    resolve(folder, path) {
      const name = normalize(path.startsWith("/") || folder === "" ? path : `${folder}/${path}`);
      return names.get(name) ?? name;
    },
    parentOf(name) {
      const parent = normalize(`${normalize(name) || "."}/..`);
      return parent === name || levelsUp(parent) > highest ? undefined : parent;
    },
    exists: (name) => files.has(name),
    read: (name) => files.get(name),
  };
}

/** Without `.` and doubled slashes, and with `..` only at the start of a relative path. `\` counts as `/`. */
function normalize(path: string): string {
  const isAbsolute = path.startsWith("/");
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === ".." && (isAbsolute || (steps.at(-1) ?? "..") !== "..")) steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return (isAbsolute ? "/" : "") + steps.join("/");
}

function levelsUp(path: string): number {
  return path.split("/").lastIndexOf("..") + 1;
}

import type { Folder } from "./folder.ts";
import { isSameTarget, type Mention, mentionsIn, type Target } from "./mentions.ts";
import type { ParsedFile } from "./parsed-file.ts";

/** The name under a cursor or, failing that, the one that ends at it. A key that names nothing else stands for itself. */
export function mentionAt(folder: Folder, file: ParsedFile, at: number): Mention | undefined {
  const near = mentionsIn(folder, file, at);
  const span = file.keyAt(at)?.keySpan;
  return (
    near.find((mention) => at < mention.span.end) ??
    near.at(0) ??
    (span && { span, targets: [{ file: file.name, span }] })
  );
}

/** By file, each once and in order. They are in the file that declares it, or in one that calls that. */
export function mentionsOf(folder: Folder, target: Target, asker: ParsedFile): Map<ParsedFile, Mention[]> {
  const home = folder.file(target.file) ?? asker;
  const files = new Set([home, asker, ...folder.callersOf(home)]);
  return new Map(
    Array.from(files, (file) => {
      const found = mentionsIn(folder, file).filter(({ targets }) => targets.some((one) => isSameTarget(one, target)));
      const declaration = file === home ? [{ span: target.span, targets: [target] }] : [];
      const byStart = new Map([...declaration, ...found].map((mention) => [mention.span.start, mention]));
      return [file, [...byStart.values()].sort((one, other) => one.span.start - other.span.start)];
    }),
  );
}

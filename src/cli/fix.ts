import { chmodSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { Diagnostic, DiagnosticFix } from "../source/diagnostic.ts";
import { count, fileError } from "./messages.ts";
import type { Session } from "./session.ts";

/** One report holds only so many faults, and mending one can show another. */
const MAX_ROUNDS = 50;

/** Applies each fix that is certain, and gives the report on the files as they then are. */
export async function checkAndFix<Report extends { readonly diagnostics: readonly Diagnostic[] }>(
  { files, io }: Session,
  check: () => Promise<Report>,
): Promise<Report> {
  const changed = new Set<string>();
  let applied = 0;
  let report = await check();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const byFile = new Map<string, DiagnosticFix[]>();
    for (const { file, fix } of report.diagnostics) {
      if (file !== undefined && fix?.isCertain) byFile.set(file, [...(byFile.get(file) ?? []), fix]);
    }
    if (byFile.size === 0) break;
    for (const [name, fixes] of byFile) {
      try {
        applied += rewrite(realpathSync(files.absolute(name)), fixes);
      } catch (error) {
        throw fileError("write", name, error);
      }
      changed.add(name);
    }
    report = await check();
  }
  if (applied > 0) await io.stderr.write(`${count(applied, "fault")} fixed in ${count(changed.size, "file")}\n`);
  return report;
}

/** Keeps line ends and a byte-order mark. Of fixes that overlap it makes the last, and it gives the number made. */
function rewrite(path: string, fixes: readonly DiagnosticFix[]): number {
  let text = readFileSync(path, "utf8");
  const starts = [
    text.startsWith("\ufeff") ? 1 : 0,
    ...Array.from(text.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length),
  ];
  const edits = fixes.map((fix) => ({
    start: starts[fix.line - 1] + fix.column - 1,
    end: starts[fix.endLine - 1] + fix.endColumn - 1,
    replacement: fix.text,
  }));
  let [limit, made] = [text.length, 0];
  for (const { start, end, replacement } of edits.sort((left, right) => right.start - left.start)) {
    if (end > limit) continue;
    text = text.slice(0, start) + replacement + text.slice(end);
    [limit, made] = [start, made + 1];
  }
  replaceFile(path, text);
  return made;
}

/** A write that fails half way, as on a full disk, leaves the file as it was. */
function replaceFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: "wx" });
    chmodSync(draft, statSync(path).mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

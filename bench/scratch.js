import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Lends `use` an empty folder, and removes it afterwards. @template T @param {(folder: string) => T} use */
export function inScratchFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), "slotwise-bench-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

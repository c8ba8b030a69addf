/** The roots that read as empty until a Loop has history. */
export const HISTORY_ROOTS: readonly string[] = ["previous", "best"];

export function isHistoryRoot(key: string): boolean {
  return HISTORY_ROOTS.includes(key);
}

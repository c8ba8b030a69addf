/** @typedef {{ title: string, head: string[], rows: string[][] }} Table */
/** @typedef {{ name: string, found: string, wanted: string, isMet: boolean }} Target */
/** @typedef {{ data: unknown, tables: Table[], targets: Target[] }} Findings What a section gives. */

/** Three significant digits, or a whole number. @param {number} number */
export function figure(number) {
  return number >= 100 ? Math.round(number).toLocaleString("en-US") : number.toPrecision(3);
}

/** @param {string} name @param {number} found @param {number} bound @returns {Target} */
export function atLeast(name, found, bound, unit = "×") {
  return { name, found: `${figure(found)}${unit}`, wanted: `≥ ${bound}${unit}`, isMet: found >= bound };
}

/** @param {string} name @param {number} found @param {number} bound @returns {Target} */
export function atMost(name, found, bound, unit = "×") {
  return { name, found: `${figure(found)}${unit}`, wanted: `≤ ${bound}${unit}`, isMet: found <= bound };
}

/** @param {readonly Target[]} targets @returns {Table} */
export function targetTable(targets) {
  return {
    title: `Targets: ${targets.filter(({ isMet }) => isMet).length} of ${targets.length} met`,
    head: ["Target", "Measured", "Wanted", "Verdict"],
    rows: targets.map(({ name, found, wanted, isMet }) => [name, found, wanted, isMet ? "met" : "MISSED"]),
  };
}

/** Aligned Markdown, which reads in a terminal and can be pasted into the docs. @param {Table} table */
export function formatTable({ title, head, rows }) {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => row[column].length)));
  const line = (cells) =>
    `| ${cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join(" | ")} |`;
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  return [`### ${title}`, "", line(head), line(rule), ...rows.map(line), ""].join("\n");
}

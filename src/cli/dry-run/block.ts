export type ReportRow = readonly [label: string, text: string];

const LEAST_WIDTH = 8;
const MOST_WIDTH = 32;

/** A heading, and its rows indented below it. */
export function block(heading: string, rows: readonly ReportRow[]): string {
  const widest = rows.reduce((width, [label, text]) => Math.max(width, text ? label.length : 0), LEAST_WIDTH);
  const lines = rows.map(([label, text]) => `  ${label.padEnd(Math.min(widest, MOST_WIDTH))} ${text}`.trimEnd());
  return `${[heading, ...lines].join("\n")}\n`;
}

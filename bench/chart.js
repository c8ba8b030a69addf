import { fastestPeer } from "./race.js";
import { figure } from "./report.js";

const WIDTH = 820;
const MARGIN = 24;
const BAR_LEFT = 290;
const BAR_WIDTH = 370;
const ROW = 20;
const GAP = 22;
const HEADER = 78;
const INK = "#1f2328";
const FAINT = "#59636e";
const COLOURS = { "slotwise wasm": "#0b5cad", "slotwise ts": "#6aa6dd" };
const OTHER_COLOUR = "#aab2bb";

/** @param {number} x @param {number} y @param {string} content */
function text(x, y, content, attributes = "") {
  return `<text x="${x}" y="${y}" ${attributes}>${content.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;
}

/** @param {import("./race.js").Race} race */
function shown({ entries }) {
  return entries
    .filter(({ name }) => !name.endsWith("schema"))
    .toSorted((left, right) => left.nanoseconds - right.nanoseconds);
}

/** @param {import("./race.js").Entry} entry @param {number} lead @param {number} y @param {number} scale Pixels for a lead of 1. */
function bar({ name, role, isExact }, lead, y, scale) {
  const width = Math.max(1, Math.round(scale * lead));
  const paint =
    role === "yardstick" ? `fill="none" stroke="${OTHER_COLOUR}"` : `fill="${COLOURS[name] ?? OTHER_COLOUR}"`;
  const ink = role === "slotwise" ? `fill="${INK}" font-weight="600"` : `fill="${FAINT}"`;
  return [
    text(BAR_LEFT - 8, y + 12, name, `text-anchor="end" ${ink}`),
    `<rect x="${BAR_LEFT}" y="${y}" width="${width}" height="${ROW - 5}" ${paint}/>`,
    text(BAR_LEFT + width + 6, y + 12, `${figure(lead)}×${isExact ? "" : " (inexact)"}`, ink),
  ].join("\n");
}

/** One group of bars for each workload, all on one scale. @param {import("./race.js").Race[]} races @param {string} machine */
export function drawChart(races, machine) {
  const leadIn = (race, entry) => fastestPeer(race).nanoseconds / entry.nanoseconds;
  const scale = BAR_WIDTH / Math.max(...races.map((race) => leadIn(race, shown(race)[0])));
  let top = HEADER;
  const groups = races.map((race) => {
    const y = top;
    const entries = shown(race);
    top += entries.length * ROW + GAP;
    return [
      `<path d="M${MARGIN} ${y - GAP / 2 - 2}H${WIDTH - MARGIN}" stroke="#d8dee4"/>`,
      text(MARGIN, y + 12, race.workload, `fill="${INK}" font-size="15" font-weight="600"`),
      ...entries.map((entry, row) => bar(entry, leadIn(race, entry), y + row * ROW, scale)),
    ].join("\n");
  });
  const title = "Speed against the fastest other engine, NDJSON in and out";
  const height = top + 16;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img" font-family="system-ui, sans-serif" font-size="13">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
${text(MARGIN, 32, title, `fill="${INK}" font-size="18" font-weight="600"`)}
${text(MARGIN, 52, "Records of about 1 KB, one thread, medians. Longer is faster. Inexact results have rounded numbers.", `fill="${FAINT}"`)}
${groups.join("\n")}
${text(MARGIN, top, machine, `fill="${FAINT}" font-size="11"`)}
</svg>
`;
}

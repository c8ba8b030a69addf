// Records of 1 KB that all fail, with an `onError` that does nothing, against the same records when they do not.

import { compile } from "slotwise";
import { atMost, figure } from "../report.js";
import { timeInTurns } from "../timing.js";

const RECORDS = 500;
const schema = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };

/** Each is a source, its options, and the end of a record that it fails on. A good record ends in `"total":12}`. */
const FAILURES = {
  "a missing key, CEL": ["total > 10", { syntax: "cel" }, '"other":12}'],
  "a missing key, template": ["Total: {{ .total }}", { syntax: "template" }, '"other":12}'],
  "a value of the wrong kind": ["$: total * 2", {}, '"total":"12"}'],
  "a broken schema": ["$: total * 2", { schema }, '"total":"12"}'],
  "broken JSON": ["$: total * 2", {}, '"total":12,}'],
  "an error that || absorbs": ["total > 10 || id >= 0", { syntax: "cel" }, '"other":12}', 0],
};

/** @param {string} end */
function linesEndingIn(end) {
  const lines = Array.from({ length: RECORDS }, (_, id) => {
    const items = Array.from({ length: 11 }, (_, at) => ({
      sku: `SKU-${id}-${at}`,
      name: "Green tea, 100 g",
      quantity: at,
      price: 4.5 + at,
      gift: false,
    }));
    return `${JSON.stringify({ id, status: "paid", items }).slice(0, -1)},${end}\n`;
  });
  return new TextEncoder().encode(lines.join(""));
}

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure({ time }) {
  const good = linesEndingIn('"total":12}');
  const findings = { data: {}, tables: [], targets: [] };
  const rows = [];
  for (const [name, [source, options, end, failures = RECORDS]] of Object.entries(FAILURES)) {
    const bad = linesEndingIn(end);
    const ratios = [];
    for (const engine of ["wasm", "ts"]) {
      const program = compile(source, { ...options, engine });
      let failed = 0;
      for (const input of [good, bad]) program.evaluateLines(input, { onError: () => failed++ });
      if (failed !== failures) throw new Error(`${name}: ${failed} records failed, not ${failures}`);
      const onError = () => {};
      const tasks = [good, bad].map((input) => ({ run: () => program.evaluateLines(input, { onError }) }));
      const [passing, failing] = await timeInTurns(tasks, time);
      ratios.push(failing / passing);
    }
    findings.data[name] = { wasm: ratios[0], ts: ratios[1] };
    findings.targets.push(atMost(`Failing records: ${name}`, ratios[0], 3));
    rows.push([name, ...ratios.map(figure)]);
  }
  const head = ["Every record has", "Default engine", "TypeScript engine"];
  findings.tables.push({ title: "Real work: time of failing records against good ones", head, rows });
  return findings;
}

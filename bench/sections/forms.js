// The same workloads on records of other forms, which shows whether the speed belongs to one of them alone.

import { RIVALS } from "../contenders.js";
import { leadOf, race, timeOf } from "../race.js";
import { FORMS } from "../records.js";
import { figure } from "../report.js";
import { geometricMean } from "../timing.js";

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  const contenders = RIVALS.filter(({ name }) => !name.endsWith("schema"));
  const data = {};
  const rows = [];
  for (const name of options.form) {
    const form = FORMS[name];
    const [asked] = options.mode;
    const mode = asked === "lines" && form.spansLines ? "bytes" : asked;
    const races = [];
    for (const workload of options.workload) races.push(await race(workload, mode, form, contenders, options.time));
    data[name] = races;
    for (const engine of ["wasm", "ts"])
      rows.push(row(`${form.title} (${mode}, ${engine})`, races, `slotwise ${engine}`));
  }
  const head = ["Records", "Bytes", ...options.workload, "Geometric mean", "MB/s"];
  return {
    data,
    tables: [{ title: "Other records: times faster than the fastest peer engine", head, rows }],
    targets: [],
  };
}

/** @param {string} title @param {import("../race.js").Race[]} races @param {string} name */
function row(title, races, name) {
  const leads = races.map((finished) => leadOf(finished, name));
  const bytes = geometricMean(races.map(({ recordBytes }) => recordBytes));
  const speed = geometricMean(races.map((finished) => (1000 * finished.recordBytes) / timeOf(finished, name)));
  return [title, ...[bytes, ...leads, geometricMean(leads), speed].map(figure)];
}

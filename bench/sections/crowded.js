// `evaluate` in a process whose other programs have used up the code that busy programs are given.

import { compile } from "slotwise";
import { RIVALS } from "../contenders.js";
import { leadOf, race } from "../race.js";
import { FORMS } from "../records.js";
import { figure } from "../report.js";
import { geometricMean } from "../timing.js";

const TS = "slotwise ts";
/** Both are more than enough: see src/engines/ts/inline-caches.ts. */
const [OTHER_PROGRAMS, CALLS] = [600, 2000];

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  for (let count = 0; count < OTHER_PROGRAMS; count++) {
    const program = compile({ copy: "$: value" });
    for (let call = 0; call < CALLS; call++) program.evaluate({ value: call });
  }
  const contenders = RIVALS.filter(({ name, role }) => name === TS || role === "peer");
  const races = [];
  for (const workload of options.workload) {
    races.push(await race(workload, "values", FORMS.plain, contenders, options.time));
  }
  const leads = races.map((finished) => leadOf(finished, TS));
  const table = {
    title: `evaluate after ${OTHER_PROGRAMS} other busy programs: times faster than the fastest peer engine`,
    head: [...options.workload, "Geometric mean"],
    rows: [[...leads, geometricMean(leads)].map(figure)],
  };
  return { data: races, tables: [table], targets: [] };
}

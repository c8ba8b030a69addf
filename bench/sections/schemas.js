// What a large real schema costs: a filter over GitHub's pull request events, with their schema and without it.

import examples from "@octokit/webhooks-examples" with { type: "json" };
import schemas from "@octokit/webhooks-schemas" with { type: "json" };
import { environment } from "slotwise";
import { MODES } from "../modes.js";
import { atLeast, atMost, figure } from "../report.js";
import { timeInTurns } from "../timing.js";

const { definitions } = schemas;
const SCHEMA = { ...definitions.pull_request_event, definitions };
const RECORDS = examples.find(({ name }) => name === "pull_request").examples.map((body) => JSON.stringify(body));
const KEPT_PROGRAMS = 2000;

/** Each takes a number, so that no two programs have the same source. */
const FILTERS = {
  "fields that all actions share": (n) =>
    `event.action == 'opened' && !event.pull_request.draft && event.repository.full_name != 'acme/${n}'`,
  "a field that only some actions have": (n) => `has(event.label) && event.label.name != 'stale-${n}'`,
};

const RUN = {
  lines: (program) => (bytes) => program.evaluateLines(bytes, { filter: true }),
  bytes: (program) => (bytes) => program.evaluateJson(bytes),
  string: (program) => (json) => program.evaluateJson(json),
  values: (program) => (value) => program.evaluate(value),
};

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure(options) {
  const environments = [undefined, SCHEMA].map((schema) => environment({ schema, syntax: "cel", root: "event" }));
  const findings = { data: {}, tables: [], targets: [] };
  const [speeds, costs] = [[], []];
  for (const [name, source] of Object.entries(FILTERS)) {
    const programs = environments.map((one) => one.compile(source(0)));
    requireAgreement(programs);
    const shares = {};
    for (const mode of options.mode) {
      const inputs = MODES[mode].inputs(RECORDS);
      const tasks = programs.map(RUN[mode]).map((run) => ({ run: () => inputs.map(run) }));
      const [without, guarded] = (await timeInTurns(tasks, options.time)).map((time) => (time * 1e6) / RECORDS.length);
      shares[mode] = (100 * without) / guarded;
      speeds.push([name, MODES[mode].title, figure(without), figure(guarded), `${figure(shares[mode])}%`]);
    }
    let count = 0;
    const firstResult = (one) => {
      const program = one.compile(source(count++));
      program.evaluateJson(RECORDS[0]);
      return program;
    };
    const [plain, checked] = await timeInTurns(
      environments.map((one) => ({ run: () => firstResult(one) })),
      options.time,
    );
    const sizes = environments.map((one) => kilobytesOfEach(() => firstResult(one)));
    costs.push([name, ...[plain * 1e3, checked * 1e3, checked / plain, ...sizes].map(figure)]);
    findings.data[name] = { shares, compiling: checked / plain, kilobytes: sizes[1] };
    if (shares.lines) findings.targets.push(atLeast(`a filter with its schema, on ${name}`, shares.lines, 70, "%"));
    findings.targets.push(atMost("compiling that filter in an environment", checked / plain, 3));
    findings.targets.push(atMost("the memory of that filter", sizes[1], 30, " KB"));
  }
  findings.tables.push(
    {
      title: "A filter over pull request events: ns a record",
      head: ["Reads", "Method", "No schema", "GitHub's schema", "Share of speed"],
      rows: speeds,
    },
    {
      title: "Compiling it in an environment, up to its first result",
      head: ["Reads", "µs, no schema", "µs, schema", "Times", "KB kept, no schema", "KB kept, schema"],
      rows: costs,
    },
  );
  return findings;
}

function requireAgreement([without, guarded]) {
  if (guarded.engine !== "wasm") throw new Error("the filter does not run on the core");
  for (const record of RECORDS) {
    if (without.evaluateJson(record) !== guarded.evaluateJson(record)) throw new Error("the schema changes a verdict");
  }
}

/** @param {() => unknown} make */
function kilobytesOfEach(make) {
  const used = () => {
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const kept = Array.from({ length: KEPT_PROGRAMS }, make);
  return (used() - before) / kept.length / 1024;
}

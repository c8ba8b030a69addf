import { writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { Command, Option } from "commander";
import { drawChart } from "./chart.js";
import { inChild } from "./child.js";
import { formatTable, targetTable } from "./report.js";

const SECTIONS = [
  "throughput",
  "crowded",
  "forms",
  "jobs",
  "failures",
  "schemas",
  "rules",
  "startup",
  "growth",
  "editor",
  "command",
  "size",
];
const WORKLOADS = ["body", "filter", "prompt", "invoice", "label"];
const MODES = ["lines", "bytes", "string", "values"];
const FORMS = ["pretty", "spaced", "shuffled", "nonAscii", "small", "large"];

/**
 * @typedef {object} Options
 * @property {string[]} section
 * @property {string[]} workload
 * @property {string[]} mode
 * @property {string[]} form
 * @property {string} [grow]
 * @property {number} time
 * @property {boolean} [rivals]
 * @property {string} [chart]
 */

const some = (flags, what, choices) => new Option(flags, what).choices(choices).default(choices, "all");

const command = new Command("npm run bench --")
  .description("Measures the built package beside its peers. With no option it takes about nine minutes.")
  .addOption(some("-s, --section <names...>", "sections to run", SECTIONS))
  .addOption(some("-w, --workload <names...>", "workloads to run", WORKLOADS))
  .addOption(some("-m, --mode <names...>", "modes to run", MODES))
  .addOption(some("-f, --form <names...>", "records for the forms section", FORMS))
  .option("-g, --grow <text>", "only the growth cases whose name holds this text")
  .option("-t, --time <milliseconds>", "time for each figure", Number, 300)
  .option("-r, --rivals", "leave out the slow peers, which set no ratio")
  .option("--chart <file>", "where to draw the chart; a full run draws docs/benchmark.svg")
  .addHelpText("after", "\nExample:\n  npm run bench -- -s throughput -w body -m lines -r")
  .parse();

/** @type {Options} */
const options = command.opts();
const machine = `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`;
console.log(`${machine}\n`);
if (loadavg()[0] > cpus().length) {
  console.error("The machine is busy. That inflates the ratios, since a slower call is interrupted more often.\n");
}

/**
 * A section that fails has printed why, and does not cost the others their figures.
 * @param {string} name @returns {import("./report.js").Findings}
 */
function runSection(name) {
  try {
    return inChild(new URL(`sections/${name}.js`, import.meta.url), "measure", options);
  } catch {
    process.exitCode = 1;
    return {
      data: null,
      tables: [],
      targets: [{ name: `the ${name} section`, found: "fails", wanted: "runs", isMet: false }],
    };
  }
}

const sections = {};
const targets = [];
for (const name of options.section) {
  const findings = runSection(name);
  for (const table of findings.tables) console.log(formatTable(table));
  sections[name] = findings.data;
  targets.push(...findings.targets);
}
if (targets.length > 0) console.log(formatTable(targetTable(targets)));

const results = { date: new Date().toISOString(), machine, options, sections, targets };
writeFileSync(new URL("results.json", import.meta.url), `${JSON.stringify(results, null, 2)}\n`);

// A narrowed or hurried run must not replace the published chart.
const isFull = ["workload", "mode", "time", "rivals"].every((name) => command.getOptionValueSource(name) !== "cli");
const chart = options.chart ?? (isFull ? new URL("../docs/benchmark.svg", import.meta.url) : undefined);
const races = sections.throughput?.filter(({ mode }) => mode === "lines") ?? [];
if (chart && races.length > 0) writeFileSync(chart, drawChart(races, machine));

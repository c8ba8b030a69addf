// The command beside jq and DuckDB, where they are installed. Each filters and reshapes one NDJSON file into another.

import { spawnSync } from "node:child_process";
import { appendFileSync, closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { figure } from "./report.js";
import { inScratchFolder } from "./scratch.js";
import { median } from "./timing.js";

const BYTES = 200e6;
const RUNS = 3;
const [INPUT, OUTPUT, PRINTED] = ["records.ndjson", "copied.ndjson", "printed.ndjson"];

// The job reads no 19-digit id and does no arithmetic, so that all three give the same bytes.
const WHERE = 'event.payload.to_status == "completed" && event.payload.score >= 0.9';
const SHAPE =
  "$: {task: event.task_id, email: input.customer.email, city: input.customer.address.city, qty: input.qty}";
const JQ = `select(.event.payload.to_status == "completed" and .event.payload.score >= 0.9)
  | {task: .event.task_id, email: .input.customer.email, city: .input.customer.address.city, qty: .input.qty}`;
const SQL = `COPY (
  SELECT event.task_id AS task, input.customer.email AS email, input.customer.address.city AS city, input.qty AS qty
  FROM read_ndjson('${INPUT}') WHERE event.payload.to_status = 'completed' AND event.payload.score >= 0.9
) TO '${OUTPUT}' (FORMAT json)`;

function byHand({ event, input }) {
  if (event.payload.to_status !== "completed" || event.payload.score < 0.9) return "";
  const { email, address } = input.customer;
  return `${JSON.stringify({ task: event.task_id, email, city: address.city, qty: input.qty })}\n`;
}

/** @typedef {{ name: string, threads: number, program: string, args: string[], result: string }} Entrant */

/** @param {string} main @returns {Entrant[]} */
function entrantsOf(main) {
  const slotwise = (threads) => {
    const args = [main, "eval", "--lines", "--jobs", String(threads), "--where", WHERE, SHAPE, INPUT];
    return { name: "slotwise", threads, program: process.execPath, args, result: PRINTED };
  };
  const duckdb = (threads) => {
    const args = ["-c", `SET threads = ${threads}; ${SQL}`];
    return { name: "DuckDB", threads, program: "duckdb", args, result: OUTPUT };
  };
  const jq = { name: "jq", threads: 1, program: "jq", args: ["-c", JQ, INPUT], result: PRINTED };
  return [slotwise(1), duckdb(1), jq, slotwise(2), duckdb(2)];
}

/**
 * @param {string} main The command's script. @param {Buffer} block Records, which are repeated to fill the file.
 * @returns {{ data: unknown, table: import("./report.js").Table }}
 */
export function raceCommands(main, block) {
  const all = entrantsOf(main).map((entrant) => ({ ...entrant, version: versionOf(entrant) }));
  const entrants = all.filter(({ version }) => version !== undefined);
  const blocks = Math.ceil(BYTES / block.length);
  const records = block.toString().trimEnd().split("\n");
  const expected = records.map((line) => byHand(JSON.parse(line))).join("");

  const rounds = inScratchFolder((folder) => {
    writeFileSync(join(folder, INPUT), block);
    for (const entrant of entrants) runChecked(entrant, folder, expected);
    for (let written = 1; written < blocks; written++) appendFileSync(join(folder, INPUT), block);
    const whole = expected.repeat(blocks);
    return Array.from({ length: RUNS }, () => entrants.map((entrant) => runChecked(entrant, folder, whole)));
  });

  const megabytes = (blocks * block.length) / 1e6;
  const data = entrants.map(({ name, version, threads }, at) => ({
    name,
    version,
    threads,
    milliseconds: median(rounds.map((times) => times[at])),
  }));
  const rows = data.map(({ name, version, threads, milliseconds }) => {
    const ours = data.find((other) => other.name === "slotwise" && other.threads === threads);
    const figures = [milliseconds, (1000 * megabytes) / milliseconds, milliseconds / ours.milliseconds];
    return [`${name} ${version}`, String(threads), ...figures.map(figure)];
  });
  const absent = new Set(all.filter((entrant) => !entrants.includes(entrant)).map(({ name }) => name));
  const note = absent.size > 0 ? ` (not installed: ${[...absent].join(", ")})` : "";
  const title = `Filtering and reshaping ${figure(megabytes)} MB of NDJSON, start-up included${note}`;
  return { data, table: { title, head: ["Command", "Threads", "ms", "MB/s", "Time against slotwise"], rows } };
}

/** Nothing if the program is not installed. @param {Entrant} entrant */
function versionOf({ name, program, args }) {
  const script = name === "slotwise" ? [args[0]] : [];
  const { stdout, error } = spawnSync(program, [...script, "--version"], { encoding: "utf8" });
  return error ? undefined : (stdout.match(/\d[\d.]+/)?.[0] ?? "");
}

/** The milliseconds of one run. A wrong output ends the benchmark. @param {Entrant} entrant */
function runChecked({ name, program, args, result }, folder, expected) {
  rmSync(join(folder, result), { force: true });
  const printed = openSync(join(folder, PRINTED), "w");
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd: folder, stdio: ["ignore", printed, "pipe"] });
  const milliseconds = performance.now() - started;
  closeSync(printed);
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  if (readFileSync(join(folder, result), "utf8") !== expected) throw new Error(`${name} gave another output`);
  return milliseconds;
}

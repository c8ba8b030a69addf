// One workload in one mode on one form of record: every contender is checked, and then they are timed in turns.

import { compile } from "slotwise";
import { BY_HAND } from "./contenders.js";
import { MODES } from "./modes.js";
import { makeRecords } from "./records.js";
import { timeInTurns } from "./timing.js";
import { verdictOf } from "./verdict.js";
import { WORKLOADS } from "./workloads.js";

const BATCH = 100;
const BATCHES = 10;
const CHECKED_BATCHES = 2;

/** @typedef {{ name: string, role: string, isExact: boolean, nanoseconds: number }} Entry Time is for one record. */
/** @typedef {{ workload: string, mode: string, recordBytes: number, entries: Entry[] }} Race */

/**
 * @param {string} workload @param {string} mode @param {import("./records.js").Form} form
 * @param {readonly import("./contenders.js").Contender[]} contenders @param {number} milliseconds
 * @returns {Promise<Race>}
 */
export async function race(workload, mode, form, contenders, milliseconds) {
  const definition = WORKLOADS[workload];
  const size = form.batch ?? BATCH;
  const { references } = compile(definition.source, { syntax: definition.syntax });
  const records = makeRecords(size * BATCHES, form, references);
  const batches = Array.from({ length: BATCHES }, (_, at) =>
    MODES[mode].inputs(records.slice(at * size, (at + 1) * size)),
  );

  // JS values hold only what JSON.parse left of each number, so that is what their results are held to.
  const given = records
    .slice(0, size * CHECKED_BATCHES)
    .map((json) => (mode === "values" ? JSON.stringify(JSON.parse(json)) : json));
  const expected = given.map(BY_HAND.prepare(definition).string);

  const entrants = [];
  for (const contender of contenders) {
    const call = contender.prepare(definition)?.[mode];
    if (!call) continue;
    const inputs = batches.slice(0, CHECKED_BATCHES).flat();
    const isExact = contender.role === "yardstick" || (await checkOutputs(contender, call, mode, inputs, expected));
    entrants.push({ ...contender, isExact, run: rotating(call, batches, contender.isAsync) });
  }

  const times = await timeInTurns(entrants, milliseconds);
  return {
    workload,
    mode,
    recordBytes: Buffer.byteLength(records.join("")) / records.length,
    entries: entrants.map(({ name, role, isExact }, at) => ({
      name,
      role,
      isExact,
      nanoseconds: (times[at] * 1e6) / size,
    })),
  };
}

/** Whether every output is exact. A wrong one ends the benchmark, and so does an inexact one from slotwise. */
async function checkOutputs({ name, role }, call, mode, inputs, expected) {
  const texts = [];
  for (const input of inputs) texts.push(...MODES[mode].texts(await call(input), role));
  const verdicts = expected.map((reference, at) => verdictOf(texts[at] ?? "null", reference));
  const faulty = verdicts.findIndex((verdict) => verdict === "wrong" || (verdict === "inexact" && role === "slotwise"));
  if (faulty >= 0) throw new Error(`${name} (${mode}) gave\n${texts[faulty]}\ninstead of\n${expected[faulty]}`);
  return !verdicts.includes("inexact");
}

/** Each run takes the next batch, so no contender meets the same record twice in a row. */
function rotating(call, batches, isAsync) {
  let turn = 0;
  const kept = { result: undefined };
  if (isAsync) {
    return async () => {
      for (const input of batches[turn++ % batches.length]) kept.result = await call(input);
    };
  }
  return () => {
    for (const input of batches[turn++ % batches.length]) kept.result = call(input);
  };
}

/** @param {Race} finished @param {string} name */
export function timeOf({ entries }, name) {
  return entries.find((entry) => entry.name === name).nanoseconds;
}

/** @param {Race} finished */
export function fastestPeer({ entries }) {
  return entries
    .filter(({ role }) => role === "peer")
    .reduce((best, entry) => (entry.nanoseconds < best.nanoseconds ? entry : best));
}

/** How many times faster than the fastest peer engine a contender is. @param {Race} finished @param {string} name */
export function leadOf(finished, name) {
  return fastestPeer(finished).nanoseconds / timeOf(finished, name);
}

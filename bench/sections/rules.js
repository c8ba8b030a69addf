// Rule sets against peers that parse each event once and loop over compiled rules.

import { Environment } from "@marcbachmann/cel-js";
import { LogicEngine } from "json-logic-engine";
import { environment } from "slotwise";
import { atLeast, atMost, figure } from "../report.js";
import { EVENTS, equalityRules, MIXES } from "../rule-mixes.js";
import { median, timeInTurns } from "../timing.js";

/** The peers take milliseconds for each event, so all are timed on an even sample of this many. */
const SAMPLE = 33;
const BUILDS = 5;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

const encoded = (events) => events.map((event) => encoder.encode(JSON.stringify(event)));
const sampleOf = (events) => events.filter((_, at) => at % Math.ceil(events.length / SAMPLE) === 0);

/** Each of these takes rules, and gives a function from an event's bytes to the ids of the rules that match. */
const slotwise = (engine) => (rules) => {
  const set = environment({ engine }).rules(rules.map(({ cel }, id) => [String(id), cel]));
  return Object.assign((bytes) => set.matchJson(bytes).matches, { set });
};

function looping(tests) {
  return (bytes) => {
    const event = JSON.parse(decoder.decode(bytes));
    const matches = [];
    for (let id = 0; id < tests.length; id++) if (tests[id](event) === true) matches.push({ id });
    return matches;
  };
}

const CONTENDERS = {
  "Default engine": slotwise("wasm"),
  "TypeScript engine": slotwise("ts"),
  "@marcbachmann/cel-js": (rules) => {
    const cel = new Environment().registerVariable("name", "string").registerVariable("payload", "map");
    return looping(rules.map((rule) => cel.parse(rule.cel.replace(/ \+ (\d+)$/, " + $1.0"))));
  },
  "json-logic-engine": (rules) => {
    const engine = new LogicEngine();
    const patterns = new Map();
    engine.addMethod("matches", ([text, source]) =>
      (patterns.get(source) ?? patterns.set(source, new RegExp(source)).get(source)).test(text),
    );
    return looping(rules.map(({ logic }) => engine.build(logic)));
  },
};

/** @param {import("../run.js").Options} options @returns {Promise<import("../report.js").Findings>} */
export async function measure({ time }) {
  const findings = { data: {}, tables: [], targets: [] };
  const rows = [];
  for (const [name, { title, rules, events, least }] of Object.entries(MIXES)) {
    const inputs = encoded(sampleOf(events));
    const matchers = Object.values(CONTENDERS).map((prepare) => prepare(rules()));
    requireSameMatches(title, matchers, inputs);
    const micros = await microsForEach(matchers, inputs, time);
    const lead = Math.min(...micros.slice(2)) / micros[0];
    findings.data[name] = Object.fromEntries(Object.keys(CONTENDERS).map((contender, at) => [contender, micros[at]]));
    findings.targets.push(atLeast(`matchJson, ${title}`, lead, least));
    rows.push([title, ...[...micros, lead].map(figure)]);
  }
  findings.tables.push({
    title: "Rule sets: µs an event",
    head: ["Rules", ...Object.keys(CONTENDERS), "Times the faster peer"],
    rows,
  });

  const { building, change } = measureBuilding(MIXES.router.rules());
  const scale = await measureScale(time);
  Object.assign(findings.data, { building, change, scale });
  const others = [
    atMost("100,000 equality rules, time against 1,000", scale.time, 2),
    atMost("100,000 equality rules, memory", scale.megabytes, 500, " MB"),
    atMost("Building 10,000 rules and one match, time against @marcbachmann/cel-js", building, 6),
    atMost("One set and the next match, share of that", change * 100, 1, "%"),
  ];
  findings.targets.push(...others);
  findings.tables.push({
    title: "Rule sets: size and change",
    head: ["Measure", "Default engine"],
    rows: others.map(({ name, found }) => [name, found]),
  });
  return findings;
}

function requireSameMatches(title, matchers, inputs) {
  const [ours, ...others] = matchers.map((match) =>
    inputs.map((bytes) =>
      match(bytes)
        .map(({ id }) => id)
        .join(),
    ),
  );
  if (ours.every((ids) => ids === "")) throw new Error(`${title}: nothing matches`);
  const differing = others.findIndex((theirs) => theirs.some((ids, at) => ids !== ours[at]));
  if (differing >= 0) throw new Error(`${title}: ${Object.keys(CONTENDERS)[differing + 1]} has other matches`);
}

async function microsForEach(matchers, inputs, time) {
  const times = await timeInTurns(
    matchers.map((match) => ({ run: () => inputs.map((bytes) => match(bytes)) })),
    time,
  );
  return times.map((milliseconds) => (milliseconds * 1000) / inputs.length);
}

function timed(work) {
  globalThis.gc();
  const start = performance.now();
  const made = work();
  return { made, milliseconds: performance.now() - start };
}

/** Both leave some of the work to the first match, so that is counted. */
function measureBuilding(rules) {
  const [event] = encoded(EVENTS.slice(0, 1));
  const build = (name) =>
    timed(() => {
      const match = CONTENDERS[name](rules);
      match(event);
      return match;
    });
  const rounds = Array.from({ length: BUILDS }, () => {
    const [ours, theirs] = [build("Default engine"), build("@marcbachmann/cel-js")];
    const changes = rules.slice(0, 100);
    const { milliseconds } = timed(() => {
      for (const [id, { cel }] of changes.entries())
        ours.made.set.set(String(id + 1), cel.replace("org", "new")).matchJson(event);
    });
    return [ours.milliseconds / theirs.milliseconds, milliseconds / changes.length / ours.milliseconds];
  });
  return { building: median(rounds.map(([ratio]) => ratio)), change: median(rounds.map(([, share]) => share)) };
}

function heldMegabytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

async function measureScale(time) {
  const inputs = encoded(sampleOf(EVENTS));
  const build = (count) => CONTENDERS["Default engine"](equalityRules(count).map((cel) => ({ cel })));
  const few = build(1000);
  const before = heldMegabytes();
  const many = build(100_000);
  requireSameMatches("equality rules", [few, many], inputs);
  const megabytes = heldMegabytes() - before;
  const [fewMicros, manyMicros] = await microsForEach([few, many], inputs, time);
  return { time: manyMicros / fewMicros, megabytes };
}

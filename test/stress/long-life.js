// Lives one kind of long life on one engine, and prints how many megabytes more it holds at the end than early on.

import { setImmediate as nextTurn } from "node:timers/promises";
import { compile, environment } from "slotwise";
import { joined, MIB, text } from "./hostile/makers.js";

const [life, engine] = process.argv.slice(2);
let usedCore = false;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    usedCore = true;
  }
};
const encoder = new TextEncoder();
const record = (n) => `{"id":${n},"price":${n}.25,"by":{"key ${n}":"name ${n}"},"count":${n % 100}}`;
const order = () => compile({ total: "$: price * 3", each: "$: 1 / count", by: "$: by", label: "n${id}" }, { engine });

const router = () =>
  environment({ engine }).rules({
    fails: "gone == 1",
    pays: { when: "price > 5", output: "$: price * 3" },
    ...Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`r${n}`, `count == ${n}`])),
  });

/** The heap, buffers and WASM memories. Their release takes a turn of the event loop. */
async function heldMegabytes() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await nextTurn();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / MIB;
}

/** Calls `step` so many times, and measures from a tenth of the way. */
async function growthOver(count, step) {
  let early = 0;
  for (let n = 0; n < count; n++) {
    if (n === count / 10) early = await heldMegabytes();
    const waiting = step(n);
    if (waiting instanceof Promise) await waiting;
  }
  return (await heldMegabytes()) - early;
}

/** One call with 30 MB, whose small result is kept, and then a small call. */
async function growthAfterLarge(call) {
  const program = compile("$: map(items, x => x)[0].note", { engine });
  const items = (count) => `{"items":[${joined(count, (n) => `{"id":${n},"note":${text(180)}}`)}]}`;
  call(program, items(1));
  const before = await heldMegabytes();
  const kept = call(program, items(150_000));
  const small = call(program, items(1));
  const growth = (await heldMegabytes()) - before;
  return kept.length === small.length ? growth : Number.NaN;
}

function failingAtTimes(call) {
  try {
    call();
  } catch (error) {
    if (error.code !== "division_by_zero") throw error;
  }
}

const LIVES = {
  evaluations(program = order()) {
    return growthOver(1_000_000, (n) => failingAtTimes(() => program.evaluateJson(record(n))));
  },
  values(program = order()) {
    return growthOver(1_000_000, (n) => failingAtTimes(() => program.evaluate(JSON.parse(record(n)))));
  },
  stream() {
    const { readable, writable } = order().stream({ onError() {} });
    readable.pipeTo(new WritableStream());
    const writer = writable.getWriter();
    return growthOver(1000, (n) =>
      writer.write(encoder.encode(joined(1000, (at) => `${record(n * 1000 + at)}\n`, ""))),
    );
  },
  events(set = router()) {
    return growthOver(1_000_000, (n) => set.matchJson(record(n)).errors[0].error);
  },
  changes(set = router()) {
    const rules = [
      (n) => `id == ${n}`,
      (n) => ({ when: `count == 1 && by['key ${n}'].startsWith(mine)`, constants: { mine: `name ${n}` } }),
      (n) => (n % 300 === 2 ? { when: `id + ${n} > 0`, output: { id: `$: id + ${n}` } } : "count < 0"),
    ];
    // Memory rises until a plan is made anew, so it is measured just after a change that brings that about.
    const heavy = { when: "false", constants: { text: "x".repeat(200_000) } };
    return growthOver(1_000_000, (n) => {
      if (n % 7 === 0) set.delete(`r${n % 500}`);
      else set.set(`r${n % 500}`, rules[n % 3](n));
      if (n % 100_000 === 99_999) set.set("heavy", heavy).delete("heavy");
      if (n % 100 === 99) set.matchJson(record(n));
    });
  },
  "rule sets"() {
    return growthOver(20_000, (n) =>
      environment({ engine })
        .rules({ a: `id == ${n}`, b: "count > 1" })
        .matchJson(record(n)),
    );
  },
  "large event"(set = router()) {
    return growthAfterLarge((_program, json) => set.matchJson(json).matches);
  },
  programs() {
    const sources = [
      (n) => [`$: id + ${n} + (id.key${n} ?? 0)`, {}],
      (n) => [`text ${n} {{ .id }}`, { syntax: "template" }],
      (n) => [n % 100 === 2 ? `'a'.matches('a${n}')` : `id > ${n}`, { syntax: "cel" }],
      (n) => ["$: id", { schema: { type: "object", properties: { id: { enum: [1, n + 1] } } } }],
    ];
    return growthOver(100_000, (n) => {
      const [source, options] = sources[n % sources.length](n);
      compile(source, { ...options, engine }).evaluateJson('{"id":1}');
    });
  },
  "large text": () => growthAfterLarge((program, json) => program.evaluateJson(json)),
  "large bytes": () => growthAfterLarge((program, json) => program.evaluateJson(encoder.encode(json))),
  "large line": () => growthAfterLarge((program, json) => program.evaluateLines(encoder.encode(json))),
  async "endless line"() {
    let faults = 0;
    const { readable, writable } = order().stream({ onError: () => void faults++ });
    readable.pipeTo(new WritableStream());
    const writer = writable.getWriter();
    const growth = await growthOver(2000, () => writer.write(new Uint8Array(MIB).fill(0x31)));
    return faults === 1 ? growth : Number.NaN;
  },
};

console.log(JSON.stringify({ growth: await LIVES[life](), usedCore }));

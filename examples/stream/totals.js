// Keeps the large orders of an NDJSON stream and prints a line for each, in constant memory:
//   node examples/stream/totals.js < examples/stream/orders.ndjson
import { Readable, Writable } from "node:stream";
import { compile } from "slotwise";

const isLarge = compile("$: price * qty >= 50");
const toTotal = compile({ order: "$: id", total: "$: price * qty" });

/** With a handler, a bad record is left out and the stream goes on. */
function onError(error) {
  console.error(error.message);
  process.exitCode = 1;
}

await Readable.toWeb(process.stdin)
  .pipeThrough(isLarge.stream({ filter: true, onError }))
  .pipeThrough(toTotal.stream({ onError }))
  .pipeTo(Writable.toWeb(process.stdout));

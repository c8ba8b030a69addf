// Compiles a shape once, and runs it over NDJSON records.
import { readFileSync } from "node:fs";
import { compile } from "slotwise";
import { parse } from "yaml";

const read = (name) => readFileSync(new URL(name, import.meta.url));

const invoice = compile(parse(read("invoice.yaml").toString()));
const results = invoice.evaluateLines(read("orders.ndjson"));

console.log(`examples/orders/invoice.yaml over examples/orders/orders.ndjson, on the ${invoice.engine} engine:\n`);
process.stdout.write(results);

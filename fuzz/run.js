import { randomInt } from "node:crypto";
import { inspect } from "node:util";
import { Command, InvalidArgumentError, Option } from "commander";
import { fuzz, TARGETS } from "./fuzz.js";

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Write a whole number.");
  return Number(text);
}

const { target, seed, seconds, cases } = new Command("npm run fuzz --")
  .description("Mutates valid input, and holds slotwise to JSON.parse and each engine to the other.")
  .addOption(new Option("--target <name...>", "what to fuzz").choices(TARGETS).default(TARGETS, "all"))
  .addOption(new Option("--seed <number>", "the first case").argParser(wholeNumber).default(randomInt(1e9), "random"))
  .option("--seconds <number>", "how long to run, shared among the targets", wholeNumber, 60)
  .option("--cases <number>", "stop each target after this many cases", wholeNumber)
  .addHelpText("after", "\nExample:\n  npm run fuzz -- --target json lines --seconds 600")
  .parse()
  .opts();

/** Bytes are shown as the call that makes them, ready to be pasted into a test. */
function shown(value) {
  if (!(value instanceof Uint8Array))
    return inspect(value, { depth: 6, compact: 6, maxStringLength: 20_000, breakLength: 120 });
  return `Buffer.from(${shown(Buffer.from(value).toString("latin1"))}, "latin1")`;
}

for (const name of target) {
  const result = await fuzz(name, { seed, cases, seconds: seconds / target.length });
  console.log(`${name}: ${result.cases} cases from seed ${seed}, ${result.findings.length || "no"} findings`);
  for (const finding of result.findings) {
    process.exitCode = 1;
    console.log(`\n${finding.kind}\nagain: npm run fuzz -- --target ${name} --seed ${finding.seed} --cases 1`);
    for (const [key, value] of Object.entries(finding.input)) console.log(`${key}: ${shown(value)}`);
    if (finding.details) console.log(typeof finding.details === "string" ? finding.details : shown(finding.details));
  }
}

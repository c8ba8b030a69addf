import { describe, expect, test } from "vitest";
import { inChild, TIMEOUT } from "./support.ts";

/** Ten bytes left by each evaluation, a hundred by each program, or a third of the large record would be over this. */
const MOST_MEGABYTES = 8;

async function expectFlat(life, engine) {
  const { growth, usedCore } = await inChild("long-life.js", life, engine);
  expect(usedCore).toBe(engine === "wasm");
  expect(growth).toBeLessThan(MOST_MEGABYTES);
}

describe.each(["wasm", "ts"])("on %s, memory", { timeout: TIMEOUT }, (engine) => {
  test.each([
    ["is flat over a million evaluations", "evaluations"],
    ["is flat over a stream of a million records", "stream"],
    ["is flat over 100,000 programs that are compiled and dropped", "programs"],
    ["is flat over a million events of a rule set", "events"],
    ["is flat over a million changes to a rule set", "changes"],
    ["is flat over 20,000 rule sets that are made and dropped", "rule sets"],
    ["comes back down after an event of 30 MB", "large event"],
    ["is flat over 2 GB of a line that never ends", "endless line"],
    ["comes back down after 30 MB of text", "large text"],
    ["comes back down after 30 MB of bytes", "large bytes"],
    ["comes back down after a line of 30 MB", "large line"],
  ])("%s", (_what, life) => expectFlat(life, engine));
});

test("memory is flat over a million evaluations of JS values", () => expectFlat("values", "ts"), TIMEOUT);

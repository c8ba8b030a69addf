import { availableParallelism } from "node:os";
import { describe, test, vi } from "vitest";
import { inputs as compilation } from "./hostile/compilation.js";
import { inputs as definitions } from "./hostile/definitions.js";
import { inputs as evaluation } from "./hostile/evaluation.js";
import { inputs as rules } from "./hostile/rules.js";
import { inputs as schemas } from "./hostile/schemas.js";
import { inChild, TIMEOUT } from "./support.ts";

/** Four times the aim, so that a slow machine passes and work that nothing bounds does not. */
const MOST_SECONDS = 20;
/** 1 GB, and the input that the child made. */
const MOST_MEGABYTES = 1024 + 128;

vi.setConfig({ maxConcurrency: Math.min(availableParallelism(), 4), testTimeout: TIMEOUT });

describe.each(Object.entries({ evaluation, compilation, definitions, schemas, rules }))("%s", (module, inputs) => {
  test.concurrent.for(inputs.map(({ name, outcome }) => [name, outcome]))("%s", async ([name, wanted], context) => {
    const { outcome, next, seconds, megabytes } = await inChild("hostile/child.js", module, name);
    await context.annotate(`${outcome}, ${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`);
    context.expect(wanted.split("|")).toContain(outcome);
    context.expect(next).toEqual(["42", "42"]);
    context.expect(seconds).toBeLessThan(MOST_SECONDS);
    context.expect(megabytes).toBeLessThan(MOST_MEGABYTES);
  });
});

import examples from "@octokit/webhooks-examples" with { type: "json" };
import { expect, test } from "vitest";
import { cel } from "../support/cel.ts";
import { slotwise } from "./support.ts";

const bodies = examples.flatMap((event) => event.examples);
const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

test("a filter on a key that some real webhooks lack prints the matches, from the core", async () => {
  const filter = "has(action) && action == 'opened'";
  const opened = bodies.filter(({ action }) => action === "opened");
  expect([bodies.length, opened.length, cel(filter).engine]).toEqual([329, 8, "wasm"]);

  const files = { "events.ndjson": lines(bodies) };
  const result = await slotwise(["eval", "--syntax", "cel", "--filter", filter, "events.ndjson"], { files });
  expect(result).toEqual({ status: 0, stdout: lines(opened), stderr: "" });
});

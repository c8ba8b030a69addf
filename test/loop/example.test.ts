import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { load } from "../../src/index.ts";

vi.mock("slotwise", () => import("../../src/index.ts"));

test("the repair Loop has no fault and no warning", () => {
  const text = readFileSync(new URL("../../examples/loop/loop.yaml", import.meta.url));
  expect(load({ "loop.yaml": text }).diagnostics).toEqual([]);
});

test("the host takes it from a payload through two generations", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("../../examples/loop/host.js");
  expect(log.mock.calls.flat()).toEqual([
    "goal: Make build 9007199254740993 of fix/login pass.",
    "generation 1",
    "  diagnose: List what breaks fix/login: 2 tests fail.",
    "  fix: Fix login.ts.",
    "  review: make test BRANCH='fix/login' scores 0.6",
    "generation 2",
    "  diagnose: List what breaks fix/login: 2 tests fail. The reviewer still objects to the session leak.",
    "  fix: Fix session.ts. Beat the score 0.6 of generation 1.",
    "  review: make test BRANCH='fix/login' scores 0.95",
    '{"kind":"tool","tool":"compozy__notify","with":{"build":9007199254740993,"text":"fix/login is green after 2 generations: https://[REDACTED]@ci.example/runs/1"}}',
  ]);
});

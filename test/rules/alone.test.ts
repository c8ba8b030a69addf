// The seeded property: each rule gets the answer that it gets alone. The fuzzer goes on from here with other seeds.
import { expect, test } from "vitest";
import { Random } from "../../fuzz/random.js";
import { check, generate } from "../../fuzz/targets/rules.js";
import * as library from "../../src/index.ts";

const SEEDS = Array.from({ length: 40 }, (_, index) => index + 1);

test.each(SEEDS)("with seed %d, by every method, on both engines and after changes", (seed) => {
  expect(() => check(generate(new Random(seed)), library)).not.toThrow();
});

test("a set that drops its errors breaks the property", () => {
  const environment = (options) => {
    const sound = library.environment(options);
    const faulty = (set) =>
      Object.assign(Object.create(set), { match: (...given) => ({ ...set.match(...given), errors: [] }) });
    return { ...sound, rules: (rules) => faulty(sound.rules(rules)) };
  };
  const checkAll = () => SEEDS.forEach((seed) => void check(generate(new Random(seed)), { ...library, environment }));
  expect(checkAll).toThrow("match on wasm gives each rule its own answer");
});

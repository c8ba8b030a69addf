import { expect, test } from "vitest";
import { AddressIndex, formatAddress, parseAddress } from "../../src/dialects/address.ts";

test.each([
  ["tasks.pay.switch.0.case", ["tasks", "pay", "switch", 0, "case"], "tasks.pay.switch.0.case"],
  ["on_error[1]", ["on_error", 1], "on_error.1"],
  ['tasks["step.one"].output', ["tasks", "step.one", "output"], 'tasks["step.one"].output'],
  ["tasks.my-task", ["tasks", "my-task"], 'tasks["my-task"]'],
  ["a['b']", ["a", "b"], "a.b"],
  ['["a\\"]"]', ['a"]'], '["a\\"]"]'],
])("%s is an address", (address, path, spelling) => {
  expect(parseAddress(address)).toEqual(path);
  expect(formatAddress(path)).toBe(spelling);
});

test.each(["", ".a", "a.", "a..b", "a[", "a[b]", "a[0]b", 'a["\\x"]'])("%j is not", (address) => {
  expect(() => parseAddress(address)).toThrow(/unknown_address/);
});

test("a table finds the longest start of an address, and explains a miss", () => {
  const table = new AddressIndex();
  table.set("tasks.pay.switch", "phase");
  table.set("tasks.pay.switch.0.case", "slot");
  expect(table.find(parseAddress("tasks.pay.switch[0].case.x"))).toEqual({
    entry: "slot",
    address: "tasks.pay.switch.0.case",
    rest: ["x"],
  });
  expect(table.find(["tasks", "pya"])).toBeUndefined();
  expect(table.miss(["tasks", "pya"]).help).toContain('did you mean "pay"');
  expect(table.miss(["tasks", "pay"]).help).toContain("switch");
});

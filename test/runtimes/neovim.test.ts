import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, inject, test } from "vitest";
import { CHILD, PARENT } from "../editor/support.ts";
import { CHECKOUT, run } from "./commands.ts";

const { scratch, consumer } = inject("folders");

test("Neovim sees a diagnostic, a completion and a rename from the installed command", async () => {
  const folder = join(scratch, "neovim");
  const [, setup] = /```lua\n(.*?)```/s.exec(readFileSync(join(CHECKOUT, "docs/editor.md"), "utf8"));
  const order = PARENT.replace("input.customer.email", "'😀' + input.customer.email").replaceAll("\n", "\r\n");
  const files = {
    "init.lua": setup,
    "slotwise.config.yaml": "",
    "order.genroc.yaml": order.replace("customer.email", "customer.emial"),
    "payment.genroc.yaml": CHILD,
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  const path = `PATH=${join(consumer, "node_modules/.bin")}${delimiter}${process.env.PATH}`;
  const homes = ["CACHE", "STATE", "DATA"].map((name) => `XDG_${name}_HOME=${join(scratch, "neovim-home")}`);
  const script = `luafile ${join(CHECKOUT, "test/runtimes/neovim.lua")}`;
  const neovim = [process.env.NEOVIM ?? "nvim", "--headless", "--clean", "-n", "-c", script];
  const seen = JSON.parse(await run(folder, "env", [path, ...homes, ...neovim]));

  expect(seen).toEqual({ code: "unresolvable_path", marked: "emial", labels: ["email", "full name"] });
  expect(readFileSync(join(folder, "order.genroc.yaml"), "utf8")).toBe(order.replaceAll("price", "cost"));
});

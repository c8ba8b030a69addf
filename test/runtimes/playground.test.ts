import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { launchChromium, serveFiles } from "./browser.ts";
import { run } from "./commands.ts";

const { repository } = inject("folders");
const browser = await launchChromium();
const server = spawn(process.execPath, ["playground/serve.js"], { cwd: repository, stdio: ["ignore", "pipe", 2] });
afterAll(async () => {
  server.kill();
  await browser.close();
});
const [served] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);

/** Opens the page. Whatever a test does there, it must log no error and ask for nothing but its own files. */
async function visit(example, url = served) {
  const page = await browser.newPage();
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("request", (request) => {
    if (!/^(page\.js|worker\.js|style\.css|icon\.svg)?$/.test(request.url().replace(url, "")))
      trouble.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  await page.getByLabel("Example").selectOption(example);

  const editor = (name) => page.getByRole("textbox", { name });
  const settled = () => page.waitForSelector("#result[aria-busy=false]");
  return {
    page,
    editor,
    read: (selector) => settled().then(() => page.innerText(selector)),
    underlined: (name) => settled().then(() => editor(name).locator(".cm-lintRange-error").allTextContents()),
    async write(name, text) {
      await editor(name).press("ControlOrMeta+a");
      await (text === "" ? page.keyboard.press("Delete") : page.keyboard.insertText(text));
      await expect.poll(async () => (await editor(name).innerText()).trim(), { timeout: 20_000 }).toBe(text);
    },
    async race() {
      await settled();
      await page.getByRole("button", { name: "Race" }).click();
      return page.innerText("#race:has(.verdict)");
    },
  };
}

const EXPRESSION = "Expression: exact numbers";
const TEMPLATE = "Template: a message";
const PROCESS = "Process: charge an order";
const LOOP = "Loop: mend a branch";

test.each([
  [EXPRESSION, '{\n  "order": 9007199254740993,\n  "amounts": [\n    59.97,\n    0.3\n  ]\n}'],
  [TEMPLATE, "Hello Ada, order 9007199254740993 holds:\n- 3 x tea\n- 3 x sugar"],
  ["CEL: a condition", "true"],
  [PROCESS, "59.97"],
  [LOOP, "false"],
])('the example "%s" runs on WASM with no fault', async (example, result) => {
  const { read } = await visit(example);
  expect([await read("#result"), await read("#engine"), await read("#faults")]).toEqual([result, "ran on WASM", ""]);
});

test("a typo is underlined, and once it is mended the result shows", async () => {
  const { page, editor, write, read, underlined } = await visit(EXPRESSION);
  await write("Source", "");
  await editor("Source").pressSequentially("$: items[0].prise");
  expect(await underlined("Source")).toEqual(["prise"]);
  expect(await read("#faults")).toContain('did you mean "price"?');

  for (const key of ["Backspace", "Backspace", "c", "e"]) await page.keyboard.press(key);
  expect(await underlined("Source")).toEqual([]);
  expect(await read("#result")).toBe("19.99");
});

describe("in a definition", () => {
  test("the slot under the cursor is described and evaluated", async () => {
    const { page, editor, read } = await visit(PROCESS);
    expect(await read(".paths")).not.toContain("outputs.charge.receipt");
    await editor("Source").press("ControlOrMeta+End");
    await expect.poll(() => page.getByLabel("At the cursor").inputValue(), { timeout: 20_000 }).toBe("output.message");
    expect(await read(".paths")).toMatch(/outputs\.charge\.receipt\sstring/);
    expect(await read("#result")).toBe("order 9007199254740993 is paid: r-17");
    expect(await read("#result-of")).toBe("of output.message");
  });

  test("a typo is underlined inside its YAML scalar, and the slot still says what it may read", async () => {
    const { page, editor, read, underlined } = await visit(LOOP);
    await editor("Source").focus();
    for (const _letter of "size(nodes.") await page.keyboard.press("ArrowRight");
    await page.keyboard.press("x");
    expect(await underlined("Source")).toEqual(["xdiagnose"]);
    expect(await read(".paths")).toContain("nodes.diagnose.output.files");
  });
});

test.each([
  ["broken JSON", "Context", '{"id": ?}', "invalid_json"],
  ["broken JSON", "Schema", '{"type": ?}', "invalid_json"],
  ["an unknown type", "Schema", '{"type": "objet"}', "invalid_schema"],
])("%s in the %s is reported there", async (_rule, pane, text, code) => {
  const { write, read } = await visit(EXPRESSION);
  await write(pane, text);
  expect(await read("#result")).toBe(`No result: there is an error in the ${pane.toLowerCase()}.`);
  expect(await read("#faults")).toMatch(new RegExp(`${code}]\\s+${pane.toLowerCase()} 1:`));
});

test("markup stays text in a result, a path and a fault", async () => {
  const { page, write, read } = await visit(EXPRESSION);
  const markup = "<b>bold</b>";
  await write("Schema", JSON.stringify({ type: "object", properties: { [markup]: { type: "string" } } }));
  await write("Source", markup);
  expect(await read("#result")).toBe(markup);
  expect(await read(".paths")).toContain(markup);
  await write("Source", "$: missing");
  expect(await read("#faults")).toContain(markup);
  expect(await page.locator("b").count()).toBe(0);
});

test("a slot that exceeds a limit shows its error from a worker, and the page goes on", async () => {
  const { page, write, read } = await visit(TEMPLATE);
  await write("Source", "{{ range 100000 }}{{ range 100000 }}{{ end }}{{ end }}");
  expect(await read("#faults")).toContain("limit_exceeded");
  expect(page.workers()).toHaveLength(1);
  await write("Source", "{{ .customer }}");
  expect(await read("#result")).toBe("Ada");
});

test("the race draws a bar for each engine", async () => {
  const { page, race } = await visit(EXPRESSION);
  expect(await race()).toMatch(/WASM\s\S+ records\/s\sTypeScript\s\S+ records\/s.*outputs are equal/s);
  const widths = await page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth > 0));
  expect(widths).toEqual([true, true]);
});

test("built to static files and served where WASM is forbidden, it says so and runs on TypeScript", async () => {
  await run(repository, process.execPath, ["playground/build.js"]);
  const folder = join(repository, "playground/dist");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  const { read, race } = await visit(PROCESS, await serveFiles(files, "script-src 'self'"));
  expect([await read("#result"), await read("#engine")]).toEqual(["59.97", "ran on TypeScript"]);
  expect(await race()).toMatch(/^TypeScript ran alone: WebAssembly is unavailable/);
});

test("Tab leads through every editor to the last control", async () => {
  const { page, read } = await visit(EXPRESSION);
  await read("#result");
  await page.getByLabel("Read as").focus();
  const stops = [];
  while (stops.length < 20 && stops.at(-1) !== "start-race") {
    await page.keyboard.press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.id));
  }
  expect(stops.filter(Boolean)).toEqual(["source", "context", "schema", "start-race"]);
});

test("nothing is wider than a phone", async () => {
  const { page, read } = await visit(PROCESS);
  await page.setViewportSize({ width: 320, height: 640 });
  await read("#result");
  const edges = await page
    .locator(".card, select, button")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThanOrEqual(320);
});

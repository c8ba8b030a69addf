import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { afterAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { launchChromium, serveFiles } from "./browser.ts";
import { run } from "./commands.ts";

const { repository } = inject("folders");
const browser = await launchChromium();
afterAll(() => browser.close());

await run(repository, process.execPath, ["playground/build.js"]);
const folder = join(repository, "playground/dist");
const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

const soon = (read) => expect.poll(read, { timeout: 20_000 });

/** Opens the page. Whatever a test does there, it must log no error and ask for nothing but its own files. */
async function visit(example, { url, context } = {}) {
  url ??= await serveFiles(files);
  context ??= await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("request", (request) => {
    if (!/^(page\.js|worker\.js|style\.css|icon\.svg)?$/.test(request.url().replace(url, "")))
      trouble.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(trouble).toEqual([]);
  });
  const editor = (name) => page.getByRole("textbox", { name });
  const settled = () => page.waitForSelector("#result[aria-busy=false]");
  const pick = (title) => page.getByLabel("Open").selectOption(title);
  const text = async (name) =>
    (await editor(name).locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n");
  await page.goto(url);
  if (example) await pick(example);

  return {
    page,
    url,
    editor,
    pick,
    text,
    press: (name) => page.getByRole("button", { name }).click(),
    read: (selector) => settled().then(() => page.innerText(selector)),
    underlined: (name) => settled().then(() => editor(name).locator(".cm-lintRange-error").allTextContents()),
    /** The mode, the title of what is open, and the source. */
    shown: async () => [
      await page.getByLabel("Read as").inputValue(),
      await page.getByLabel("Open").inputValue(),
      await text("Source"),
    ],
    async write(name, written) {
      await editor(name).press("ControlOrMeta+a");
      await page.keyboard.press("Delete");
      if (written !== "") await paste(editor(name), written);
    },
    /** Types, and accepts the best completion once it is the expected one. */
    async complete(typed, expected) {
      await editor("Source").pressSequentially(typed);
      const best = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]");
      await soon(() => best.allTextContents()).toEqual([expected]);
      await best.click();
    },
    async race() {
      await settled();
      await page.getByRole("button", { name: "Race" }).click();
      return page.innerText("#race:has(.verdict)");
    },
  };
}

function paste(editor, text) {
  return editor.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

const fragmentOf = (json) => `#draft=${deflateSync(json).toString("base64url")}`;
const linkTo = (draft) => fragmentOf(JSON.stringify({ mode: "expr", context: "", schema: "", cursor: 0, ...draft }));

const EXPRESSION = "Expression: an exact invoice";
const RULES = "Rule set: route an order";
const TEMPLATE = "Template: a message";
const PROCESS = "Process: charge an order";
const LOOP = "Loop: mend a branch";

test("npm run playground serves it, and each example runs on WASM with no fault", async () => {
  const server = spawn(process.execPath, ["playground/serve.js"], { cwd: repository, stdio: ["ignore", "pipe", 2] });
  onTestFinished(() => void server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const { read, pick } = await visit(undefined, { url });
  for (const [example, result] of [
    [EXPRESSION, '{ "order": 9007199254740993, "lines": [ 59.97, 0.3 ], "net": 60.27, "withTax": 71.72 }'],
    [TEMPLATE, "Hello Ada, order 9007199254740993 holds: - 3 x tea - 3 x sugar"],
    ["CEL: a condition", "true"],
    [RULES, 'warehouse/tea billing/discount: { "off": 3.01 } mail/thanks: "Thank you, Ada."'],
    [PROCESS, "59.97"],
    [LOOP, "false"],
    ["Blank", '""'],
  ]) {
    await pick(example);
    const shown = (await read("#result")).replace(/\s+/g, " ");
    expect([shown, await read("#engine"), await read("#faults")]).toEqual([result, "ran on WASM", ""]);
  }
});

describe("the language service", () => {
  test("completes, explains and mends one slot", async () => {
    const { page, editor, write, complete, text, read, press, underlined } = await visit(EXPRESSION);
    await write("Source", "$: items[0]");
    await complete(".pr", "pricenumber | null");
    expect([await text("Source"), await read("#result")]).toEqual(["$: items[0].price", "19.99"]);
    await editor("Source").getByText("price").hover();
    expect(await page.innerText(".cm-tooltip-hover")).toMatch(/null\s+Of one unit, before tax/);

    await write("Source", "$: items[0].prise");
    expect(await underlined("Source")).toEqual(["prise"]);
    await press(/price/);
    expect([await underlined("Source"), await read("#result")]).toEqual([[], "19.99"]);

    await write("Schema", '{"properties": {"a": {"properties": {"unit price": {"type": "number"}}}}}');
    await write("Source", "$: a");
    await complete(".un", "unit pricenumber | null");
    expect(await text("Source")).toBe('$: a["unit price"]');
  });

  test("completes in a rule set and in a definition", async () => {
    const { editor, write, complete, text, pick, read } = await visit(RULES);
    await write("Source", "vip: tier ==");
    await complete(" go", "goldstring");
    expect([await text("Source"), await read("#summary")]).toEqual(["vip: tier == 'gold'", "1 of 1 matched"]);

    await pick(PROCESS);
    await editor("Source").press("ControlOrMeta+End");
    await paste(editor("Source"), '  again: "$: outputs.charge"');
    await editor("Source").press("ArrowLeft");
    await complete(".re", "receiptstring");
    expect([await read("#result-of"), await read("#result")]).toEqual(["of output.again", '"r-17"']);
  });

  test("lists what a slot may read with the checker's types, the paths in use first, and says when there are more", async () => {
    const { write, read } = await visit("Blank");
    const fields = (count) =>
      Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, { type: "string" }]));
    const schemaOf = (count) =>
      JSON.stringify({
        allOf: [
          { properties: fields(count) },
          { properties: { z: { type: "integer", nullable: true } }, required: ["z"] },
        ],
      });
    await write("Schema", schemaOf(250));
    await write("Source", "$: z");
    expect(await read(".paths")).toMatch(/^z\sinteger \| null\s.*f249/s);
    expect(await read("#slot")).not.toContain("of more");
    await write("Schema", schemaOf(1200));
    expect(await read("#slot")).toMatch(/May read\sz\s.*of more/s);
  });
});

describe("work", () => {
  const MINE = ["cel", "Draft: 1 < 2", "1 < 2"];
  const BLANK = ["expr", "Blank", ""];

  async function visitAndWrite() {
    const visitor = await visit("Blank");
    await visitor.page.getByLabel("Read as").selectOption("cel");
    await visitor.write("Context", '{"a": 1}');
    await visitor.write("Source", "1 < 2");
    return visitor;
  }

  test("is kept through a reload, a visit elsewhere, and in a new tab, which does not write over it", async () => {
    const { page, url, shown, text, editor } = await visitAndWrite();
    await page.reload();
    await soon(shown).toEqual(MINE);
    await page.goto("about:blank");
    await page.goBack();
    await soon(shown).toEqual(MINE);
    expect(await text("Context")).toBe('{"a": 1}');

    const other = await visit(undefined, { url, context: page.context() });
    await soon(other.shown).toEqual(MINE);
    await other.write("Source", "3 < 4");
    await soon(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("3 < 4");
    await editor("Source").press("End");
    await page.keyboard.type("0");
    expect(await page.getByText(/^Draft: /).allTextContents()).toEqual(["Draft: 1 < 20", "Draft: 3 < 4"]);
  });

  test("comes back from an example by Back, by the undo key and by a button, with its own undo", async () => {
    const { page, shown, pick, press, editor, text } = await visitAndWrite();
    for (const undo of [() => page.goBack(), () => page.keyboard.press("ControlOrMeta+z"), () => press("Undo")]) {
      await pick("Blank");
      await soon(shown).toEqual(BLANK);
      await undo();
      await soon(shown).toEqual(MINE);
    }
    await editor("Context").press("ControlOrMeta+z");
    expect(await text("Context")).toBe("");
    await page.goForward();
    await soon(shown).toEqual(BLANK);
  });

  test("that the browser will not store lasts as long as the page, which says so", async () => {
    const { page, shown, pick, write, read } = await visit("Blank");
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(String(size), "x".repeat(size));
        } catch {}
      }
    });
    await write("Source", "mine");
    expect(await read("#notice")).toContain("storage is full");
    await pick(LOOP);
    await page.goBack();
    await soon(shown).toEqual(["expr", "Draft: mine", "mine"]);
  });

  test("is shared by a link, which leaves the work of whoever opens and edits it alone", async () => {
    const sender = await visit(RULES);
    await sender.write("Source", "thé ☕: tier == 'gold'");
    await sender.press("Share");
    const { hash } = new URL(await sender.page.getByLabel("Link").inputValue());

    const { page, url, shown, read, write, pick, text } = await visitAndWrite();
    await page.goto(url + hash);
    await page.reload();
    await soon(shown).toEqual(["rules", "From a link", "thé ☕: tier == 'gold'"]);
    expect([await read("#summary"), await text("Context")]).toEqual(["1 of 1 matched", await sender.text("Context")]);
    await write("Source", "a: true");
    expect(page.url()).toBe(url);
    await pick(MINE[1]);
    await soon(shown).toEqual(MINE);
  });

  test("outlasts links that are damaged or huge, each of which gives a message", async () => {
    const { page, url, shown, press, write } = await visitAndWrite();
    for (const [fragment, message] of [
      [linkTo({ source: "$: 1" }).slice(0, -5), "is damaged"],
      ["#draft=%%", "is damaged"],
      ["#draft=", "is damaged"],
      [linkTo({ source: 1 }), "is damaged"],
      [linkTo({ source: "", mode: "constructor" }), "is damaged"],
      [`#draft=${"A".repeat(100_000)}`, "holds too much"],
      [fragmentOf(Buffer.alloc(40_000_000)), "holds too much"],
    ]) {
      await page.evaluate((fragment) => location.assign(fragment), fragment);
      await soon(() => page.innerText("#notice")).toContain(message);
      expect([await shown(), page.url()]).toEqual([MINE, url]);
      await press("Close");
    }
    await write("Context", `"${"x".repeat(300_000)}"`);
    await press("Share");
    await soon(() => page.innerText("#notice")).toContain("too much for a link");
  });
});

test("a fault of the context is marked there, and not in the source", async () => {
  const { page, write, read, underlined, press } = await visit(EXPRESSION);
  const marks = async () => [await underlined("Source"), await underlined("Context")];
  await write("Source", "$: sum(items, item => item.price * 2)");
  await write("Context", '{"items": [{"price": 1}, {"price": "two"}]}');
  expect(await marks()).toEqual([[], ['"two"']]);
  expect(await read("#result")).toBe("No result: the context does not fit the schema.");
  expect(await read("#faults")).toContain("the Schema panel");

  await write("Source", "$: itemz");
  expect(await read("#faults")).not.toContain("the Schema panel");
  await write("Context", '{"itemz": [{"price": 1}, {"price": "two"}]}');
  await write("Source", "$: sum(itemz, item => item.price * 2)");
  expect(await read("#faults")).toContain("the Schema panel");
  await press("Clear the schema");
  expect(await marks()).toEqual([[], ['"two"']]);
  expect(await read("#faults")).not.toContain("the Schema panel");

  await page.getByLabel("Read as").selectOption("template");
  await write("Source", "{{ .order.id }}");
  await write("Context", '{"order":\n{"number": 1}}');
  expect(await marks()).toEqual([[], ["{"]]);
  expect(await read("#faults")).toMatch(/missing_key]\s*context 2:1\s*source 1:/);
});

test("a rule that fails is named, and the others still match", async () => {
  const { write, read } = await visit(RULES);
  await write("Context", '{"tier": 1, "customer": "Bo", "items": []}');
  expect(await read("#summary")).toBe("1 of 4 matched, 1 failed");
  expect(await read("#faults")).toContain("billing/discount: tier ");
});

test('the results "0.3" and 0.3 differ', async () => {
  const { write, read } = await visit("Blank");
  await write("Source", "$: 0.1 + 0.2");
  expect([await read("#result"), await read("#summary")]).toEqual(["0.3", "number"]);
  await write("Source", "${0.1 + 0.2}");
  expect([await read("#result"), await read("#summary")]).toEqual(['"0.3"', "string"]);
});

describe("in a definition", () => {
  test("that is pasted as an expression, the mode follows, until that is undone", async () => {
    const { page, write, read } = await visit("Blank");
    const mode = () => page.getByLabel("Read as").inputValue();
    await write("Source", readFileSync(join(repository, "playground/examples/process.yaml"), "utf8"));
    await soon(mode).toBe("definition");
    expect(await read("#result-of")).toBe("of output.message");
    await page.keyboard.press("ControlOrMeta+z");
    await read("#result");
    expect(await mode()).toBe("expr");
  });

  test("a Loop's inputs get their defaults, and a wrong one is refused", async () => {
    const { write, read, underlined } = await visit(LOOP);
    const rest = '"generation": 5, "nodes": {"diagnose": {"output": {"files": ["a"]}}}';
    await write("Context", `{"inputs": {"branch": "b"}, ${rest}}`);
    expect(await read("#result")).toBe("true");
    await write("Context", `{"inputs": {"branch": "b", "attempts": "six"}, ${rest}}`);
    expect([await underlined("Source"), await underlined("Context")]).toEqual([[], ['"six"']]);
  });

  test("the slot under the cursor is described and evaluated", async () => {
    const { page, editor, read } = await visit(PROCESS);
    expect(await read(".paths")).not.toContain("outputs.charge.receipt");
    await editor("Source").press("ControlOrMeta+End");
    await expect.poll(() => page.getByLabel("At the cursor").inputValue(), { timeout: 20_000 }).toBe("output.message");
    expect(await read(".paths")).toMatch(/outputs\.charge\.receipt\sstring/);
    expect(await read("#result")).toBe('"order 9007199254740993 is paid: r-17"');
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

test("a fault in the JSON of the context or the schema is marked where it is", async () => {
  const { write, read, underlined } = await visit(EXPRESSION);
  for (const [pane, text, fault] of [
    ["Context", '{"id": ?}', /invalid_json]\s*context 1:8/],
    ["Schema", '{"type": ?}', /invalid_json]\s*schema 1:10/],
    ["Schema", '{\n"properties": {"a":\n{"type": "objcet"}}}', /invalid_schema]\s*schema 3:10/],
  ]) {
    await write(pane, text);
    expect(await read("#result")).toBe(`No result: there is an error in the ${pane.toLowerCase()}.`);
    expect(await read("#faults")).toMatch(fault);
  }
  expect(await underlined("Schema")).toEqual(['"objcet"']);
});

test("markup from a link stays text in a result, a path, a fault, a title and a description", async () => {
  const { page, url, editor, write, read } = await visit();
  const markup = "<b>bold</b>";
  const schema = JSON.stringify({ properties: { [markup]: { type: "string" }, name: { description: markup } } });
  await page.goto(url + linkTo({ source: markup, schema }));
  await soon(() => read("#result")).toBe(`"${markup}"`);
  expect(await read(".paths")).toContain(markup);
  await write("Source", `${markup} \${missing} \${name}`);
  expect(await read("#faults")).toContain(markup);
  await editor("Source").getByText("name").hover();
  expect(await page.innerText(".cm-tooltip-hover")).toContain(markup);
  expect(await page.locator("b").count()).toBe(0);
});

test("a link whose slot runs away gets its error from a worker, and the page goes on", async () => {
  const { page, url, write, read } = await visit();
  await page.goto(url + linkTo({ mode: "template", source: "{{ range 100000 }}{{ range 100000 }}{{ end }}{{ end }}" }));
  await soon(() => read("#faults")).toContain("limit_exceeded");
  expect(page.workers()).toHaveLength(1);
  await write("Source", "{{ 1 }}");
  expect(await read("#result")).toBe('"1"');
});

test("a link whose schema repeats a long key without end gives the page only short paths", async () => {
  const { page, url, read } = await visit();
  const properties = { ["k".repeat(20_000)]: { $ref: "#" }, b: { $ref: "#" }, c: { $ref: "#" } };
  await page.goto(url + linkTo({ source: "$: 1", schema: JSON.stringify({ type: "object", properties }) }));
  await soon(() => read("#slot")).toContain("of more");
  expect((await read(".paths")).length).toBeLessThan(500_000);
});

test("the race draws a bar for each engine", async () => {
  const { page, race } = await visit(RULES);
  expect(await race()).toMatch(/WASM\s\S+ records\/s\sTypeScript\s\S+ records\/s.*outputs are equal/s);
  const widths = await page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth > 0));
  expect(widths).toEqual([true, true]);
});

test("served where WebAssembly is forbidden, it says so and runs on TypeScript", async () => {
  const { read, race, pick, write, complete } = await visit(PROCESS, {
    url: await serveFiles(files, "script-src 'self'"),
  });
  expect([await read("#result"), await read("#engine")]).toEqual(["59.97", "ran on TypeScript"]);
  expect(await race()).toMatch(/^TypeScript ran alone: WebAssembly is unavailable/);
  await pick(RULES);
  await write("Source", "a: tier ==");
  await complete(" go", "goldstring");
  expect([await read("#summary"), await read("#engine")]).toEqual(["1 of 1 matched", "ran on TypeScript"]);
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

test("source, context and result share a laptop's screen, and on a phone all fits and can be tapped", async () => {
  const { page, read } = await visit(PROCESS);
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  await read("#result");
  expect(Math.max(...(await boxes(".source, .context, .result")).map(({ bottom }) => bottom))).toBeLessThanOrEqual(800);
  await page.setViewportSize({ width: 320, height: 640 });
  expect(Math.max(...(await boxes(".card, select, button")).map(({ right }) => right))).toBeLessThanOrEqual(320);
  expect(Math.min(...(await boxes("select, button")).map(({ height }) => height))).toBeGreaterThanOrEqual(44);
});

import { expect } from "vitest";
import { load } from "../../src/workspace/load.ts";

/** Drops the indentation that a template literal has in a test. */
export function dedent(text) {
  const lines = text.replace(/^\n/, "").split("\n");
  const indent = lines[0].match(/^ */)[0].length;
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** A text that has no `name` gets the name `p`, after its last line so that no line moves. */
export function workspaceOf(text, options?) {
  const yaml = dedent(text);
  return load({ "p.genroc.yaml": /^name:/m.test(yaml) ? yaml : `${yaml}\nname: p\n` }, options);
}

export function processOf(text, options?) {
  const workspace = workspaceOf(text, options);
  expect(workspace.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return workspace.process("p");
}

/** The diagnostics must be exactly those that lines ask for with a comment such as `#! unknown_key`. */
export function expectMarkedFaults(text) {
  const marked = dedent(text)
    .split("\n")
    .flatMap((line, index) => (line.split("#! ")[1]?.split(" ") ?? []).map((code) => `${index + 1} ${code}`));
  const { diagnostics } = workspaceOf(text);
  expect(
    diagnostics.map(({ line, code }) => `${line} ${code}`),
    diagnostics.map(({ message }) => message).join("\n"),
  ).toEqual(marked);
}

/** An object schema whose keys are required unless they end in `?`. */
export function object(properties) {
  const entries = Object.entries(properties);
  return JSON.stringify({
    type: "object",
    properties: Object.fromEntries(
      entries.map(([key, type]) => [key.replace("?", ""), typeof type === "string" ? { type } : type]),
    ),
    required: entries.map(([key]) => key).filter((key) => !key.endsWith("?")),
  });
}

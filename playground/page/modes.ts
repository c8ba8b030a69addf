import type { Mode } from "../protocol.ts";

export const MODES: Record<Mode, { readonly name: string; readonly help: string }> = {
  expr: {
    name: "Expression",
    help: "Start with $: for a value, or write ${…} inside text. Anything else is plain text.",
  },
  template: { name: "Template", help: "Text, with actions such as {{ .name }}, {{ if … }} and {{ range … }}." },
  cel: { name: "CEL condition", help: "A condition, which gives true or false." },
  definition: {
    name: "Process or Loop",
    help: "YAML. The slot at the cursor is highlighted, and evaluated on the context.",
  },
  rules: { name: "Rule set", help: "YAML, from each rule's id to a CEL condition, or to its when and output." },
};

export function isMode(value: unknown): value is Mode {
  return typeof value === "string" && Object.hasOwn(MODES, value);
}

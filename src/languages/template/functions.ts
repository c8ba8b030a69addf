import type { TextNode } from "../../ir/nodes.ts";

export type FunctionName = "default" | "join" | "json" | "len" | "shellQuote" | "toJson";

interface Signature {
  readonly op: TextNode["op"];
  readonly parameters: readonly string[];
  /** What it takes, in the words of a failure. */
  readonly rule: string;
}

export const FUNCTIONS: Readonly<Record<FunctionName, Signature>> = {
  default: { op: "default", parameters: ["fallback", "value"], rule: "`default` takes two values" },
  join: {
    op: "join",
    parameters: ["separator", "list"],
    rule: "`join` takes a string, and then a string or a list that holds no null",
  },
  json: { op: "sortedJson", parameters: ["value"], rule: "`json` takes a JSON value" },
  len: { op: "byteLength", parameters: ["value"], rule: "`len` takes a string, a list or an object" },
  shellQuote: { op: "shellQuote", parameters: ["value"], rule: "`shellQuote` takes any value but null" },
  toJson: { op: "sortedJson", parameters: ["value"], rule: "`toJson` takes a JSON value" },
};

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(FUNCTIONS, name);
}

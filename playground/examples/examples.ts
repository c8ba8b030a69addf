import type { Draft } from "../protocol.ts";
import loop from "./loop.yaml";
import process from "./process.yaml";
import rules from "./rules.yaml";

export interface Example extends Draft {
  readonly title: string;
}

const ORDER = `{
  "id": 9007199254740993,
  "customer": "Ada",
  "tier": "gold",
  "items": [
    { "sku": "tea", "price": 19.99, "qty": 3 },
    { "sku": "sugar", "price": 0.1, "qty": 3 }
  ]
}`;

const ORDER_SCHEMA = `{
  "type": "object",
  "required": ["id", "customer", "tier", "items"],
  "properties": {
    "id": { "type": "integer" },
    "customer": {
      "type": "string",
      "description": "Who placed the order."
    },
    "tier": { "enum": ["standard", "gold"] },
    "items": {
      "type": "array",
      "items": {
        "type": "object",
        "required": ["sku", "price", "qty"],
        "properties": {
          "sku": { "type": "string" },
          "price": {
            "type": "number",
            "description": "Of one unit, before tax."
          },
          "qty": { "type": "integer" }
        }
      }
    }
  }
}`;

const INVOICE = `$: {
  order: id,
  lines: map(items, item => item.price * item.qty),
  net: sum(items, item => item.price * item.qty),
  withTax: round(sum(items, item => item.price * item.qty) * 1.19, 2)
}`;

const overOrder = { context: ORDER, schema: ORDER_SCHEMA, cursor: 0 };

export const EXAMPLES: readonly Example[] = [
  {
    title: "Expression: an exact invoice",
    mode: "expr",
    source: INVOICE,
    ...overOrder,
  },
  { title: "Expression: a typo to mend", mode: "expr", source: "Order ${id} is for ${custmer}.", ...overOrder },
  {
    title: "Template: a message",
    mode: "template",
    source: "Hello {{ .customer }}, order {{ .id }} holds:\n{{- range .items }}\n- {{ .qty }} x {{ .sku }}\n{{- end }}",
    ...overOrder,
  },
  {
    title: "CEL: a condition",
    mode: "cel",
    source: "customer.startsWith('A') &&\n  items.exists(item, item.sku == 'tea' && item.qty > 2)",
    ...overOrder,
  },
  { title: "Rule set: route an order", mode: "rules", source: rules, ...overOrder },
  {
    title: "Process: charge an order",
    mode: "definition",
    source: process,
    cursor: process.indexOf("input.price *"),
    schema: "",
    context: `{
  "input": { "id": 9007199254740993, "price": 19.99, "qty": 3 },
  "self": { "result": { "receipt": "r-17" } },
  "outputs": { "charge": { "receipt": "r-17" } }
}`,
  },
  {
    title: "Loop: mend a branch",
    mode: "definition",
    source: loop,
    cursor: loop.indexOf("size("),
    schema: "",
    context: `{
  "inputs": { "branch": "fix/login" },
  "generation": 2,
  "nodes": { "diagnose": { "output": { "files": ["login.ts", "token.ts"] } } }
}`,
  },
  { title: "Blank", mode: "expr", source: "", context: "", schema: "", cursor: 0 },
];

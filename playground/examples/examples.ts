import type { Mode } from "../protocol.ts";
import loop from "./loop.yaml";
import process from "./process.yaml";

export interface Example {
  readonly title: string;
  readonly mode: Mode;
  readonly source: string;
  /** Text in the source at which the cursor starts. */
  readonly cursorAt?: string;
  readonly context: string;
  readonly schema?: string;
}

const ORDER = `{
  "id": 9007199254740993,
  "customer": "Ada",
  "items": [
    { "sku": "tea", "price": 19.99, "qty": 3 },
    { "sku": "sugar", "price": 0.1, "qty": 3 }
  ]
}`;

const ORDER_SCHEMA = `{
  "type": "object",
  "required": ["id", "customer", "items"],
  "properties": {
    "id": { "type": "integer" },
    "customer": { "type": "string" },
    "items": {
      "type": "array",
      "items": {
        "type": "object",
        "required": ["sku", "price", "qty"],
        "properties": {
          "sku": { "type": "string" },
          "price": { "type": "number" },
          "qty": { "type": "integer" }
        }
      }
    }
  }
}`;

const overOrder = { context: ORDER, schema: ORDER_SCHEMA };

export const EXAMPLES: readonly Example[] = [
  {
    title: "Expression: exact numbers",
    mode: "expr",
    source: "$: {\n  order: id,\n  amounts: map(items, item => item.price * item.qty)\n}",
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
  {
    title: "Process: charge an order",
    mode: "definition",
    source: process,
    cursorAt: "input.price *",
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
    cursorAt: "size(",
    context: `{
  "inputs": { "branch": "fix/login" },
  "generation": 2,
  "nodes": { "diagnose": { "output": { "files": ["login.ts", "token.ts"] } } }
}`,
  },
];

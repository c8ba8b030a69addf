// Jobs as people have them, each beside the JavaScript that they would otherwise write.

import { createRequire } from "node:module";
import { Environment } from "@marcbachmann/cel-js";
import Decimal from "decimal.js";
import Handlebars from "handlebars";
import { stringify } from "lossless-json";

/**
 * @typedef {object} Job
 * @property {string} title
 * @property {"expr" | "template" | "cel"} syntax
 * @property {string} source
 * @property {import("./records.js").Form} form Its records.
 * @property {(context: any) => unknown} byHand The exact result, from a record that lossless-json has read.
 * @property {{ name: string, run: (context: any) => unknown }} rival What it is timed against, on `JSON.parse`.
 * @property {number} least The lead that `evaluateLines` should have.
 */

const Exact = Decimal.clone({ precision: 200 });

/** A payment provider's invoice, whose prices are strings. @param {any} draw */
function invoice(draw) {
  return stringify({
    id: `in_${draw.digits(14, 36)}`,
    created: draw.time(),
    customer: { id: `cus_${draw.digits(10, 36)}`, email: `user${draw.digits(4)}@example.com` },
    currency: draw.pick(["eur", "usd", "gbp"]),
    tax: draw.decimal(0.05, 0.25),
    lines: Array.from({ length: draw.whole(3, 12) }, () => ({
      sku: `SKU-${draw.digits(5)}`,
      kind: draw.pick(["goods", "goods", "goods", "service", "shipping", "credit"]),
      description: draw.words(2, 6),
      unit_price: String(draw.decimal(1, 300, draw.pick([2, 2, 2, 3]))),
      qty: draw.whole(1, 9),
    })),
  });
}

/** @type {Job} */
const invoiceTotal = {
  title: "an exact invoice total",
  syntax: "expr",
  source: '$: fixed(sum(filter(lines, l => l.kind != "credit"), l => number(l.unit_price) * l.qty) * (1 + tax), 2)',
  form: { title: "invoices", write: invoice },
  byHand: ({ lines, tax }) =>
    lines
      .filter((line) => line.kind !== "credit")
      .reduce((total, line) => total.plus(new Exact(line.unit_price).times(String(line.qty))), new Exact(0))
      .times(new Exact(String(tax)).plus(1))
      .toFixed(2),
  rival: {
    name: "JavaScript on doubles",
    run: ({ lines, tax }) => {
      let total = 0;
      for (const line of lines) if (line.kind !== "credit") total += Number(line.unit_price) * line.qty;
      return (total * (1 + tax)).toFixed(2);
    },
  },
  least: 3,
};

/** An order whose lines name their warehouse by a code. @param {any} draw */
function shipment(draw) {
  return stringify({
    id: `ord_${draw.digits(10, 36)}`,
    created: draw.time(),
    warehouses: { "eu-west": "Lisbon", "eu-north": "Oslo", "us-east": "Austin" },
    lines: Array.from({ length: draw.whole(3, 12) }, () => ({
      sku: `SKU-${draw.digits(5)}`,
      status: draw.pick(["shipped", "shipped", "shipped", "backordered"]),
      from: draw.pick(["eu-west", "eu-north", "us-east"]),
      price: draw.decimal(1, 300, 2),
      qty: draw.whole(1, 20),
    })),
  });
}

const handlebars = Handlebars.create();
handlebars.registerHelper({
  eq: (left, right) => left === right,
  line: (sku, qty, price) => `${sku.padEnd(12)} ${String(qty).padStart(3)} x ${price.toFixed(2).padStart(8)}`,
});

/** @type {Job} */
const packingSlip = {
  title: "a template with eq, printf and index",
  syntax: "template",
  source:
    'Order {{ .id }}\n{{ range .lines }}{{ printf "%-12s %3d x %8.2f" .sku .qty .price }} ' +
    '{{ if eq .status "shipped" }}from {{ index $.warehouses .from }}{{ else }}to follow{{ end }}\n{{ end }}',
  form: { title: "shipments", write: shipment },
  byHand: ({ id, warehouses, lines }) =>
    lines.reduce((text, { sku, qty, price, status, from }) => {
      const amount = `${String(qty).padStart(3)} x ${new Exact(String(price)).toFixed(2).padStart(8)}`;
      return `${text}${sku.padEnd(12)} ${amount} ${status === "shipped" ? `from ${warehouses[from]}` : "to follow"}\n`;
    }, `Order ${id}\n`),
  rival: {
    name: "Handlebars with helpers",
    run: handlebars.compile(
      "Order {{id}}\n{{#each lines}}{{line sku qty price}} " +
        '{{#if (eq status "shipped")}}from {{lookup @root.warehouses from}}{{else}}to follow{{/if}}\n{{/each}}',
      { noEscape: true, ignoreStandalone: true },
    ),
  },
  least: 6,
};

/** GitHub's example bodies. A few of them give a repository's times in seconds, and are left out. */
const WEBHOOKS = createRequire(import.meta.url)("@octokit/webhooks-examples")
  .flatMap(({ examples }) => examples)
  .filter(({ repository }) => typeof repository?.created_at === "string");

const CHANGED_LATER = "timestamp(repository.updated_at) - timestamp(repository.created_at) > duration('24h')";

/** @type {Job} */
const timestampFilter = {
  title: "a filter that compares timestamps",
  syntax: "cel",
  source: CHANGED_LATER,
  form: { title: "webhook bodies", write: (draw) => JSON.stringify(draw.pick(WEBHOOKS)) },
  byHand: ({ repository }) => Date.parse(repository.updated_at) - Date.parse(repository.created_at) > 86_400_000,
  rival: {
    name: "@marcbachmann/cel-js",
    run: new Environment().registerVariable("repository", "map").parse(CHANGED_LATER),
  },
  least: 5,
};

/** @type {Record<string, Job>} */
export const JOBS = { timestampFilter, invoiceTotal, packingSlip };

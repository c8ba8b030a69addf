// Jobs as people have them, each beside the JavaScript that they would otherwise write.

import Decimal from "decimal.js";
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

/** @type {Record<string, Job>} */
export const JOBS = { invoiceTotal };

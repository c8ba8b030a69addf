// Seeded records, built as JS values whose numbers keep their text, so that ids and prices are written as they are.

import { LosslessNumber, stringify } from "lossless-json";

const WORDS = {
  mixed: `parcel window north copper delivery review linen after garden second order table invoice morning please quiet
    ribbon station weekly harbour return leave door spare blue large cotton kettle shelf lamp café Zürich`,
  nonAscii: `заказ доставка проверка окно 注文 配送 確認 請求書 窓口 παραγγελία τιμολόγιο طلب توصيل 주문 배송 größe 📦 ✓`,
};
const NAMES = ["Ada Okafor", "Tom Lindqvist", "Priya Raman", "José Muñoz", "Mei Tanaka", "Sam O'Neil", "Łucja Wójcik"];
const CITIES = ["Lisbon", "Leeds", "München", "Osaka", "Austin", "Nairobi", "São Paulo", "Oslo"];
const STATUSES = ["completed", "completed", "completed", "failed", "blocked"];

/** A small generator (mulberry32) and the draws that records need. */
class Draw {
  /** @param {number} seed @param {string} words */
  constructor(seed, words) {
    this.state = seed;
    this.vocabulary = words.split(/\s+/);
  }

  fraction() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** @param {number} low @param {number} high */
  whole(low, high) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** @template T @param {readonly T[]} choices */
  pick(choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  /** @param {number} length */
  digits(length, radix = 10) {
    return Array.from({ length }, () => this.whole(0, radix - 1).toString(radix)).join("");
  }

  /** @param {number} low @param {number} high */
  decimal(low, high, places = 2) {
    return new LosslessNumber((low + this.fraction() * (high - low)).toFixed(places));
  }

  /** @param {number} fewest @param {number} most */
  words(fewest, most) {
    return Array.from({ length: this.whole(fewest, most) }, () => this.pick(this.vocabulary)).join(" ");
  }

  time() {
    return new Date(Date.UTC(2026, 0, 1) + this.whole(0, 3e7) * 1000).toISOString();
  }
}

/** @param {Draw} draw */
function record(draw) {
  const taskId = `task_${draw.digits(8, 16)}`;
  return {
    event: {
      seq: draw.whole(1, 5e6),
      kind: "task.status_changed",
      at: draw.time(),
      task_id: draw.fraction() < 0.8 ? taskId : `task_${draw.digits(8, 16)}`,
      payload: { from_status: "running", to_status: draw.pick(STATUSES), score: draw.decimal(0.6, 1) },
    },
    inputs: { task_id: taskId, topic: draw.words(2, 4), urgent: draw.fraction() < 0.3 },
    config: {
      base_url: "https://api.example.com/v2",
      tax: draw.decimal(0.05, 0.25),
      fx_rate: draw.decimal(0.7, 1.6, 4),
    },
    input: order(draw),
    trace: { id: draw.digits(16, 16), retries: draw.whole(0, 3), tags: [draw.words(1, 1), draw.words(1, 1)] },
  };
}

/** @param {Draw} draw */
function order(draw) {
  return {
    order_id: new LosslessNumber(`${draw.whole(1, 8)}${draw.digits(18)}`),
    customer: {
      name: draw.pick(NAMES),
      email: `user${draw.digits(draw.whole(2, 6))}@example.com`,
      phone: draw.fraction() < 0.5 ? null : `+44${draw.digits(10)}`,
      address: { city: draw.pick(CITIES), zip: draw.digits(5) },
    },
    items: Array.from({ length: draw.whole(3, 5) }, () => ({
      sku: `SKU-${draw.digits(5)}`,
      name: draw.words(1, 3),
      price: draw.decimal(1, 300),
      qty: draw.whole(1, 9),
    })),
    price: draw.decimal(20, 900),
    qty: draw.whole(1, 12),
    discount: draw.decimal(0, 15),
    shipping: draw.decimal(2, 30),
    installments: draw.pick([1, 3, 6, 7, 12]),
    note: draw.fraction() < 0.4 ? null : `${draw.words(1, 3)} "${draw.words(1, 2)}"\n${draw.words(1, 3)}`,
  };
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
function isPlainObject(value) {
  return value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** @param {unknown} value @param {Draw} draw @returns {unknown} */
function shuffled(value, draw) {
  if (Array.isArray(value)) return value.map((item) => shuffled(item, draw));
  if (!isPlainObject(value)) return value;
  const ranked = Object.entries(value).map(([key, member]) => ({ key, member, rank: draw.fraction() }));
  ranked.sort((left, right) => left.rank - right.rank);
  return Object.fromEntries(ranked.map(({ key, member }) => [key, shuffled(member, draw)]));
}

/** @param {unknown} value @param {readonly string[]} references @returns {unknown} */
function onlyRead(value, references, path = "") {
  if (Array.isArray(value)) return value.slice(0, 1);
  if (!isPlainObject(value)) return value;
  const kept = Object.entries(value).flatMap(([key, member]) => {
    const isRead = references.some((reference) => `${reference.replace("[*]", "")}.`.startsWith(`${path}${key}.`));
    return isRead ? [[key, onlyRead(member, references, `${path}${key}.`)]] : [];
  });
  return Object.fromEntries(kept);
}

/** @param {Draw} draw @param {number} entries */
function withAudit(draw, entries) {
  const { event, inputs, ...rest } = record(draw);
  const audit = Array.from({ length: entries }, () => ({
    at: draw.time(),
    amount: draw.decimal(1, 5000),
    ok: draw.fraction() < 0.9,
    text: draw.words(3, 12),
  }));
  return { event, inputs, audit, ...rest };
}

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {(draw: Draw, references: readonly string[]) => string} write
 * @property {number} [batch] Records in one timed call.
 * @property {string} [words]
 * @property {boolean} [spansLines]
 */

/** @type {Record<string, Form>} */
export const FORMS = {
  plain: { title: "about 1 KB", write: (draw) => stringify(record(draw)) },
  pretty: { title: "pretty-printed", spansLines: true, write: (draw) => stringify(record(draw), undefined, 2) },
  spaced: {
    title: "a space after each colon and comma",
    write: (draw) => stringify(record(draw), undefined, 1).replace(/,\n */g, ", ").replace(/\n */g, ""),
  },
  shuffled: { title: "keys in changing order", write: (draw) => stringify(shuffled(record(draw), draw)) },
  nonAscii: {
    title: "mostly non-ASCII",
    words: WORDS.nonAscii,
    write: (draw) => stringify({ description: draw.words(130, 170), ...record(draw) }),
  },
  small: {
    title: "about 100 B, or just the fields read",
    write: (draw, references) => {
      const read = onlyRead(record(draw), references);
      const missing = 90 - stringify(read).length;
      return stringify(missing > 0 ? { trace: draw.digits(missing, 16), ...read } : read);
    },
  },
  large: { title: "about 100 KB", batch: 4, write: (draw) => stringify(withAudit(draw, draw.whole(760, 920))) },
};

/**
 * The same JSON texts on every run.
 * @param {number} count @param {Form} form @param {readonly string[]} references What the workload reads.
 */
export function makeRecords(count, form = FORMS.plain, references = []) {
  const draw = new Draw(20_260_101, form.words ?? WORDS.mixed);
  return Array.from({ length: count }, () => form.write(draw, references));
}

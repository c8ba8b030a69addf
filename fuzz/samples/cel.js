import { readCases } from "./cases.js";

const context = `{"i":7,"d":0.5,"big":9007199254740993,"s":"héllo 😀","ok":true,"none":null,"xs":[1,2,3],
  "m":{"a":1,"b":[{"a":"x"},{"a":"y"}]},"at":"2026-03-01T10:00:00Z"}`;

const SOURCES = [
  "i + 1 > 2 && ok || !ok",
  "-i * 3 / 2 % 5 == -0x0",
  "d * 2.0 - 1e-3 <= double(i)",
  "[i / 3 + d, d * 0.1 - size(xs), int(i) / 2 * 1.5, double(d) * 0.1 + i, -big % 7 == 2.0, string(i / 8)]",
  "d * 3 >= 1.50000000000000000001 || xs[i - 6] / 0.0 < 1 || has(gone)",
  "big - 1 != 9007199254740992 ? [i, d] : []",
  "has(m.a) && m['a'] == 1 && m.b[0].a in ['x', \"y\"]",
  "xs.map(x, x * i).filter(x, x > 7)",
  "xs.all(x, xs.exists(y, y >= x)) && m.exists_one(k, k == 'a')",
  "s.startsWith('h\\u00e9') && s.contains(r'\\d') || s.endsWith('''😀''')",
  "s.matches('^h.l+o') // a comment\n  && size(s) + size(xs) == 10",
  "{'k': s + string(i), 'n': none}",
  "int('12') + int(d) < int(2u) || dyn(none) == null",
  "m.gone > 1 || 1 / 0 == 1 || ok",
  "size(b'\\xff\\001') == 2 && type(i) == int",
  "timestamp(at) + duration('1h30m') > timestamp('2026-01-01T00:00:00Z')",
  "[uint(s.size()), bytes(s).size(), bool('T'), optional.unwrap([m.?a, m.?z]), {i: 1, ok: 2}[7], matches(s, s)]",
  "cel.bind(t, timestamp(at), [t.getFullYear(), t.getMonth(), t.getDate(), t.getDayOfMonth(), t.getDayOfWeek()])",
  "cel.bind(t, timestamp(at), [t.getDayOfYear('Asia/Tokyo'), t.getMinutes('+05:30'), t.getSeconds(), t.getMilliseconds()])",
  "[timestamp(at) - timestamp(i), string(duration(string(d) + 'h')), int(timestamp(at) - duration('1ns'))]",
];

export const CEL_CASES = [...SOURCES.map((source) => ({ source, context })), ...readCases("cel-functions")];

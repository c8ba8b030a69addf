import type { Ambiguity } from "./scalar-messages.ts";

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(Z|[-+](?:[01]\d|2[0-4]):[0-5]\d)?)?$/;
const NANOSECOND_PLACES = 9;

/** The text that Go's reader gives back for a timestamp, which is RFC 3339. Nothing if it does not take it for one. */
export function goTimestamp(written: string): string | undefined {
  const match = TIMESTAMP.exec(written);
  if (!match) return undefined;
  const [, year, month, day, separator = "", hour = "0", minute = "0", second = "0", fraction = "", zone] = match;
  // After a `T` there must be a zone, and after a space there must be none.
  if (/t/i.test(separator) !== (zone !== undefined)) return undefined;
  const padded = (...fields: string[]): string[] => fields.map((field) => field.padStart(2, "0"));
  const local = `${padded(year, month, day).join("-")}T${padded(hour, minute, second).join(":")}`;
  // `Date` carries a day that the month lacks into the next month.
  if (!new Date(`${local}Z`).toJSON()?.startsWith(local)) return undefined;
  const places = fraction.slice(0, NANOSECOND_PLACES).replace(/0+$/, "");
  return `${local}${places && `.${places}`}${zone === undefined || zone.endsWith("00:00") ? "Z" : zone}`;
}

/** A timestamp that the engines would hand on in another spelling than it was written in. */
export function ambiguousTimestamp(written: string): Ambiguity | undefined {
  const alternative = goTimestamp(written);
  return alternative === undefined || alternative === written ? undefined : { cause: "timestamp", alternative };
}

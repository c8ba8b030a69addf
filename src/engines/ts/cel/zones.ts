import type { Site } from "../../../ir/nodes.ts";
import type { State } from "../state.ts";

const OFFSET = /^([+-]?)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;

/** Seconds ahead of UTC for a text such as `+11:00`, which `Intl` does not take on every runtime. */
export function offsetSeconds(text: string): number | undefined {
  const match = OFFSET.exec(text);
  if (match === null) return undefined;
  const seconds = Number(match[2]) * 3600 + Number(match[3]) * 60 + Number(match[4] ?? 0);
  return match[1] === "-" ? -seconds : seconds;
}

const FORMAT_STEPS = 128;
const LOAD_STEPS = 4096;
const KEPT_ZONES = 64;
const LONGEST_NAME = 64;
const formats = /* @__PURE__ */ new Map<string, Intl.DateTimeFormat>();

/** Seconds that a zone is ahead of UTC at one moment. Nothing if there is no such zone. */
export function zoneOffset(state: State, zone: string, milliseconds: number, site: Site): number | undefined {
  if (zone === "UTC" || zone === "") return 0;
  if (zone.length > LONGEST_NAME) return undefined;
  if (/^[\d+-]/.test(zone)) return offsetSeconds(zone);
  state.spend(formats.has(zone) ? FORMAT_STEPS : LOAD_STEPS, site);
  const offset = (formats.get(zone) ?? loadZone(zone))?.format(milliseconds).split("GMT")[1];
  return offset === undefined ? undefined : (offsetSeconds(offset) ?? 0);
}

function loadZone(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    if (formats.size >= KEPT_ZONES) formats.clear();
    formats.set(timeZone, format);
    return format;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

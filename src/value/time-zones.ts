/** The seconds that a zone is ahead of UTC at a moment, which is in milliseconds since 1970. */
export type TimeZone = (moment: number) => number;

const OFFSET = /^([+-]?)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;

/** For a text such as `+11:00`, which `Intl` does not take on every runtime. */
function offsetSeconds(text: string): number | undefined {
  const match = OFFSET.exec(text);
  if (match === null) return undefined;
  const seconds = Number(match[2]) * 3600 + Number(match[3]) * 60 + Number(match[4] ?? 0);
  return match[1] === "-" ? -seconds : seconds;
}

/** Some runtimes also take names that IANA does not have, and read BST as the time of Bangladesh. */
const NOT_IANA = /^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)[a-z]{3}$|^SystemV\//i;
const KEPT_ZONES = 64;
const LONGEST_NAME = 64;
const loaded = /* @__PURE__ */ new Map<string, TimeZone>();

export function isOffsetOrUtc(name: string): boolean {
  return name === "UTC" || /^[\d+-]/.test(name);
}

export function isLoadedZone(name: string): boolean {
  return loaded.has(name);
}

/** An IANA name, `UTC` or an offset. Nothing for any other text. */
export function timeZoneNamed(name: string): TimeZone | undefined {
  if (name.length > LONGEST_NAME || NOT_IANA.test(name)) return undefined;
  if (!isOffsetOrUtc(name)) return loaded.get(name) ?? load(name);
  const offset = name === "UTC" ? 0 : offsetSeconds(name);
  return offset === undefined ? undefined : () => offset;
}

function load(timeZone: string): TimeZone | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    const zone: TimeZone = (moment) => offsetSeconds(format.format(moment).split("GMT")[1]) ?? 0;
    if (loaded.size >= KEPT_ZONES) loaded.clear();
    loaded.set(timeZone, zone);
    return zone;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

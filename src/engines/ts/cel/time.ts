import { ZONE_LOAD_STEPS, ZONE_STEPS } from "../../../../assembly/shared/steps.ts";
import type { Site } from "../../../ir/nodes.ts";
import {
  durationText,
  HOUR,
  isDuration,
  isTimestamp,
  MILLISECOND,
  MINUTE,
  SECOND,
  timestampText,
  unitsSinceEpoch,
} from "../../../value/time.ts";
import { isLoadedZone, isOffsetOrUtc, timeZoneNamed } from "../../../value/time-zones.ts";
import type { State } from "../state.ts";
import { CelError, Count, Int } from "./values.ts";

const DAY_IN_MILLISECONDS = 86_400_000;

export function makeTimestamp(nanoseconds: bigint, site: Site): Count | CelError {
  return isTimestamp(nanoseconds) ? new Count("timestamp", nanoseconds) : new CelError(site, { why: "timeOutOfRange" });
}

export function makeDuration(nanoseconds: bigint, site: Site): Count | CelError {
  return isDuration(nanoseconds) ? new Count("duration", nanoseconds) : new CelError(site, { why: "timeOutOfRange" });
}

export function timeText({ typeName, value }: Count): string {
  return typeName === "duration" ? durationText(value) : timestampText(value);
}

const CALENDAR: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_IN_MILLISECONDS,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export function timestampPart(state: State, part: string, time: bigint, zone: string, site: Site): Int | CelError {
  const milliseconds = Number(unitsSinceEpoch(time, MILLISECOND));
  if (!isOffsetOrUtc(zone)) state.spend(isLoadedZone(zone) ? ZONE_STEPS : ZONE_LOAD_STEPS, site);
  const offset = timeZoneNamed(zone)?.(milliseconds);
  if (offset === undefined) return new CelError(site, { why: "unknownZone" });
  return new Int(CALENDAR[part](new Date(milliseconds + offset * 1000)));
}

/** The whole duration in hours, minutes or seconds; but only the milliseconds beyond its seconds. */
export function durationPart(part: string, duration: bigint): Int {
  if (part === "getMilliseconds") return new Int(Number((duration % SECOND) / MILLISECOND));
  return new Int(Number(duration / (part === "getHours" ? HOUR : part === "getMinutes" ? MINUTE : SECOND)));
}

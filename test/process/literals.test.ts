import { expect, test } from "vitest";
import { envName } from "../../src/dialects/process/literals/env-name.ts";
import { matchesCode } from "../../src/dialects/process/literals/failure-codes.ts";
import { isDuration, isInstant, isTimeZone } from "../../src/dialects/process/literals/time.ts";

const forms = [
  ["a duration", isDuration, ["0s", "5ms", "1d 2h30m", "2mo", "1y 1w"], ["", "500", "5 s", "1.5h", "-1s", "5S", "1h "]],
  [
    "an instant",
    isInstant,
    [
      ...[
        "2031-01-05T08:00:00Z",
        "2031-01-05T08:00:00.5+02:00",
        "2032-02-29",
        "2031-01-05 08:00",
        "2031-01-05T08:00:30",
      ],
      ...["+2d 08:00", "+1d 2h 08:00:30", "08:00", "mon 09:00", "*:*:0/10", "*-*-01 00:00", "2031-01-05 *:0/15"],
    ],
    [
      ...["", "tomorrow", "2031-02-29", "2031-13-01", "2031-01-05T25:00:00Z", "24:00", "08:60", "8", "1:2:3:4"],
      ...["+2d", "+2d *:00", "monday 09:00", "mon", "*-02-30 08:00", "*:0/0", "*-*-*", "5s"],
    ],
  ],
  [
    "a time zone",
    isTimeZone,
    ["UTC", "+02:00", "-11:30", "Europe/Prague", "Etc/GMT+1"],
    ["CET", "utc", "+2", "+25:00", "/"],
  ],
];

test.each(forms)("%s is told from what is not one", (_form, isForm, accepted, refused) => {
  expect(accepted.filter((text) => !isForm(text))).toEqual([]);
  expect(refused.filter(isForm)).toEqual([]);
});

test.each([
  ["order-flow", "ORDER_FLOW"],
  ["apiURL", "API_URL"],
  ["URLPath", "URL_PATH"],
  ["s3Bucket", "S3_BUCKET"],
  ["a -- b", "A_B"],
])("%s is %s in the environment", (name, expected) => expect(envName(name)).toBe(expected));

test.each([
  ["http.4%", "http.404", true],
  ["%", "anything", true],
  ["%.timeout", "pre.timeout", true],
  ["a%b%b", "ab", false],
  ["ab%ba", "aba", false],
  ["http.4_4", "http.404", false],
  ["http.404", "httpx404", false],
  ["output.invalid", "result.invalid", true],
  ["output.%", "result.too_large", true],
  ["output.other", "result.other", false],
])("the pattern %s against %s is %s", (pattern, code, expected) => expect(matchesCode(pattern, code)).toBe(expected));

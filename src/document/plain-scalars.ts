import type { Problem } from "../source/diagnostic.ts";
import { type DocumentKind, isReadByGo } from "./kind.ts";
import type { YamlScalar } from "./nodes.ts";
import { jsonSpelling, readNumber } from "./numbers.ts";
import { ambiguousScalar, notJsonNumber } from "./scalar-messages.ts";
import { ambiguousTimestamp, goTimestamp } from "./timestamps.ts";

const NULL = /^(?:~|null|Null|NULL)?$/;
const BOOLEAN = /^(?:true|True|TRUE|false|False|FALSE)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** The value of unquoted text, or the reason that it has no certain one. */
export function readPlain(written: string, kind: DocumentKind): { value: YamlScalar["value"] } | Problem {
  if (NULL.test(written)) return { value: null };
  if (BOOLEAN.test(written)) return { value: /^t/i.test(written) };
  if (NOT_FINITE.test(written)) return notJsonNumber(written);
  const reading = readNumber(written, kind) ?? (isReadByGo(kind) ? ambiguousTimestamp(written) : undefined);
  if (reading === undefined) return { value: written };
  return "cause" in reading ? ambiguousScalar(written, reading) : reading;
}

const isInteger = (written: string): boolean => /^[-+]?(?:0x|[^.e]*$)/i.test(written) && isNumber(written);
const isNumber = (written: string): boolean => NOT_FINITE.test(written) || jsonSpelling(written) !== undefined;

/** The tags that a scalar may have, each with a test of the text that it fits. */
export const SCALAR_TAGS: Readonly<Record<string, (written: string) => boolean>> = {
  str: () => true,
  int: isInteger,
  float: isNumber,
  bool: (written) => BOOLEAN.test(written),
  null: (written) => NULL.test(written),
  timestamp: (written) => goTimestamp(written) !== undefined,
  merge: (written) => written === "<<",
};

/** YAML 1.1's other words for true and false. A Loop's boolean fields take them; everywhere else they are text. */
export function booleanWord(text: string): boolean | undefined {
  if (/^(?:y|Y|yes|Yes|YES|on|On|ON)$/.test(text)) return true;
  return /^(?:n|N|no|No|NO|off|Off|OFF)$/.test(text) ? false : undefined;
}

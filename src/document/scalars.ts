import { CST, type Scalar } from "yaml";
import type { Span } from "../source/span.ts";
import { numberFromText } from "../value/number.ts";
import type { Numeric } from "../value/value.ts";
import type { YamlScalar } from "./nodes.ts";
import { type ScalarStyle, scalarLocator } from "./position-map.ts";

const DECIMAL = /^(?:\+|(-))?(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$/;

/** The exact number that YAML text means, spelt as written if JSON allows that. Nothing for `.inf` and `.nan`. */
export function yamlNumber(written: string): Numeric | undefined {
  if (/^0[xo]/.test(written)) return numberFromText(BigInt(written).toString());
  const match = DECIMAL.exec(written);
  if (!match) return undefined;
  const [, sign = "", whole, fraction, exponent = ""] = match;
  return numberFromText(`${sign}${whole.replace(/^0+/, "") || "0"}${fraction ? `.${fraction}` : ""}${exponent}`);
}

export function constantScalar(value: null | boolean | Numeric, span: Span): YamlScalar {
  return { kind: "scalar", value, span, locate: () => span };
}

export function stringScalar(text: string, value: string, span: Span, type: Scalar.Type | undefined): YamlScalar {
  return { kind: "scalar", value, span, locate: scalarLocator(text, span, styleOf(type), value) };
}

/** The string that a slot without quotes was meant to be. */
export function intendedScalar(text: string, span: Span): YamlScalar {
  const source = text.slice(span.start, span.end);
  const { value } = CST.resolveAsScalar({ type: "scalar", offset: 0, indent: 0, source }, false, () => {});
  return stringScalar(text, value, span, "PLAIN");
}

function styleOf(type: Scalar.Type | undefined): ScalarStyle {
  if (type === "QUOTE_SINGLE") return "single";
  if (type === "QUOTE_DOUBLE") return "double";
  return type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL" ? "block" : "plain";
}

import type { CelLiteral } from "../../../ir/nodes.ts";
import { intOf } from "./numbers.ts";
import { Bytes, type CelValue, Count, Double, TypeValue } from "./values.ts";

export function literalValue(literal: CelLiteral): CelValue {
  switch (literal.type) {
    case "int":
      return intOf(literal.value);
    case "uint":
    case "timestamp":
    case "duration":
      return new Count(literal.type, literal.value);
    case "double":
      return new Double(literal.value, literal.written);
    case "bytes":
      return new Bytes(literal.value);
    case "type":
      return new TypeValue(literal.value);
  }
}

import { FailureCode } from "../../../assembly/shared/failures.ts";
import { COMPUTED_PATTERN } from "../../../assembly/shared/layout.ts";
import type { Image } from "../../../bindings/image.ts";
import type { Pattern } from "../../types/schema.ts";
import { doubleOfString } from "../../value/cel-text.ts";
import { PatternCache } from "../patterns.ts";
import type { Bytecode } from "./emit.ts";

/** The bytecode with the answers to what the core asks while it runs. */
export function imageOf({ words, relocations, patterns }: Bytecode): Image {
  let cache: PatternCache | undefined;
  let computed: Pattern | undefined;
  return {
    words,
    relocations,
    matches: (pattern, text) => (pattern === COMPUTED_PATTERN ? computed : patterns[pattern])?.test(text) === true,
    compilePattern: (source) => {
      cache ??= new PatternCache();
      const known = cache.get(source);
      computed = known ?? cache.compile(source);
      return known ? -known.size : (computed?.size ?? 0);
    },
    readDouble: (text) => {
      const double = doubleOfString(text);
      if (typeof double === "number") return double;
      return { why: double === "overflow" ? FailureCode.IntOverflow : FailureCode.BadConversion };
    },
    placement: undefined,
  };
}

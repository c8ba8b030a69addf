import { SlotwiseError } from "../source/error.ts";
import { exhaustionAsLimit } from "../value/walk.ts";
import type { YamlField } from "./field.ts";

/** Running out of steps or stack is a fault of the document, so it is reported at `root` and gives nothing. */
export function withinLimits<Checked>(root: YamlField, check: () => Checked): Checked | undefined {
  try {
    return check();
  } catch (thrown) {
    const error = exhaustionAsLimit(thrown, "compile");
    if (!(error instanceof SlotwiseError) || error.code !== "limit_exceeded") throw error;
    // Unlike `reportAtStart`, this is heard even where a directive leaves the root unchecked.
    root.reportAtKey(error.diagnostics[0]);
    return undefined;
  }
}

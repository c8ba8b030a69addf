import type { Problem } from "../../../source/diagnostic.ts";
import { listNames, quote, type Suggestion } from "../../../source/names.ts";
import { formatPath } from "../../../source/path.ts";
import type { Conflict } from "../../../types/overlap.ts";
import { unpublishable } from "../rules/shared.ts";

export function toolRefuses(tool: string, { path, words, help }: Conflict): Problem {
  return unpublishable("tool_params_invalid", `for ${quote(tool)}, ${formatPath(path) || "the call"} ${words}`, help);
}

export function unknownLoop(name: string, suggestion: Suggestion): Problem {
  const message = `no Loop that was loaded is named ${quote(name)}, so this call is not checked`;
  return { code: "unknown_loop", message, ...suggestion };
}

export function childRefuses(child: string, input: string, { path, words, help }: Conflict): Problem {
  return unpublishable("child_input_invalid", `for ${quote(child)}, ${formatPath([input, ...path])} ${words}`, help);
}

export function childLacksInput(child: string, input: string, suggestion: Suggestion): Problem {
  return { ...unpublishable("child_input_invalid", `${quote(child)} has no input ${quote(input)}`), ...suggestion };
}

export function childInputsMissing(child: string, inputs: readonly string[]): Problem {
  return {
    code: "child_input_missing",
    message: `${quote(child)} requires ${listNames(inputs)}, which this call leaves out`,
    help: "add it under params.inputs, unless the workspace's configuration gives a default",
  };
}

import type { DialectOptions } from "../dialects/definition.ts";
import { type DataPlace, dataDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { nearestName, quote } from "../source/names.ts";
import { getOwn, isObject, keysOf } from "../value/kind.ts";
import { badCatalog } from "./messages.ts";

/** The tools that Loops may call, by id, each with the JSON Schema of its output if that is known. */
export type ToolCatalog = Readonly<Record<string, Tool>>;

/** One entry of a catalog. */
interface Tool {
  /** The JSON Schema of its output. */
  readonly output_schema?: unknown;
}

export function readCatalog(catalog: unknown): DialectOptions["tools"] {
  if (!isObject(catalog)) throw refusal("it must be an object", { path: [] });
  const objects = Object.entries(catalog).filter(([, tool]) => isObject(tool));
  if (objects.length > 0 && !objects.some(([id, tool]) => resemblesTool(id, tool))) {
    throw refusal("none of its entries is a tool", { path: [] });
  }
  return new Map(
    keysOf(catalog).map((id) => {
      const tool = catalog[id];
      if (!isObject(tool)) throw refusal(`the entry ${quote(id)} must be an object`, { path: [id] });
      const schema = getOwn(tool, "output_schema");
      // Other keys are the host's own, but a slip such as `outputSchema` would leave the tool unchecked in silence.
      const slip = schema === undefined ? nearestName("output_schema", keysOf(tool).filter(isAboutOutput)) : undefined;
      if (slip)
        throw refusal(`the entry ${quote(id)} has ${quote(slip)} for output_schema`, { path: [id, slip], onKey: true });
      return [id, { output_schema: schema ?? undefined, input_schema: getOwn(tool, "input_schema") ?? undefined }];
    }),
  );
}

function refusal(cause: string, place: DataPlace): SlotwiseError {
  return new SlotwiseError("compile", [dataDiagnostic(badCatalog(cause), place)]);
}

/** Any file of objects, such as a manifest or a `tsconfig.json`, would otherwise pass for tools of unknown output. */
function resemblesTool(id: string, tool: unknown): boolean {
  const keys = isObject(tool) ? keysOf(tool) : [];
  if (keys.includes("description")) return id !== "extension";
  return id.includes("__") || keys.length === 0 || keys.some((key) => /^(?:in|out)put_?schema$/i.test(key));
}

/** `input_schema` is as near as a slip, and is not one. */
function isAboutOutput(key: string): boolean {
  return !/^in/i.test(key);
}

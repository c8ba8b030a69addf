// The tools that Loops may call: from a catalog, or from the manifest of a CompozyOS extension.

import type { ToolSchemas } from "../dialects/definition.ts";
import type { YamlField } from "../dialects/field.ts";
import { type DataLocation, dataDiagnostic } from "../source/diagnostic.ts";
import { SlotwiseError } from "../source/error.ts";
import { nearestName, quote } from "../source/names.ts";
import type { Path } from "../source/path.ts";
import { getOwn, isArray, isObject, keysOf } from "../value/kind.ts";
import type { Value, ValueObject } from "../value/value.ts";
import { badCatalog, badManifest } from "./messages.ts";

/** The tools that Loops may call, by id, each with the JSON Schemas that are known of it. */
export type ToolCatalog = Readonly<Record<string, Tool>>;

/** The `extension.json` of a CompozyOS extension. Keys that are not named here are ignored. */
export interface ExtensionManifest {
  /** Holds the extension's `name`, unless that stands at the top. */
  readonly extension?: { readonly name?: string };
  /** The extension's name. */
  readonly name?: string;
  /** A tool's id is its `id`, or else `ext__<name>__<key>`. */
  readonly resources?: { readonly tools?: ToolCatalog };
}

/** One entry of a catalog. */
interface Tool {
  /** In a manifest, the id that Loops call it by. */
  readonly id?: string;
  /** The JSON Schema of its arguments. */
  readonly input_schema?: unknown;
  /** The JSON Schema of its output. */
  readonly output_schema?: unknown;
}

type ToolEntry = [id: string, schemas: ToolSchemas];
/** Is told what is wrong, and where. Reading goes on if it returns. */
type Refuse = (cause: string, place: DataLocation) => void;

/** Reads the option `tools`, and throws for its first fault. */
export function readTools(given: unknown): ToolEntry[] {
  const refuse: Refuse = (cause, place) => {
    throw new SlotwiseError("compile", [dataDiagnostic(badCatalog(cause), place)]);
  };
  const read = (source: unknown, path: Path): ToolEntry[] => {
    if (isObject(source)) return (isManifest(source) ? readManifest : readCatalog)(source, path, refuse);
    refuse("it must be a catalog, a manifest or a list of those", { path });
    return [];
  };
  return isArray(given) ? given.flatMap((source, index) => read(source, [index])) : read(given, []);
}

/** Reads a file named `extension.json`, and reports its faults there. Other programs use that name too. */
export function readManifestFile(root: YamlField): ToolEntry[] {
  const manifest = root.value();
  if (!isObject(manifest) || !isManifest(manifest)) return [];
  return readManifest(manifest, [], (cause, { path }) => root.nearest(path).reportAtKey(badManifest(cause)));
}

function isManifest(source: ValueObject): boolean {
  const { extension, name, resources } = source;
  if (isObject(extension) && typeof extension.name === "string") return true;
  return typeof name === "string" ? resources !== undefined : isObject(resources) && resources.tools !== undefined;
}

function readManifest({ extension, name: topName, resources }: ValueObject, path: Path, refuse: Refuse): ToolEntry[] {
  const name = (isObject(extension) ? extension.name : undefined) ?? topName;
  const tools = isObject(resources) ? (resources.tools ?? {}) : (resources ?? {});
  const toolsPath = [...path, "resources", "tools"];
  if (typeof name !== "string" || name.trim() === "") refuse("the extension has no name", { path });
  else if (!isObject(tools)) refuse("resources.tools must be an object, with a key for each tool", { path: toolsPath });
  else {
    return keysOf(tools).flatMap((key) => {
      const tool = tools[key];
      const id = isObject(tool) && typeof tool.id === "string" ? tool.id.trim() : "";
      return readTool(id || `ext__${idPart(name)}__${idPart(key)}`, tool, [...toolsPath, key], refuse);
    });
  }
  return [];
}

function idPart(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "_");
}

function readCatalog(catalog: ValueObject, path: Path, refuse: Refuse): ToolEntry[] {
  const objects = Object.entries(catalog).filter(([, tool]) => isObject(tool));
  if (objects.length > 0 && !objects.some(([id, tool]) => resemblesTool(id, tool))) {
    refuse("none of its entries is a tool", { path });
  }
  return keysOf(catalog).flatMap((id) => readTool(id, catalog[id], [...path, id], refuse));
}

function readTool(id: string, tool: Value | undefined, path: Path, refuse: Refuse): ToolEntry[] {
  if (!isObject(tool)) {
    refuse(`the entry ${quote(id)} must be an object`, { path });
    return [];
  }
  const [input, output] = [getOwn(tool, "input_schema"), getOwn(tool, "output_schema")];
  // Other keys are the host's own, but a slip such as `outputSchema` would leave the tool unchecked in silence.
  const slip = output === undefined ? nearestName("output_schema", keysOf(tool).filter(isAboutOutput)) : undefined;
  if (slip)
    refuse(`the entry ${quote(id)} has ${quote(slip)} for output_schema`, { path: [...path, slip], onKey: true });
  return [[id, { input_schema: input ?? undefined, output_schema: output ?? undefined }]];
}

/** Any file of objects, such as a `tsconfig.json`, would otherwise pass for tools of unknown output. */
function resemblesTool(id: string, tool: unknown): boolean {
  const keys = isObject(tool) ? keysOf(tool) : [];
  return (
    id.includes("__") || keys.length === 0 || keys.some((key) => /^(?:description|(?:in|out)put_?schema)$/i.test(key))
  );
}

/** `input_schema` is as near as a slip, and is not one. */
function isAboutOutput(key: string): boolean {
  return !/^in/i.test(key);
}

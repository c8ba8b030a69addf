import { quote, suggest } from "../../../source/names.ts";
import type { YamlField } from "../../field.ts";
import type { Input, LoopNode, NameTable } from "../model.ts";
import { filled } from "../read/fields.ts";
import { unpublishable } from "./shared.ts";

export const ENVIRONMENT_MODES = ["root", "worktree", "per_run", "directory"];
export const HARVEST_KINDS = ["sync", "async", "event_range", "channel_result"];

/** The key that each of two modes needs, and that no other may have. */
const KEY_OF_MODE = { worktree: "worktree_ref", directory: "directory" };
const CONTENT_RULE = /^(?:any|json|non_empty|contains:\s*\S.*|json_path:\s*[^.\s]+(?:\.[^.\s]+)*)$/s;
const RUNTIME_REFERENCE = /^\{\{-?\s*\$?\.inputs\.([\p{L}\p{N}_]+)\s*-?\}\}$/u;
const NETWORK_TOOLS = "compozy__network_";

export function checkEnvironment(environment: YamlField): void {
  const refuse = (message: string, help?: string): void =>
    environment.reportAtKey(unpublishable("environment_invalid", message, help));
  const mode = filled(environment, "mode")?.text?.trim().toLowerCase();
  if (mode !== undefined && !ENVIRONMENT_MODES.includes(mode)) {
    refuse(`"mode" cannot be ${quote(mode)}`, suggest(mode, ENVIRONMENT_MODES, "the choices are"));
    return;
  }
  const mismatch = Object.entries(KEY_OF_MODE).find(([owner, key]) => (mode === owner) !== !!filled(environment, key));
  if (mismatch) refuse(`mode: ${mismatch[0]} and the key "${mismatch[1]}" need each other`, "give both, or neither");
}

/** `params.runtime` as text must hand on a whole input. */
export function checkRuntimeReference({ field }: LoopNode, inputs: NameTable<Input>): void {
  const runtime = filled(field.given("params"), "runtime");
  if (runtime?.text === undefined) return;
  const name = RUNTIME_REFERENCE.exec(runtime.text.trim())?.[1];
  // An input that does not exist, or has a faulty type, has been reported.
  if (name !== undefined && (inputs.byName.get(name)?.form ?? "runtime") === "runtime") return;
  const help = 'write a mapping, or exactly "{{ .inputs.<name> }}" for an input of type runtime';
  runtime.report(unpublishable("runtime_validation", "this text is no reference to a runtime input", help));
}

export function checkHarvest({ field, kind }: LoopNode): void {
  const harvest = field.given("harvest");
  const message = harvest && harvestFault(harvest, kind === "tool" ? field.get("kind")?.text : undefined);
  if (message) harvest.reportAtKey(unpublishable("invalid_harvest", message));
}

function harvestFault(harvest: YamlField, tool: string | undefined): string | undefined {
  const kind = filled(harvest, "kind")?.text ?? "sync";
  if (!HARVEST_KINDS.includes(kind)) return `the kind of a harvest is one of ${HARVEST_KINDS.join(", ")}`;
  if (kind !== "sync" && tool === undefined) return `only a tool's result can be collected as ${kind}`;
  if (kind !== "channel_result") return undefined;
  if (tool !== `${NETWORK_TOOLS}send`) return `channel_result needs the tool ${NETWORK_TOOLS}send`;
  if (!filled(harvest, "window")) return 'channel_result needs a "window", such as 5m';
  const isRule = CONTENT_RULE.test(filled(harvest, "content_rule")?.text?.trim() ?? "any");
  return isRule ? undefined : "a content_rule is any, json, non_empty, contains:<text> or json_path:<a.b>";
}

/** Takes every node of a file, in its order. */
export function checkNetworkTools(root: YamlField, nodes: readonly LoopNode[]): void {
  // A faulty mode has been reported, and may be meant as live.
  if ((filled(root.given("network_participation"), "mode")?.text ?? "local") !== "local") return;
  const kind = nodes.map(({ field }) => field.get("kind")).find((field) => field?.text?.startsWith(NETWORK_TOOLS));
  const help = "add network_participation: { mode: live, channel_strategy: run }";
  kind?.report(unpublishable("loop_requires_live", "a network tool needs a Loop that is live", help));
}

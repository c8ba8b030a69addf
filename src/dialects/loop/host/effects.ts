import { Budget } from "../../../source/budget.ts";
import { problemError, SlotwiseError } from "../../../source/error.ts";
import { once } from "../../../source/once.ts";
import { checkOptions } from "../../../source/options.ts";
import type { Path } from "../../../source/path.ts";
import { toJson } from "../../../value/json.ts";
import { writeJson } from "../../../value/json-writer.ts";
import { exceedsBytes } from "../../../value/text.ts";
import type { Json, Value, ValueObject } from "../../../value/value.ts";
import { type AddressMatch, parseAddress } from "../../address.ts";
import { layoutBelow } from "../../layout.ts";
import { cutToBytes } from "../../masking/cut.ts";
import { Masker } from "../../masking/masker.ts";
import { CONTRACT } from "../layout/contract.ts";
import type { LoopLayout } from "../layout/terms.ts";
import type { EffectOptions, RenderedEffect } from "../loop.ts";
import * as messages from "../messages/host.ts";
import { type LoopPart, partBelow } from "../parts.ts";
import { type HostCall, requireObject } from "./call.ts";
import { isSensitiveKey, REDACTION } from "./credentials.ts";
import { redactedContext } from "./redact.ts";

const ENTRY_BYTES = 16_384;
const DIAGNOSTIC_BYTES = 2048;
/** The share of the remaining steps that is held back from an effect, so that one runaway leaves the later ones whole. */
const RESERVE = 0.1;

export function renderEffects(
  call: HostCall,
  address: string,
  given: unknown,
  options?: EffectOptions,
): RenderedEffect[] {
  checkOptions("renderEffects", options, { secrets: "strings" });
  const effects = effectsAt(call, address);
  const roots = requireObject(given, "the context");
  const masker = new Masker(REDACTION);
  for (const secret of options?.secrets ?? []) masker.add(secret);
  const context = once(() => attempt(() => redactedContext(roots, masker, call.budget)));
  return effects.map((effect, position) => {
    const redacted = context();
    const share = position < effects.length - 1 ? 1 - RESERVE : 1;
    const rendered =
      redacted instanceof SlotwiseError
        ? redacted
        : withShare(call.budget, share, (budget) => attempt(() => render(call, effect, redacted, masker, budget)));
    if (!(rendered instanceof SlotwiseError)) return rendered;
    const diagnostic = masker.text(messages.renderError(rendered.diagnostics[0], effect.field.address));
    return { kind: "render_error", render_error: true, diagnostic: cutToBytes(diagnostic, DIAGNOSTIC_BYTES) };
  });
}

/** Renders a slot, mapping or list inside an effect, redacted just as it would be in the whole effect. */
export function renderInEffect(call: HostCall, address: string, given: unknown): Value {
  const { addresses, budget } = call;
  const masker = new Masker(REDACTION);
  const value = call.run(addresses.at(address), redactedContext(requireObject(given, "the context"), masker, budget));
  const path = parseAddress(address);
  const isUnderSensitiveKey = path.some(
    (step, depth) => isSensitiveKey(String(step)) && addresses.find(path.slice(0, depth))?.entry.scope === "effect",
  );
  return isUnderSensitiveKey ? REDACTION.mask : masker.value(value, { budget });
}

/** A list that the layout allows may be absent. Any other address is a mistake. */
function effectsAt({ addresses, analysis }: HostCall, address: string): LoopPart[] {
  const path = parseAddress(address);
  const located = addresses.find(path);
  if (!located && path[0] !== "contract") throw problemError("compile", addresses.miss(path));
  if (layoutAt(located, path)?.scope === "effect")
    return located?.rest.length === 0 ? [...located.entry.children.values()] : [];
  const lists = analysis.parts.tops.flatMap(listsIn);
  throw problemError("compile", messages.wrongTarget(address, "a list of effects", lists));
}

/** A Loop or a sub-loop may leave out its contract, which then has no part to start from. */
function layoutAt(located: AddressMatch<LoopPart> | undefined, path: Path): LoopLayout | undefined {
  const rest = located?.rest ?? path;
  const isInContract = rest[0] === "contract" && (!located || located.entry.owner.node?.kind === "sub-loop");
  const below = (layout: LoopLayout | undefined, step: string | number) => layout && layoutBelow(layout, step);
  return located && !isInContract ? rest.reduce(below, located.entry.layout) : rest.slice(1).reduce(below, CONTRACT);
}

function listsIn(part: LoopPart): string[] {
  return part.layout.scope === "effect" ? [part.field.address] : [...part.children.values()].flatMap(listsIn);
}

function render(
  call: HostCall,
  effect: LoopPart,
  context: ValueObject,
  masker: Masker,
  budget: Budget,
): RenderedEffect {
  const emit = partBelow(effect, "emit");
  const name = masker.text((emit?.field.get("kind") ?? effect.field.get("tool"))?.text ?? "");
  const body = (holder: LoopPart, key: string): Json => {
    const part = partBelow(holder, key);
    const value: Value = part ? call.run(part, context, budget) : (holder.field.given(key)?.value() ?? {});
    return toJson(masker.value(value, { budget }), budget);
  };
  const entry: RenderedEffect = emit
    ? { kind: "emit", emit: { kind: name, payload: body(emit, "payload") } }
    : { kind: "tool", tool: name, with: body(effect, "with") };
  if (!exceedsBytes(writeJson(entry, budget.limits, { budget }), ENTRY_BYTES)) return entry;
  throw problemError("evaluate", messages.effectTooLarge(ENTRY_BYTES));
}

function withShare<Result>(whole: Budget, share: number, work: (budget: Budget) => Result): Result {
  const part = new Budget(whole.limits);
  const granted = Math.ceil(whole.steps * share);
  part.steps = granted;
  const result = work(part);
  whole.steps = whole.steps === Infinity ? Infinity : whole.steps - granted + Math.max(0, part.steps);
  return result;
}

function attempt<Result>(work: () => Result): Result | SlotwiseError {
  try {
    return work();
  } catch (error) {
    if (error instanceof SlotwiseError) return error;
    throw error;
  }
}

// The slots of a checked file, each with a checker for any other text in its place.

import type { Loop } from "../../dialects/loop/loop.ts";
import type { View } from "../../dialects/process/check/scopes.ts";
import type { Moment } from "../../dialects/process/model.ts";
import type { Process } from "../../dialects/process/process.ts";
import { leavesOf } from "../../dialects/process/shapes.ts";
import { scalarOf } from "../../document/convert.ts";
import type { YamlScalar } from "../../document/nodes.ts";
import { checkExpr } from "../../languages/expr/check.ts";
import { parseExpr } from "../../languages/expr/parse.ts";
import type { KeyUse, NameUse } from "../../languages/name-use.ts";
import { tokenizerFor } from "../../program/engine-choice.ts";
import { once } from "../../source/once.ts";
import { looseSlot, type SlotText } from "../../source/span.ts";
import { fieldNames, unionOf } from "../../types/type.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type CheckedSlot, type SlotChecker, touches } from "../slot.ts";

export interface DefinitionSlot {
  readonly text: SlotText;
  readonly scalar: YamlScalar;
  readonly checker: SlotChecker;
  readonly definition: Process | Loop;
}

/** A scalar that aliases share is a slot once for each of them. The checkers of one definition share a budget. */
export function slotsIn({ definitions }: Workspace, file: string): DefinitionSlot[] {
  return definitions
    .filter((definition) => definition.file === file)
    .flatMap((definition) =>
      (definition.dialect === "loop" ? loopSlots(definition) : processSlots(definition)).flatMap(([text, checker]) => {
        const scalar = scalarOf(text);
        return scalar && !scalar.directive ? { text, scalar, checker, definition } : [];
      }),
    );
}

export function slotsAt(workspace: Workspace, file: string, offset: number): DefinitionSlot[] {
  return slotsIn(workspace, file).filter(({ scalar }) => touches(scalar.span, offset));
}

function loopSlots({ analysis }: Loop): [SlotText, SlotChecker][] {
  const checker = once(() => analysis.checker());
  return analysis.parts.slots.map((part) => {
    const { surface, text } = part.slot;
    const check = (source: string): CheckedSlot => {
      const names: NameUse[] = [];
      const { faults } = checker().check({ ...part, slot: { ...part.slot, text: looseSlot(source) } }, names);
      return { names, faults };
    };
    // A path is spelt as in an expression, with no dot before its root.
    if (surface === "path") return [text, { syntax: "expr", form: "path", setting: "loop", check }];
    return [text, { syntax: surface === "condition" ? "cel" : "template", setting: "loop", check }];
  });
}

function processSlots({ analysis, model }: Process): [SlotText, SlotChecker][] {
  const query = once(() => analysis.forQuery());
  const viewsAt = (moment: Moment): View[] => {
    const { scopes, flow } = query();
    if (moment.phase !== "ending") return [scopes.inTask(moment)];
    if (flow.endings.length > 0) return flow.endings.map((ending, index) => scopes.atEnding(ending, index === 0));
    // A process that does not end yet still has names in its output.
    return model.tasks.slice(-1).map(({ index }) => scopes.inTask({ phase: "action", task: index }));
  };
  return model.slots.flatMap(({ shape, row, moment }) => {
    const bare = row.kind === "condition";
    const check = (source: string): CheckedSlot => {
      const { budget } = query();
      const parsed = parseExpr(source, {
        tokenizer: tokenizerFor("auto"),
        limits: budget.limits,
        bare,
        setting: "process",
      });
      return inAllViews(
        viewsAt(moment).map(({ scope, facts }) => {
          const names: NameUse[] = [];
          const { faults } = checkExpr(parsed.tree, { scope, setting: "process", facts, budget, names });
          return { names, faults: [...parsed.faults, ...faults] };
        }),
      );
    };
    const checker: SlotChecker = { syntax: "expr", setting: "process", form: bare ? "bare" : undefined, check };
    return leavesOf(shape).map(({ text }): [SlotText, SlotChecker] => [text, checker]);
  });
}

/** The output of a process is checked at each ending. It may read a name only if all of them allow that. */
function inAllViews(checks: readonly CheckedSlot[]): CheckedSlot {
  if (checks.length < 2) return checks.at(0) ?? { names: [], faults: [] };
  const keysByStart = checks.map(
    ({ names }) => new Map(names.flatMap((use) => ("parent" in use ? [[use.span.start, use] as const] : []))),
  );
  const names = checks[0].names.map((use): NameUse => {
    if (!("parent" in use)) return use;
    const uses = keysByStart.flatMap((keys) => keys.get(use.span.start) ?? []);
    const reach: KeyUse["reach"] = (key) => {
      const types = uses.flatMap((one) => one.reach(key)?.type ?? []);
      return types.length === uses.length ? { type: unionOf(types), isPrefix: false } : undefined;
    };
    return {
      ...(uses.find(({ parent }) => fieldNames(parent).length > 0) ?? use),
      type: unionOf(uses.map(({ type }) => type)),
      reach,
    };
  });
  return { names, faults: checks.flatMap(({ faults }) => faults) };
}

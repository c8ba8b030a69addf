import { inputMasker } from "../../dialects/loop/host/redact.ts";
import type { Loop } from "../../dialects/loop/loop.ts";
import type { Run } from "../../dialects/process/run/types.ts";
import { Budget } from "../../source/budget.ts";
import type { JsonObject, Value } from "../../value/value.ts";
import { CommandError, Exit } from "../exit.ts";
import type { Session } from "../session.ts";
import { painter, printJson } from "../terminal.ts";
import type { Answers } from "./answers.ts";
import { endingText, stepText } from "./loop-report.ts";
import { LoopWalk, type NodeStep } from "./loop-walk.ts";
import { END_OF_WALK, noAnswer } from "./messages.ts";
import { jsonReport, PrettyReport } from "./process-report.ts";
import { type Attempt, walkProcess } from "./process-walk.ts";

export async function printProcess({ io }: Session, run: Run, answers: Answers, asJson: boolean): Promise<Exit> {
  const report = new PrettyReport(run, painter(io, io.stdout));
  const taken: Attempt[] = [];
  try {
    for (const step of walkProcess(run, ({ task }) => answers.next(task))) {
      if (asJson) taken.push(step);
      else await io.stdout.write(report.step(step));
    }
  } finally {
    // A run that was stopped is worth seeing too.
    await (asJson ? printJson(io, jsonReport(run, taken)) : io.stdout.write(report.ending()));
  }
  if (!run.pending) return run.status === "failed" ? Exit.badInput : Exit.fine;
  const { message, help } = noAnswer(run.pending.task, answers.used(run.pending.task));
  throw new CommandError(Exit.badInput, message, help);
}

export async function printLoop(
  { io, limits }: Session,
  loop: Loop,
  inputs: JsonObject,
  answers: Answers,
  asJson: boolean,
): Promise<Exit> {
  const masker = inputMasker(inputs, new Budget(limits));
  // Masking keeps the form of a step or a fault.
  const masked = <Data>(data: Data): Data => masker.value(data as Value, { budget: new Budget(limits) }) as Data;
  const paint = painter(io, io.stdout);
  const walk = new LoopWalk(loop, inputs, answers);
  const trace: NodeStep[] = [];
  for (const step of walk.steps()) {
    if (asJson) trace.push(masked(step));
    else await io.stdout.write(stepText(masked(step), paint));
  }
  const { status, fault } = walk;
  if (asJson) await printJson(io, { status, trace, ...(fault ? { fault: masked(fault) } : { note: END_OF_WALK }) });
  else await io.stdout.write(endingText(walk, paint));
  return status === "failed" ? Exit.badInput : Exit.fine;
}

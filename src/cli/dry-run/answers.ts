import { readAnswer, readFailure } from "../../dialects/process/run/given.ts";
import type { Answer, Failure } from "../../dialects/process/run/types.ts";
import { Budget } from "../../source/budget.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import type { Path } from "../../source/path.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { badAnswers } from "../messages.ts";

/** What the outside world is pretended to have said. */
export type Reply = Answer | { readonly error: Failure };

/** The replies of an `--answers` file, each given out once, in order. */
export class Answers {
  readonly #replies = new Map<string, readonly Reply[]>();
  readonly #used = new Map<string, number>();

  constructor(byTask: ValueObject, limits: Limits) {
    for (const task of keysOf(byTask)) {
      const list = byTask[task];
      if (!isArray(list)) throw badAnswers([task], "expected a list of answers");
      this.#replies.set(
        task,
        list.map((reply, index) => checkedReply(reply, [task, index], limits)),
      );
    }
  }

  next(task: string): Reply | undefined {
    const reply = this.#replies.get(task)?.[this.used(task)];
    if (reply) this.#used.set(task, this.used(task) + 1);
    return reply;
  }

  used(task: string): number {
    return this.#used.get(task) ?? 0;
  }

  /** The tasks that have answers left, as a misspelt id would. */
  get unused(): string[] {
    return [...this.#replies].filter(([task, list]) => this.used(task) < list.length).map(([task]) => task);
  }
}

/** Checks a reply as a run will, but before the run starts, and a key at a time, so that a fault has its place. */
function checkedReply(reply: Value, path: Path, limits: Limits): Reply {
  if (!isObject(reply)) throw badAnswers(path, "expected an object");
  const keys = keysOf(reply);
  for (const key of keys) {
    if (key === "error" && keys.length > 1) throw badAnswers(path, "an error must stand alone");
    try {
      if (key === "error") readFailure(reply[key], new Budget(limits));
      else readAnswer({ [key]: reply[key] }, new Budget(limits));
    } catch (error) {
      throw error instanceof SlotwiseError ? badAnswers([...path, key], error.diagnostics[0].message) : error;
    }
  }
  return reply;
}

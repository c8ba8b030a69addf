import { readAnswer, readFailure } from "../../dialects/process/run/given.ts";
import type { Answer, Failure } from "../../dialects/process/run/types.ts";
import { Budget } from "../../source/budget.ts";
import { SlotwiseError } from "../../source/error.ts";
import type { Limits } from "../../source/limits.ts";
import type { Path } from "../../source/path.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { ANSWER_FORMS, badAnswers } from "./messages.ts";

/** The mock answer to an action, or the error that it is to fail with. */
export type Reply = Answer | { readonly error: Failure };

/** A reply, and where it was written, if it was. */
export interface PlacedReply {
  readonly reply: Reply;
  readonly path?: Path;
}

interface Queue {
  readonly replies: readonly PlacedReply[];
  /** Its one reply is given as often as it is asked for. */
  readonly repeats: boolean;
  used: number;
}

/** The replies of an answers file or a scenario, by the id of their task or node, each given out in order. */
export class Answers {
  readonly #queues = new Map<string, Queue>();

  /** `root` is where `byId` stands in its file. */
  constructor(byId: ValueObject, dialect: keyof typeof ANSWER_FORMS, limits: Limits, root: Path = []) {
    for (const id of keysOf(byId)) {
      const [given, path] = [byId[id], [...root, id]];
      if (dialect === "loop" && isObject(given)) {
        this.#queues.set(id, { replies: [{ reply: { result: given }, path }], repeats: true, used: 0 });
        continue;
      }
      if (!isArray(given)) throw badAnswers(path, "expected a list of answers", ANSWER_FORMS[dialect]);
      const replies = given.map((reply, index) => checkedReply(reply, [...path, index], ANSWER_FORMS[dialect], limits));
      this.#queues.set(id, { replies, repeats: false, used: 0 });
    }
  }

  has(id: string): boolean {
    return this.#queues.has(id);
  }

  next(id: string): PlacedReply | undefined {
    const queue = this.#queues.get(id);
    const next = queue?.replies.at(queue.repeats ? 0 : queue.used);
    if (queue && next) queue.used++;
    return next;
  }

  used(id: string): number {
    return this.#queues.get(id)?.used ?? 0;
  }

  /** Each id that has answers left, as a misspelt one would, with the place of the first. */
  get unused(): Map<string, Path> {
    const firsts = Array.from(this.#queues, ([id, { replies, used }]) => [id, replies.at(used)?.path] as const);
    return new Map(firsts.flatMap(([id, path]) => (path ? [[id, path]] : [])));
  }
}

/** Checks a reply as a run will, but before the run starts, and a key at a time, so that a fault has its place. */
function checkedReply(reply: Value, path: Path, help: string, limits: Limits): PlacedReply {
  if (!isObject(reply)) throw badAnswers(path, "expected an object", help);
  const keys = keysOf(reply);
  for (const key of keys) {
    if (key === "error" && keys.length > 1) throw badAnswers(path, "an error must stand alone", help);
    try {
      if (key === "error") readFailure(reply[key], new Budget(limits));
      else readAnswer({ [key]: reply[key] }, new Budget(limits));
    } catch (error) {
      throw error instanceof SlotwiseError ? badAnswers([...path, key], error.diagnostics[0].message, help) : error;
    }
  }
  return { reply, path };
}

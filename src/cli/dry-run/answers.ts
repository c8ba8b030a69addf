import type { Answer, Failure } from "../../dialects/process/run/types.ts";
import { listNames, quote } from "../../source/names.ts";
import type { Path } from "../../source/path.ts";
import { isArray, isObject, keysOf } from "../../value/kind.ts";
import { isNumeric, numberText } from "../../value/number.ts";
import type { Value, ValueObject } from "../../value/value.ts";
import { badAnswers } from "../messages.ts";

/** What the outside world is pretended to have said. */
export type Reply = Answer | { readonly error: Failure };

const ANSWER_KEYS = ["result", "status", "headers"];

/** The replies of an `--answers` file, each given out once, in order. */
export class Answers {
  readonly #replies = new Map<string, readonly Reply[]>();
  readonly #used = new Map<string, number>();

  constructor(byTask: ValueObject) {
    for (const task of keysOf(byTask)) {
      const list = byTask[task];
      if (!isArray(list)) throw badAnswers([task], "a list of answers");
      this.#replies.set(
        task,
        list.map((reply, index) => this.#reply(reply, [task, index])),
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

  /** The tasks that have answers and were never given one, as a misspelt id would be. */
  get untouched(): string[] {
    return [...this.#replies].filter(([task, list]) => list.length > 0 && this.used(task) === 0).map(([task]) => task);
  }

  #reply(reply: Value, place: Path): Reply {
    if (!isObject(reply)) throw badAnswers(place, "an object");
    const allowed = reply.error === undefined ? ANSWER_KEYS : ["error"];
    const stray = keysOf(reply).find((key) => !allowed.includes(key));
    if (stray !== undefined) {
      throw badAnswers(place, `${listNames(ANSWER_KEYS)} or else error alone, and not ${quote(stray)}`);
    }
    if (reply.error !== undefined) return { error: this.#failure(reply.error, [...place, "error"]) };
    return {
      result: reply.result,
      status: this.#status(reply.status, [...place, "status"]),
      headers: this.#headers(reply.headers, [...place, "headers"]),
    };
  }

  #failure(error: Value, place: Path): Failure {
    if (isObject(error) && typeof error.code === "string") return { ...error, code: error.code };
    throw badAnswers(place, "an object with a code");
  }

  #status(status: Value | undefined, place: Path): number | undefined {
    if (status === undefined) return undefined;
    if (typeof status === "number" && /^[1-5]\d\d$/.test(String(status))) return status;
    throw badAnswers(place, "a whole number from 100 to 599");
  }

  #headers(headers: Value | undefined, place: Path): Record<string, string> | undefined {
    if (headers === undefined) return undefined;
    if (!isObject(headers)) throw badAnswers(place, "an object");
    const textOf = (name: string): string => {
      const value = headers[name];
      // Few people would think to quote `retry-after: 30` in YAML.
      if (typeof value === "string" || typeof value === "boolean") return String(value);
      if (isNumeric(value)) return numberText(value);
      throw badAnswers([...place, name], "a string");
    };
    return Object.fromEntries(keysOf(headers).map((name) => [name, textOf(name)]));
  }
}

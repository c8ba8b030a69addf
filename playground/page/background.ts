import type { Answers, Draft, Job, Reply, Request } from "../protocol.ts";

/** How long work that nobody wants any more may go on. Starting a new worker is slower than most jobs. */
const PATIENCE_MS = 1000;
const TIME_LIMIT_SECONDS = 20;

interface Task {
  readonly request: Request;
  readonly settle: (reply?: Reply<unknown>) => void;
}

/** Runs jobs in a worker of its own, one at a time. A new job replaces the one before it. */
export class Background {
  #worker: Worker | undefined;
  #running: Task | undefined;
  #waiting: Task | undefined;
  #timers: number[] = [];

  /** Gives nothing if the job is replaced or cancelled. */
  ask<Asked extends Job>(job: Asked, draft: Draft): Promise<Reply<Answers[Asked]> | undefined> {
    this.cancel();
    return new Promise((resolve) => {
      this.#waiting = { request: { job, draft }, settle: resolve as Task["settle"] };
      if (!this.#running) this.#startWaiting();
    });
  }

  cancel(): void {
    this.#waiting?.settle();
    this.#waiting = undefined;
    if (!this.#running) return;
    this.#running.settle();
    this.#timers.push(setTimeout(() => this.#abort(), PATIENCE_MS));
  }

  #startWaiting(): void {
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    if (!this.#running) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#running.request);
    const failure = `the work was stopped after ${TIME_LIMIT_SECONDS} seconds`;
    this.#timers.push(setTimeout(() => this.#abort({ failure }), TIME_LIMIT_SECONDS * 1000));
  }

  #finish(reply?: Reply<unknown>): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#running?.settle(reply);
    this.#startWaiting();
  }

  #abort(reply?: Reply<unknown>): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish(reply);
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = () => this.#abort({ failure: "the worker could not run; an edit starts it again" });
    return worker;
  }
}

export function answerOf<Answer>(reply: Reply<Answer> | undefined): Answer | undefined {
  return reply && "answer" in reply ? reply.answer : undefined;
}

import type { Answers, Draft, Reply, Request } from "../protocol.ts";

/** How long work that nobody wants any more may go on. Starting a new worker is slower than most jobs. */
const PATIENCE_MS = 1000;

/** Runs one kind of job in a worker of its own, and passes on only the reply to the latest draft. */
export class Background<Job extends keyof Answers> {
  #worker: Worker | undefined;
  #state: "idle" | "working" | "abandoned" = "idle";
  #next: Draft | undefined;
  #deadline: number | undefined;

  constructor(
    private readonly job: Job,
    private readonly onReply: (reply: Reply<Answers[Job]>) => void,
  ) {}

  ask(draft: Draft): void {
    this.cancel();
    this.#next = draft;
    if (this.#state === "idle") this.#startNext();
  }

  cancel(): void {
    this.#next = undefined;
    if (this.#state !== "working") return;
    this.#state = "abandoned";
    this.#deadline = setTimeout(() => {
      this.#stopWorker();
      this.#startNext();
    }, PATIENCE_MS);
  }

  #startNext(): void {
    clearTimeout(this.#deadline);
    const draft = this.#next;
    this.#next = undefined;
    this.#state = draft ? "working" : "idle";
    if (!draft) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ job: this.job, draft } satisfies Request);
  }

  #finish(reply: Reply<Answers[Job]>): void {
    const isWanted = this.#state === "working";
    this.#startNext();
    if (isWanted) this.onReply(reply);
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = () => {
      this.#stopWorker();
      this.#finish({ failure: "the worker could not run; an edit starts it again" });
    };
    return worker;
  }

  #stopWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

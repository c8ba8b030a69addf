// One run, in a Durable Object. All that it does by itself happens in `alarm`, which the platform repeats after a crash.
import { DurableObject } from "cloudflare:workers";
import { load, parseJson, SlotwiseError, stringifyJson } from "slotwise";
import { callsOf, outcomeOf } from "./children.js";
import { MAX_BYTES, refusal, refusalFor, reply } from "./http.js";
import { send } from "./send.js";
import { momentOf } from "./time.js";

/**
 * What a run is started from.
 * @typedef {object} Origin
 * @property {string} id
 * @property {Record<string, string>} files The definitions as they were then, so that a deploy changes nothing for it.
 * @property {string} process
 * @property {string} [parent]
 */

/**
 * @typedef {object} Saved
 * @property {string} snapshot
 * @property {number} step Counts the waits, so that an answer is for exactly one.
 * @property {number} since When this step began.
 * @property {boolean} [isSent] The step's request may have left.
 */

/** @typedef {import("./http.js").Reply} Reply */
/** @typedef {import("./send.js").Outcome} Outcome */
/** @typedef {import("slotwise").Run} Run */

const FETCH_TIMEOUT = "30s";
/** A child wakes its parent when it ends. This is for when that call is lost. */
const CHILD_POLL_MS = 60_000;
const MAX_ID_LENGTH = 500;
const UNSUPPORTED_TIME = { error: { code: "host.unsupported_time" } };

export class DurableRun extends DurableObject {
  #store = this.ctx.storage.kv;
  #config = Object.fromEntries(Object.entries(this.env).filter(([name]) => name.startsWith("GENROC_")));
  /** @type {import("slotwise").Process | undefined} */
  #process;

  /**
   * JSON travels as text, here and below, so that its numbers stay exact.
   * @param {Origin} origin @param {string} input @returns {Reply}
   */
  start(origin, input) {
    if (this.#store.get("saved")) return refusal(409, "run_exists", "a run with this id has been started");
    // A child's id is longer than its parent's, so this ends a recursion.
    if (origin.id.length > MAX_ID_LENGTH) return refusal(400, "too_deep", "children are nested too deep");
    try {
      this.#save(processOf(origin).start(parseJson(input), { env: this.#config }), 1);
    } catch (error) {
      return refusalFor(error);
    }
    this.#store.put("origin", origin);
    return { ...this.show(), status: 201 };
  }

  /** @returns {Reply} */
  show() {
    const saved = this.#store.get("saved");
    if (!saved) return refusal(404, "unknown_run", "no run has this id");
    const run = this.#resume(saved);
    const { status, pending, trace, output, fault } = run;
    return reply(200, { status, step: saved.step, ...run.maskJson({ pending, trace, output, fault }) });
  }

  /**
   * Nothing here awaits, so two answers cannot both find the step open.
   * @param {number} step @param {string} outcome @returns {Reply}
   */
  answer(step, outcome) {
    const saved = this.#store.get("saved");
    if (!saved) return this.show();
    const run = this.#resume(saved);
    if (saved.step !== step || run.pending?.action.type !== "external") {
      return refusal(409, "not_waiting", "the run is not waiting for an answer to this step");
    }
    try {
      const entry = run.trace.at(-1);
      give(run, parseJson(outcome));
      // Whoever sent a result of the wrong form can send a better one, so the step stays open.
      if (entry.error === "result.invalid") {
        return refusal(422, entry.error, run.fault?.message ?? "the answer does not fit the task's schema");
      }
      this.#save(run, step + 1);
    } catch (error) {
      return refusalFor(error);
    }
    return this.show();
  }

  /**
   * For a parent: starts the run unless it has been started, and says how it ended if it has.
   * @param {Origin} origin @param {string} input @returns {string | undefined}
   */
  call(origin, input) {
    const started = this.start(origin, input);
    const saved = this.#store.get("saved");
    if (!saved)
      return stringifyJson({ fault: { kind: "error", code: "host.child_refused", data: parseJson(started.json) } });
    const { pending, output, fault } = this.#resume(saved);
    return pending ? undefined : stringifyJson({ output, fault });
  }

  /** @returns {Promise<void>} */
  wake() {
    return this.ctx.storage.setAlarm(Date.now());
  }

  /** @returns {Promise<void>} */
  async alarm() {
    const saved = this.#store.get("saved");
    const { pending } = this.#resume(saved);
    const { parent } = this.#store.get("origin");
    if (!pending) return parent && this.env.RUNS.getByName(parent).wake();
    const outcome = await this.#perform(pending, saved);
    if (!outcome || this.#store.get("saved").step !== saved.step) return;
    try {
      this.#advance(saved, outcome);
    } catch (error) {
      if (!(error instanceof SlotwiseError)) throw error;
      this.#advance(saved, { error: { code: "result.too_large", message: error.diagnostics[0].message } });
    }
  }

  /**
   * Nothing while there is still something to wait for.
   * @param {import("slotwise").Pending} pending @param {Saved} saved @returns {Promise<Outcome | undefined>}
   */
  async #perform({ action, retryDelayMs, onlyOnce }, saved) {
    const start = saved.since + retryDelayMs;
    if (Date.now() < start) return this.ctx.storage.setAlarm(start);
    switch (action.type) {
      case "delay":
        return this.#at(momentOf(action, start), {});
      case "external":
        if (action.timeout === undefined) return undefined;
        return this.#at(momentOf(action.timeout, start), { error: { code: "external.timeout" } });
      case "fetch": {
        if (saved.isSent && onlyOnce) return { error: { code: "only_once.interrupted" } };
        const timeoutMs = momentOf(action.timeout ?? FETCH_TIMEOUT, 0);
        if (!Number.isFinite(timeoutMs)) return UNSUPPORTED_TIME;
        // The platform holds the request back until this write is durable.
        this.#store.put("saved", { ...saved, isSent: true });
        return send(action, timeoutMs);
      }
      default:
        return this.#callChildren(action, saved.step);
    }
  }

  /**
   * The outcome, once its moment has come.
   * @param {number} moment @param {Outcome} outcome @returns {Outcome | undefined}
   */
  #at(moment, outcome) {
    if (!Number.isFinite(moment)) return UNSUPPORTED_TIME;
    if (moment <= Date.now()) return outcome;
    this.ctx.storage.setAlarm(moment);
    return undefined;
  }

  /** @param {import("./children.js").Calling} action @param {number} step @returns {Promise<Outcome | undefined>} */
  async #callChildren(action, step) {
    // Set first, so that it does not replace the alarm of a child that ends meanwhile.
    await this.ctx.storage.setAlarm(Date.now() + CHILD_POLL_MS);
    const { id: parent, files } = this.#store.get("origin");
    const endings = await Promise.all(
      callsOf(action).map(({ name, input }, at) => {
        const id = `${parent}.${step}.${at}`;
        return this.env.RUNS.getByName(id).call({ id, files, process: name, parent }, stringifyJson(input));
      }),
    );
    return endings.includes(undefined)
      ? undefined
      : outcomeOf(
          action,
          endings.map((ending) => parseJson(ending)),
        );
  }

  /** @param {Saved} saved @param {Outcome} outcome @returns {void} */
  #advance(saved, outcome) {
    const run = this.#resume(saved);
    try {
      give(run, outcome);
    } catch (error) {
      // A run that uses up its steps throws, and has failed.
      if (run.pending) throw error;
    }
    this.#save(run, saved.step + 1);
  }

  /** The write and the alarm are one transaction. @param {Run} run @param {number} step @returns {void} */
  #save(run, step) {
    this.#store.put("saved", { snapshot: run.snapshot(), step, since: Date.now() });
    this.wake();
  }

  /** @param {Saved} saved @returns {Run} */
  #resume({ snapshot }) {
    this.#process ??= processOf(this.#store.get("origin"));
    return this.#process.resume(snapshot, { env: this.#config });
  }
}

/** @param {Origin} origin @returns {import("slotwise").Process} */
function processOf({ files, process }) {
  return load(files, { limits: { contextLength: MAX_BYTES } }).process(process);
}

/** @param {Run} run @param {Outcome} outcome @returns {void} */
function give(run, outcome) {
  if (outcome?.error) run.reject(outcome.error);
  else run.resolve(outcome);
}

import { setOwn } from "../../value/kind.ts";
import type { Value, ValueObject } from "../../value/value.ts";

/** One lane of a fan-out or, with no parent, all that is outside fan-outs. It holds what its nodes have given. */
export class DryRunLane {
  readonly #roots: ValueObject;
  readonly #parent: DryRunLane | undefined;
  readonly #nodes: Record<string, Value> = {};
  #hasFailed = false;

  /** `ids` are the nodes that read as `{}` until they have run. */
  constructor(roots: ValueObject, ids: readonly string[], parent?: DryRunLane) {
    this.#roots = roots;
    this.#parent = parent;
    for (const id of ids) setOwn(this.#nodes, id, {});
  }

  /** A node that is reached from a lane and from what encloses it runs in the lane only. */
  static innermost(lanes: readonly DryRunLane[]): DryRunLane[] {
    const enclosing = new Set(lanes.flatMap((lane) => lane.#chain().slice(0, -1)));
    return lanes.filter((lane) => !enclosing.has(lane));
  }

  /** The output of a `collect`. */
  static tally(lanes: readonly DryRunLane[]): ValueObject {
    const failed = lanes.filter((lane) => lane.#hasFailed).length;
    const [total, succeeded] = [lanes.length, lanes.length - failed];
    return { total, succeeded, failed, canceled: 0, coverage_rate: rate(succeeded, total), partial: failed > 0 };
  }

  get indexes(): number[] {
    return this.#chain()
      .slice(1)
      .map((lane) => Number(lane.#roots.index));
  }

  /** `count` is the number of lanes that the fan-out opens. They are all running while any is. */
  open(roots: ValueObject, count: number): DryRunLane {
    return new DryRunLane({ ...this.#roots, ...roots, progress: progress(count, 0, 0) }, [], this);
  }

  context(): ValueObject {
    const nodes = this.#parent ? Object.assign({}, ...this.#chain().map((lane) => lane.#nodes)) : this.#nodes;
    return { ...this.#roots, nodes };
  }

  /** `opened` are the lanes of a fan-out. Outside a lane, its node shows what the last lane gave. */
  record(id: string, { output, error }: { output?: Value; error?: Value }, opened?: readonly DryRunLane[]): void {
    this.#hasFailed ||= error !== undefined;
    const state = { status: error ? "failed" : "succeeded", output, progress: opened && progress(opened.length, 0, 0) };
    for (const lane of this.#chain()) setOwn(lane.#nodes, id, state);
  }

  /** After its `collect`, a fan-out's progress counts how each lane ended. */
  settle(fanOut: string, lanes: readonly DryRunLane[]): void {
    const failed = lanes.filter((lane) => lane.#hasFailed).length;
    setOwn(this.#nodes, fanOut, {
      status: "succeeded",
      progress: progress(lanes.length, lanes.length - failed, failed),
    });
  }

  /** From the outermost to this one. */
  #chain(): DryRunLane[] {
    return this.#parent ? [...this.#parent.#chain(), this] : [this];
  }
}

function progress(total: number, succeeded: number, failed: number): ValueObject {
  const settled = succeeded + failed;
  const rates = { success_rate: rate(succeeded, total), failure_rate: rate(failed, total) };
  return { total, succeeded, failed, canceled: 0, running: total - settled, pending: 0, settled, ...rates };
}

function rate(part: number, total: number): number {
  return total === 0 ? 0 : part / total;
}

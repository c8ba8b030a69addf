import { Bench } from "tinybench";

/** @typedef {{ run: () => unknown, isAsync?: boolean }} Task */

/** @param {readonly number[]} numbers */
export function median(numbers) {
  const sorted = numbers.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** @param {readonly number[]} numbers */
export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((total, number) => total + Math.log(number), 0) / numbers.length);
}

const ROUNDS = 5;

/**
 * The median milliseconds of one call of each task. The tasks take turns, in an order that shifts each round, so a
 * busy moment on the machine falls on all of them. A first, longer round warms them up and is not counted.
 * @param {readonly Task[]} tasks @param {number} milliseconds What each task is given in all.
 */
export async function timeInTurns(tasks, milliseconds) {
  const rounds = tasks.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    const time = round === 0 ? milliseconds / 3 : (milliseconds * 2) / 3 / ROUNDS;
    const bench = new Bench({ time, iterations: 1, warmup: false, throws: true });
    for (let turn = 0; turn < tasks.length; turn++) {
      const index = (turn + round) % tasks.length;
      bench.add(String(index), tasks[index].run, { async: tasks[index].isAsync ?? false });
    }
    const finished = await bench.run();
    if (round > 0) for (const task of finished) rounds[Number(task.name)].push(task.result.latency.p50);
  }
  return rounds.map(median);
}

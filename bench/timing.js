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

/** @param {number} count @param {number} round */
function orderOf(count, round) {
  const rank = (index) => Math.sin((index + 1) * (round + 1) * 12_345.678);
  return Array.from({ length: count }, (_, index) => index).sort((left, right) => rank(left) - rank(right));
}

const ROUNDS = 9;

/**
 * The median milliseconds of one call of each task. The tasks take turns, in another order each round, so that a
 * busy moment on the machine, or the garbage of the task before, falls on all of them. A first, longer round warms them up and is not counted.
 * @param {readonly Task[]} tasks @param {number} milliseconds What each task is given in all.
 */
export async function timeInTurns(tasks, milliseconds) {
  const rounds = tasks.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    const time = round === 0 ? milliseconds / 3 : (milliseconds * 2) / 3 / ROUNDS;
    const bench = new Bench({ time, iterations: 3, warmup: false, throws: true });
    for (const index of orderOf(tasks.length, round)) {
      bench.add(String(index), tasks[index].run, { async: tasks[index].isAsync ?? false });
    }
    const finished = await bench.run();
    if (round > 0) for (const task of finished) rounds[Number(task.name)].push(task.result.latency.p50);
  }
  return rounds.map(median);
}

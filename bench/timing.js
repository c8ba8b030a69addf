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

const FEWEST_ROUNDS = 7;
const MOST_ROUNDS = 31;

/**
 * The median milliseconds of one call of each task. The tasks take short turns, in another order each round, so that a
 * busy moment on the machine, or the garbage of the task before, falls on all of them.
 * @param {readonly Task[]} tasks @param {number} milliseconds What each task is given in all, a third of it to warm up.
 */
export async function timeInTurns(tasks, milliseconds) {
  await timeRound(tasks, 0, milliseconds / 3);
  const deadline = performance.now() + 2 * milliseconds * tasks.length;
  const rounds = [];
  while (rounds.length < FEWEST_ROUNDS || (rounds.length < MOST_ROUNDS && performance.now() < deadline)) {
    rounds.push(await timeRound(tasks, rounds.length + 1, (milliseconds * 2) / 3 / MOST_ROUNDS));
  }
  // A shared machine changes its speed from one second to the next, so each time is taken against its own round.
  const levels = rounds.map(geometricMean);
  return tasks.map((_, task) => median(levels) * median(rounds.map((times, round) => times[task] / levels[round])));
}

/** @param {readonly Task[]} tasks @param {number} round @param {number} time */
async function timeRound(tasks, round, time) {
  const bench = new Bench({ time, iterations: 3, warmup: false, throws: true });
  for (const index of orderOf(tasks.length, round)) {
    bench.add(String(index), tasks[index].run, { async: tasks[index].isAsync ?? false });
  }
  await bench.run();
  return tasks.map((_, index) => bench.getTask(String(index)).result.latency.p50);
}

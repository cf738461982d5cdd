// Times rivals in turns, so that a change in the machine's pace meets them all alike.

const ROUNDS = 61;
const MILLISECONDS_IN_TURN = 1;
const MILLISECONDS_TO_WARM = 60;

/** @type {(work: () => unknown, calls: number) => number} */
function time(work, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; ++call) work();
  return performance.now() - start;
}

/**
 * The median nanoseconds of a call to each.
 * @param {(() => unknown)[]} rivals
 */
export function race(rivals) {
  const counts = rivals.map((work) => {
    let calls = 1;
    while (time(work, calls) < MILLISECONDS_TO_WARM / 2) calls *= 2;
    return Math.ceil((calls * MILLISECONDS_IN_TURN) / time(work, calls));
  });
  const rounds = Array.from({ length: ROUNDS }, () =>
    rivals.map((work, i) => (1e6 * time(work, counts[i])) / counts[i]));
  return rivals.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** @type {(result: ArrayLike<number>, expected: ArrayLike<number>) => void} */
export function requireClose(result, expected) {
  let [difference, total] = [0, 0];
  for (let i = 0; i < expected.length; ++i) {
    difference += (result[i] - expected[i]) ** 2;
    total += expected[i] ** 2;
  }
  if (!(difference <= 1e-12 * total)) throw new Error(`the rivals differ by ${Math.sqrt(difference / total)}`);
}

export const geometricMean = (/** @type {number[]} */ ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

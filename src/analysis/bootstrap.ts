// The paired bootstrap (Efron and Tibshirani 1993; for NLP, Berg-Kirkpatrick, Burkett and Klein 2012).
import { randomBelow, seededRandom } from '../tensor/random.js';
import type { Tally } from './counts.js';
import { f1Of, sumTallies } from './score.js';

export interface BootstrapOptions {
  /** The default is 2,000. */
  readonly samples?: number;
  readonly seed?: number;
}

/** The middle 95% of the samples. */
export type Interval = readonly [low: number, high: number];

export interface Difference {
  readonly a: number;
  readonly b: number;
  /** `b - a`. */
  readonly difference: number;
  readonly interval: Interval;
  /** Two-sided: how often a sample strays from `difference` by as much as that is from 0. */
  readonly p: number;
  readonly intervalA: Interval;
  readonly intervalB: Interval;
}

function intervalOf(values: Float64Array): Interval {
  const sorted = values.toSorted();
  const tail = Math.floor(0.025 * sorted.length);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

/** The F1 of two systems over the same units, such as sentences or calls, which are resampled together. */
export function pairedBootstrap(
  a: readonly Tally[],
  b: readonly Tally[],
  { samples = 2000, seed = 1 }: BootstrapOptions = {},
): Difference {
  if (a.length !== b.length) throw new RangeError(`${a.length} units cannot be paired with ${b.length}`);
  const units = Float64Array.from(
    a.flatMap((own, unit) =>
      [own, b[unit]].flatMap(({ matched, gold, predicted }) => [matched, gold + predicted]),
    ),
  );
  const random = seededRandom(seed);
  const [scoresA, scoresB] = [new Float64Array(samples), new Float64Array(samples)];
  for (let sample = 0; sample < samples; sample++) {
    let [matchedA, allA, matchedB, allB] = [0, 0, 0, 0];
    for (let draw = 0; draw < a.length; draw++) {
      const at = 4 * randomBelow(a.length, random);
      matchedA += units[at];
      allA += units[at + 1];
      matchedB += units[at + 2];
      allB += units[at + 3];
    }
    scoresA[sample] = f1Of({ matched: matchedA, gold: allA, predicted: 0 });
    scoresB[sample] = f1Of({ matched: matchedB, gold: allB, predicted: 0 });
  }
  const [scoreA, scoreB] = [f1Of(sumTallies(a)), f1Of(sumTallies(b))];
  const difference = scoreB - scoreA;
  const differences = scoresB.map((score, sample) => score - scoresA[sample]);
  const strays = differences.filter((value) => Math.abs(value - difference) >= Math.abs(difference)).length;
  return {
    a: scoreA,
    b: scoreB,
    difference,
    interval: intervalOf(differences),
    // One unit is always resampled as itself, which is no evidence.
    p: a.length < 2 ? 1 : (strays + 1) / (samples + 1),
    intervalA: intervalOf(scoresA),
    intervalB: intervalOf(scoresB),
  };
}

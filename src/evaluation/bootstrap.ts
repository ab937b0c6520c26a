// The paired bootstrap (Efron and Tibshirani 1993; for NLP, Berg-Kirkpatrick, Burkett and Klein 2012).
import { randomBelow, seededRandom, type Random } from '../core/tensor/random.js';
import type { Tally } from './counts.js';
import { f1Of, percent, sumTallies } from './score.js';

export const DEFAULT_SAMPLES = 2000;

export interface BootstrapOptions {
  /** The default is 2,000. */
  readonly samples?: number;
  readonly seed?: number;
}

/** The middle 95% of the samples. */
export type ConfidenceInterval = readonly [low: number, high: number];

export interface Difference {
  readonly a: number;
  readonly b: number;
  /** `b - a`. */
  readonly difference: number;
  readonly interval: ConfidenceInterval;
  /** Two-sided: how often a sample strays from `difference` by as much as that is from 0. */
  readonly p: number;
  readonly intervalA: ConfidenceInterval;
  readonly intervalB: ConfidenceInterval;
}

function intervalOf(values: Float64Array): ConfidenceInterval {
  const sorted = values.toSorted();
  const tail = Math.floor(0.025 * sorted.length);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

/** What two systems scored in each unit, such as a sentence or a call. */
export type PairedTallies = readonly [a: readonly Tally[], b: readonly Tally[]];

const ROW_SIZE = 5;

/** For each unit that counts anything: its position, then each system's matched and total. */
const rowsOf = ([a, b]: PairedTallies): Float64Array =>
  Float64Array.from(
    a.flatMap((own, unit) => {
      const [allA, allB] = [own.gold + own.predicted, b[unit].gold + b[unit].predicted];
      return allA + allB > 0 ? [unit, own.matched, allA, b[unit].matched, allB] : [];
    }),
  );

/** Fills in how often each unit is drawn. */
function resample(draws: Int32Array, random: Random): void {
  draws.fill(0);
  for (let draw = 0; draw < draws.length; draw++) draws[randomBelow(draws.length, random)]++;
}

function scoreSample(rows: Float64Array, draws: Int32Array): [a: number, b: number] {
  let matchedA = 0;
  let allA = 0;
  let matchedB = 0;
  let allB = 0;
  for (let at = 0; at < rows.length; at += ROW_SIZE) {
    const times = draws[rows[at]];
    matchedA += times * rows[at + 1];
    allA += times * rows[at + 2];
    matchedB += times * rows[at + 3];
    allB += times * rows[at + 4];
  }
  return [percent(2 * matchedA, allA), percent(2 * matchedB, allB)];
}

function differenceOf([a, b]: PairedTallies, scoresA: Float64Array, scoresB: Float64Array): Difference {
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
    p: a.length < 2 ? 1 : (strays + 1) / (differences.length + 1),
    intervalA: intervalOf(scoresA),
    intervalB: intervalOf(scoresB),
  };
}

/** Several measures of the same units. Drawing is the costly part, so they share each sample. */
export function pairedBootstraps(
  measures: readonly PairedTallies[],
  { samples = DEFAULT_SAMPLES, seed = 1 }: BootstrapOptions = {},
): Difference[] {
  const random = seededRandom(seed);
  const draws = new Int32Array(measures[0][0].length);
  const sampled = measures.map((measure) => ({
    rows: rowsOf(measure),
    a: new Float64Array(samples),
    b: new Float64Array(samples),
  }));
  for (let sample = 0; sample < samples; sample++) {
    resample(draws, random);
    for (const { rows, a, b } of sampled) [a[sample], b[sample]] = scoreSample(rows, draws);
  }
  return sampled.map(({ a, b }, index) => differenceOf(measures[index], a, b));
}

/** The F1 of two systems over the same units, which are resampled together. */
export function pairedBootstrap(
  a: readonly Tally[],
  b: readonly Tally[],
  options?: BootstrapOptions,
): Difference {
  if (a.length !== b.length) throw new RangeError(`${a.length} units cannot be paired with ${b.length}`);
  return pairedBootstraps([[a, b]], options)[0];
}

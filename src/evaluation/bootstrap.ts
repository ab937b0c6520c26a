// The paired bootstrap (Efron and Tibshirani 1993; for NLP, Berg-Kirkpatrick, Burkett and Klein 2012).
import { randomBelow, seededRandom, type Random } from '../core/tensor/random.js';
import type { Tally } from './counts.js';
import { percent } from './score.js';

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

/** What two systems scored in one unit, such as a sentence or a call. A score is its summed parts over its wholes. */
export type UnitRatios = readonly [partA: number, wholeA: number, partB: number, wholeB: number];
export type PairedMeasure = (unit: number) => UnitRatios;

export const f1Ratios = (a: Tally, b: Tally): UnitRatios => [
  2 * a.matched,
  a.gold + a.predicted,
  2 * b.matched,
  b.gold + b.predicted,
];

/** The units that count anything, and their ratios in turn. */
interface Rows {
  readonly units: Int32Array;
  readonly ratios: Float64Array;
}

function rowsOf(measure: PairedMeasure, unitCount: number): Rows {
  const [units, ratios]: number[][] = [[], []];
  for (let unit = 0; unit < unitCount; unit++) {
    const own = measure(unit);
    if (!own.some(Boolean)) continue;
    units.push(unit);
    ratios.push(...own);
  }
  return { units: new Int32Array(units), ratios: new Float64Array(ratios) };
}

/** Fills in how often each unit is drawn. */
function resample(draws: Float64Array, random: Random): void {
  draws.fill(0);
  for (let draw = 0; draw < draws.length; draw++) draws[randomBelow(draws.length, random)]++;
}

function scoreSample({ units, ratios }: Rows, draws: Float64Array): [a: number, b: number] {
  let partA = 0;
  let wholeA = 0;
  let partB = 0;
  let wholeB = 0;
  for (let row = 0, at = 0; row < units.length; row++, at += 4) {
    const times = draws[units[row]];
    partA += times * ratios[at];
    wholeA += times * ratios[at + 1];
    partB += times * ratios[at + 2];
    wholeB += times * ratios[at + 3];
  }
  return [percent(partA, wholeA), percent(partB, wholeB)];
}

function differenceOf(
  rows: Rows,
  unitCount: number,
  scoresA: Float64Array,
  scoresB: Float64Array,
): Difference {
  const [scoreA, scoreB] = scoreSample(rows, new Float64Array(unitCount).fill(1));
  const difference = scoreB - scoreA;
  const differences = scoresB.map((score, sample) => score - scoresA[sample]);
  const strays = differences.filter((value) => Math.abs(value - difference) >= Math.abs(difference)).length;
  return {
    a: scoreA,
    b: scoreB,
    difference,
    interval: intervalOf(differences),
    // One unit is always resampled as itself, which is no evidence.
    p: unitCount < 2 ? 1 : (strays + 1) / (differences.length + 1),
    intervalA: intervalOf(scoresA),
    intervalB: intervalOf(scoresB),
  };
}

/** Several measures of the same units. Drawing is the costly part, so they share each sample. */
export function pairedBootstraps(
  measures: readonly PairedMeasure[],
  unitCount: number,
  { samples = DEFAULT_SAMPLES, seed = 1 }: BootstrapOptions = {},
): Difference[] {
  const random = seededRandom(seed);
  const draws = new Float64Array(unitCount);
  const sampled = measures.map((measure) => ({
    rows: rowsOf(measure, unitCount),
    a: new Float64Array(samples),
    b: new Float64Array(samples),
  }));
  for (let sample = 0; sample < samples; sample++) {
    resample(draws, random);
    for (const { rows, a, b } of sampled) [a[sample], b[sample]] = scoreSample(rows, draws);
  }
  return sampled.map(({ rows, a, b }) => differenceOf(rows, unitCount, a, b));
}

/** The F1 of two systems over the same units, which are resampled together. */
export function pairedBootstrap(
  a: readonly Tally[],
  b: readonly Tally[],
  options?: BootstrapOptions,
): Difference {
  if (a.length !== b.length) throw new RangeError(`${a.length} units cannot be paired with ${b.length}`);
  return pairedBootstraps([(unit) => f1Ratios(a[unit], b[unit])], a.length, options)[0];
}

// Scores by kind of sentence and by label, and the precision-recall curve of word-level disfluency tags.
import { bracketsOf, type Leaf } from '../core/tree/tree.js';
import { matchBrackets, wordPairsOf, type Counts, type Tally } from './counts.js';
import type { Pairing } from './pair.js';
import { ratesOf, scoresOf, type Rates, type Scores } from './score.js';
import type { SpokenLeaf } from './treebank.js';

export interface GroupScores extends Scores {
  readonly group: string;
}

export const FLUENCIES = ['fluent', 'disfluent'] as const;
export type Fluency = (typeof FLUENCIES)[number];

export const fluencyOf = ({ isDisfluent }: Counts): Fluency => (isDisfluent ? 'disfluent' : 'fluent');

export const scoresByFluency = (counts: readonly Counts[]): GroupScores[] =>
  FLUENCIES.map((group) => ({ group, ...scoresOf(counts.filter((one) => fluencyOf(one) === group)) }));

const LENGTH_LIMITS = [0, 5, 10, 15, 20, 25, 30, 40, Infinity];

export const LENGTH_BANDS = LENGTH_LIMITS.slice(1).map((most, index) => {
  const least = LENGTH_LIMITS[index] + 1;
  const group = most === Infinity ? `${least}+` : `${least}–${most}`;
  return { group, holds: (words: number) => words >= least && words <= most };
});

/** Only the lengths that occur are listed. */
export function scoresByLength(counts: readonly Counts[]): GroupScores[] {
  return LENGTH_BANDS.flatMap(({ group, holds }) => {
    const within = counts.filter(({ words }) => holds(words));
    return within.length ? [{ group, ...scoresOf(within) }] : [];
  });
}

export interface LabelScores extends Tally, Rates {
  readonly label: string;
}

/** The commonest gold label first. */
export function scoresByLabel({ pairs, recipe }: Pairing): LabelScores[] {
  const tallies = new Map<string, { matched: number; gold: number; predicted: number }>();
  const add = (label: string, field: keyof Tally): void => {
    const key = recipe.labelKey(label);
    const tally = tallies.get(key) ?? { matched: 0, gold: 0, predicted: 0 };
    tally[field]++;
    tallies.set(key, tally);
  };
  for (const pair of pairs) {
    const [gold, predicted] = [bracketsOf(pair.gold), bracketsOf(pair.predicted)];
    matchBrackets(gold, predicted, { ...recipe, labelled: true }).forEach((matched, index) => {
      add(gold[index].label, 'gold');
      if (matched) add(gold[index].label, 'matched');
    });
    for (const { label } of predicted) add(label, 'predicted');
  }
  return Array.from(tallies, ([label, tally]) => ({ label, ...tally, ...ratesOf(tally) })).sort(
    (a, b) => b.gold - a.gold || b.predicted - a.predicted,
  );
}

export interface CurvePoint extends Rates {
  /** Words with at least this probability are taken as reparanda. */
  readonly threshold: number;
}

export interface DisfluencyCurve {
  readonly averagePrecision: number;
  readonly best: CurvePoint;
  /** Thresholds from 0.01 to 0.99. Those that no word reaches are left out. */
  readonly points: readonly CurvePoint[];
}

const probabilityOf = (leaf: Leaf): number | undefined => (leaf as SpokenLeaf).reparandumProbability;

/** Null where the prediction gives no probabilities. */
export function disfluencyCurve({ pairs }: Pairing): DisfluencyCurve | null {
  const words = pairs.flatMap(wordPairsOf);
  const gold = words.filter(({ goldEdited }) => goldEdited).length;
  const ranked = words
    .flatMap(({ predicted, goldEdited }) => {
      const probability = probabilityOf(predicted);
      return probability === undefined ? [] : [{ probability, goldEdited }];
    })
    .sort((a, b) => b.probability - a.probability);
  if (ranked.length === 0) return null;

  const exact: CurvePoint[] = [];
  let [matched, averagePrecision] = [0, 0];
  ranked.forEach(({ probability, goldEdited }, index) => {
    matched += Number(goldEdited);
    if (ranked[index + 1]?.probability === probability) return;
    const point = { threshold: probability, ...ratesOf({ matched, gold, predicted: index + 1 }) };
    averagePrecision += (point.precision * (point.recall - (exact.at(-1)?.recall ?? 0))) / 100;
    exact.push(point);
  });
  const points = Array.from({ length: 99 }, (_, index) => (index + 1) / 100).flatMap((threshold) => {
    const point = exact.findLast((candidate) => candidate.threshold >= threshold);
    return point ? [{ ...point, threshold }] : [];
  });
  return {
    averagePrecision,
    best: exact.reduce((best, point) => (point.f1 > best.f1 ? point : best)),
    points,
  };
}

import { f1Of } from '../../../evaluation/score.js';
import type { BoundarySample } from './data.js';

/** What a system says of each sample: a probability, or the pause itself. */
export interface Scored {
  readonly samples: readonly Pick<BoundarySample, 'boundary'>[];
  readonly scores: ArrayLike<number>;
}

/** The least score of a boundary that gives the best weighted sum of the sets' F1. Every score is tried. */
export function bestThreshold(
  sets: readonly Scored[],
  weights: readonly number[] = sets.map(() => 1),
): number {
  const tallies = sets.map(({ samples }) => ({
    matched: 0,
    predicted: 0,
    gold: samples.filter(({ boundary }) => boundary).length,
  }));
  const ranked = sets
    .flatMap(({ samples, scores }, set) =>
      samples.map(({ boundary }, index) => ({ set, boundary, score: scores[index] })),
    )
    .sort((a, b) => b.score - a.score);
  let best = { threshold: 1, f1: -1 };
  ranked.forEach(({ set, boundary, score }, rank) => {
    tallies[set].predicted++;
    tallies[set].matched += Number(boundary);
    if (ranked[rank + 1]?.score === score) return;
    const f1 = tallies.reduce((sum, tally, index) => sum + weights[index] * f1Of(tally), 0);
    if (f1 > best.f1) best = { threshold: score, f1 };
  });
  return best.threshold;
}

// How well two series agree: of numbers, or of labels.
import mean from 'lodash-es/mean.js';
import sum from 'lodash-es/sum.js';

/** Pearson's r. */
export function correlation(a: readonly number[], b: readonly number[]): number {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  const dot = (p: number[], q: number[]): number => sum(p.map((value, at) => value * q[at]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** Counts, with a row for each gold label and a column for each predicted one. */
export function confusionMatrix<Label>(
  labels: readonly Label[],
  gold: readonly Label[],
  predicted: readonly Label[],
): number[][] {
  const counts = labels.map(() => labels.map(() => 0));
  gold.forEach((label, at) => counts[labels.indexOf(label)][labels.indexOf(predicted[at])]++);
  return counts;
}

/** Cohen's kappa: how far agreement has come from what chance would give towards being complete. */
export function kappa(confusion: readonly (readonly number[])[]): number {
  const total = sum(confusion.map(sum));
  const observed = sum(confusion.map((row, at) => row[at])) / total;
  const chance =
    sum(confusion.map((row, at) => sum(row) * sum(confusion.map((other) => other[at])))) / total ** 2;
  return (observed - chance) / (1 - chance);
}

/** The values at the given shares of the sorted data; NaN where there is none. */
export function quantiles(values: ArrayLike<number>, ...shares: number[]): number[] {
  const sorted = new Float32Array(values).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? NaN);
}

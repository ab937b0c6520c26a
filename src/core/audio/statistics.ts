import quickselect from 'quickselect';

/** The values at the given shares of the sorted data; NaN where there is none. */
export function quantiles(values: ArrayLike<number>, ...shares: number[]): number[] {
  const copy = new Float32Array(values);
  return shares.map((share) => {
    const rank = Math.round(share * (copy.length - 1));
    // Its types ask for an array, but it only indexes.
    quickselect(copy as unknown as number[], rank);
    return copy[rank] ?? NaN;
  });
}

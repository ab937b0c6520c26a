// Lines of maximum amplitude: peaks of a scalogram, joined from fine scales to coarse ones.

export interface Line {
  /** The line's sample in each row that it reaches, from the first row up. */
  readonly path: readonly number[];
  /** The sum of the coefficients along the path. */
  readonly strength: number;
}

/** Where a line stands in time: halfway up, where neither noise nor its neighbours have moved it much. */
export const positionOf = ({ path }: Line): number => path[(path.length - 1) >> 1];

/**
 * Each peak of the first row starts a line, which climbs to the peak above it if that lies within the
 * row's `reach`. Where lines meet, the strongest goes on. With `sign` -1, troughs are followed instead.
 */
export function followLines(rows: readonly Float64Array[], reach: readonly number[], sign: 1 | -1): Line[] {
  const [first] = rows;
  const lines: { path: number[]; strength: number }[] = [];
  for (let at = 1; at < first.length - 1; at++) {
    const height = sign * first[at];
    if (height > sign * first[at - 1] && height >= sign * first[at + 1])
      lines.push({ path: [at], strength: height });
  }

  let growing = lines;
  for (let level = 1; level < rows.length; level++) {
    const winners = new Map<number, (typeof lines)[number]>();
    for (const line of growing) {
      const peak = climb(rows[level], line.path[level - 1], reach[level], sign);
      if (peak !== null && line.strength > (winners.get(peak)?.strength ?? -Infinity))
        winners.set(peak, line);
    }
    for (const [peak, line] of winners) {
      line.path.push(peak);
      line.strength += sign * rows[level][peak];
    }
    growing = [...winners.values()];
  }
  return lines.filter(({ path }) => path.length > 1);
}

/** The peak reached by going uphill, unless it is too far away or the slope runs off the row. */
function climb(row: Float64Array, from: number, reach: number, sign: number): number | null {
  const step = sign * row[from + 1] > sign * row[from] ? 1 : -1;
  let at = from;
  while (sign * row[at + step] > sign * row[at]) at += step;
  return Math.abs(at - from) < reach && at > 0 && at < row.length - 1 ? at : null;
}

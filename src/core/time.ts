// Times are seconds from the start of the recording.

/** Times as a user gives them: either may be left out. */
export interface MaybeTimed {
  readonly start?: number | null;
  readonly end?: number | null;
}

/** Times as speechtree reports them: null where unknown. */
export type Timed = Required<MaybeTimed>;

/** Times that are both known. */
export interface Interval {
  readonly start: number;
  readonly end: number;
}

/** From the first known start to the last known end. */
export function timesOf(items: readonly Timed[], from = 0, to = items.length): Timed {
  let start = null;
  let end = null;
  for (let position = from; position < to && start === null; position++) start = items[position].start;
  for (let position = to - 1; position >= from && end === null; position--) end = items[position].end;
  return { start, end };
}

/** The silence between two words, to the millisecond. Null where a time is unknown or runs backwards. */
export function pauseBetween(word: MaybeTimed, next: MaybeTimed | undefined): number | null {
  const [start, end, nextStart] = [word.start ?? NaN, word.end ?? NaN, next?.start ?? NaN];
  return nextStart >= start && end >= start ? Math.round(Math.max(0, nextStart - end) * 1000) / 1000 : null;
}

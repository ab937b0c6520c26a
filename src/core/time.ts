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

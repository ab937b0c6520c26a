// Conditions on a node's times and prosody, such as {pauseAfter >= 0.3}.
import type { MaybeTimed } from '../time.js';
import { leavesOf, type Leaf, type Tree } from './tree.js';

/** A leaf with what its file said of its sound. Pauses reach to the same speaker's next or last word. */
export interface MeasuredLeaf extends Leaf, MaybeTimed {
  readonly pauseBefore?: number | null;
  readonly pauseAfter?: number | null;
  readonly prominence?: number | null;
  readonly boundaryBefore?: number | null;
  readonly boundaryAfter?: number | null;
}

type Measure = (first: MeasuredLeaf, last: MeasuredLeaf, all: MeasuredLeaf[]) => number | null | undefined;

const MEASURES: Readonly<Record<string, Measure>> = {
  pauseBefore: (first) => first.pauseBefore,
  pauseAfter: (_, last) => last.pauseAfter,
  boundaryBefore: (first) => first.boundaryBefore,
  boundaryAfter: (_, last) => last.boundaryAfter,
  firstProminence: (first) => first.prominence,
  lastProminence: (_, last) => last.prominence,
  prominence: (_, __, all) => Math.max(...all.map(({ prominence }) => prominence ?? -Infinity)),
  duration: (first, last) => Math.round(1000 * ((last.end ?? NaN) - (first.start ?? NaN))) / 1000,
};

const COMPARISONS: Readonly<Record<string, (value: number, limit: number) => boolean>> = {
  '<': (value, limit) => value < limit,
  '<=': (value, limit) => value <= limit,
  '=': (value, limit) => value === limit,
  '>=': (value, limit) => value >= limit,
  '>': (value, limit) => value > limit,
};

export interface MeasureTest {
  readonly measure: string;
  /** Undefined where the measure is not known. */
  holds(tree: Tree): boolean | undefined;
}

/** `text` is a condition with its braces. */
export function measureTest(text: string): MeasureTest {
  const [, measure, sign, limit] = /^\{\s*(\w+)\s*(<=?|>=?|=)\s*(\d*\.?\d+)\s*\}$/.exec(text) ?? [];
  if (!measure)
    throw new Error(`${text} must be a measure, a sign and a number, such as {pauseAfter >= 0.3}`);
  if (!Object.hasOwn(MEASURES, measure))
    throw new Error(`there is no measure "${measure}"; choose from ${Object.keys(MEASURES).join(', ')}`);
  return {
    measure,
    holds(tree) {
      const leaves = leavesOf(tree);
      const value =
        leaves.length > 0 ? (MEASURES[measure](leaves[0], leaves[leaves.length - 1], leaves) ?? NaN) : NaN;
      return Number.isFinite(value) ? COMPARISONS[sign](value, Number(limit)) : undefined;
    },
  };
}

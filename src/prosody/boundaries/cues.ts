// The network's view of each word: its measures, raw and z-scored for the speaker, and which of them are known.
import clamp from 'lodash-es/clamp.js';
import { type Group, GROUP_NAMES, GROUPS, type WordMeasures } from './measures.js';

export const SCALES = ['raw', 'z'] as const;
export type Scale = (typeof SCALES)[number];

export const CUE_LIMIT = 4;
/** Keeps the z-scores of a few like words from exploding. */
const LEAST_DEVIATION = 0.05;

/** What each number of a word's row stands for. */
export const COLUMNS = GROUP_NAMES.flatMap((group) => [
  { group, measure: GROUPS[group][0], scale: 'known' as const },
  ...GROUPS[group].flatMap((measure) => SCALES.map((scale) => ({ group, measure, scale }))),
]);

export function columnsOf(groups: readonly Group[], scales: readonly Scale[]): number[] {
  return COLUMNS.flatMap(({ group, scale }, column) =>
    groups.includes(group) && (scale === 'known' || scales.includes(scale)) ? column : [],
  );
}

function zScorer(values: Float32Array): (value: number) => number {
  let [count, sum, squares] = [0, 0, 0];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    squares += value * value;
  }
  const mean = sum / count;
  const deviation = Math.sqrt(Math.max(LEAST_DEVIATION ** 2, squares / count - mean * mean));
  return (value) => (value - mean) / deviation;
}

/** Word after word, a number for each of `COLUMNS`; 0 where the measure is unknown. */
export function cuesOf(measures: WordMeasures): Float32Array {
  const cues = new Float32Array(measures.pause.length * COLUMNS.length);
  COLUMNS.forEach(({ measure, scale }, column) => {
    const values = measures[measure];
    const scaled = scale === 'z' ? zScorer(values) : (value: number) => (scale === 'raw' ? value : 1);
    for (let word = 0; word < values.length; word++)
      if (!Number.isNaN(values[word]))
        cues[word * COLUMNS.length + column] = clamp(scaled(values[word]), -CUE_LIMIT, CUE_LIMIT);
  });
  return cues;
}

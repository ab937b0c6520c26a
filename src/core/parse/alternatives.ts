import { writeTree } from '../tree/brackets.js';
import { type Analysed, writtenTree } from './analyse.js';
import type { Alternative } from './sentence.js';

/** The trees that the search kept, best first. A sentence with nothing spoken has only its one tree. */
export function alternativesOf(analysed: Analysed): Alternative[] {
  const { analysis } = analysed;
  return (analysis.alternatives ?? [{ tree: analysis.tree, logProbability: 0 }]).map(
    ({ tree, logProbability }) => ({
      tree: writeTree(writtenTree({ ...analysed, analysis: { ...analysis, tree } })),
      logProbability: Number(logProbability.toFixed(4)) + 0,
    }),
  );
}

import { bracketsOf, EDITED_LABEL, editedLeaves, type Bracket, type Phrase } from '../tree/tree.js';

export interface Scores {
  readonly f1: number;
  readonly precision: number;
  readonly recall: number;
  readonly flatF1: number;
  readonly editedF1: number;
}

const keyOf = ({ label, start, end }: Bracket): string =>
  `${label === 'PRT' ? 'ADVP' : label} ${start} ${end}`;

function flat(brackets: readonly Bracket[]): Bracket[] {
  let editedEnd = 0;
  return brackets.filter(({ label, start, end }) => {
    if (start < editedEnd) return false;
    if (label === EDITED_LABEL) editedEnd = end;
    return true;
  });
}

/** Percentages for trees that are normalised for speech and have the same words. */
export function scoreTrees(gold: readonly Phrase[], predicted: readonly Phrase[]): Scores {
  const count = (keys: (tree: Phrase) => string[]): number[] => {
    let [matched, inGold, inPredicted] = [0, 0, 0];
    gold.forEach((tree, index) => {
      const left = keys(tree);
      inGold += left.length;
      for (const key of keys(predicted[index])) {
        inPredicted++;
        if (left.includes(key)) matched += left.splice(left.indexOf(key), 1).length;
      }
    });
    return [
      (200 * matched) / (inGold + inPredicted),
      (100 * matched) / inPredicted,
      (100 * matched) / inGold,
    ].map((x) => x || 0);
  };
  const [f1, precision, recall] = count((tree) => bracketsOf(tree).map(keyOf));
  const [flatF1] = count((tree) => flat(bracketsOf(tree)).map(keyOf));
  const [editedF1] = count((tree) =>
    editedLeaves(tree).flatMap((edited, index) => (edited ? [`${index}`] : [])),
  );
  return { f1, precision, recall, flatF1, editedF1 };
}

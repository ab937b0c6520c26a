// Training holds millions of words at once, and most of their leaves and labels are alike.
import mapValues from 'lodash-es/mapValues.js';
import memoize from 'lodash-es/memoize.js';
import { isLeaf, type Leaf, type Phrase } from '../../core/tree/tree.js';
import type { Example } from './example.js';

/** Gives a function that returns an equal example, made where it can be of the same objects as the earlier ones. */
export function partSharer(): (example: Example) => Example {
  const labelOf = memoize((label: string) => label);
  const leavesTagged = memoize((tag: string) => memoize((word: string): Leaf => ({ tag, word })));
  const zeros = memoize((length: number) => new Array<number>(length).fill(0));
  const phraseOf = ({ label, children }: Phrase): Phrase => ({
    label: labelOf(label),
    children: children.map((child) =>
      isLeaf(child) ? leavesTagged(child.tag)(child.word) : phraseOf(child),
    ),
  });
  return (example) => ({
    ...example,
    ...(example.tree && { tree: phraseOf(example.tree) }),
    labels: mapValues(example.labels, (values) =>
      values?.every((value) => value === 0) ? zeros(values.length) : values,
    ),
  });
}

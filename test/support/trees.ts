import * as fc from 'fast-check';
import { pairTrees, type PairingOptions } from '../../src/evaluation/pair-trees.js';
import type { Phrase, Tree } from '../../src/core/tree/tree.js';
import { readTreebank } from '../../src/evaluation/load-treebank.js';

const LABELS = ['S', 'NP', 'VP', 'PP', 'EDITED', 'INTJ'];

/** Random trees under TOP over exactly these words. */
export const treesOver = (words: readonly string[]): fc.Arbitrary<Phrase> =>
  fc
    .array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...LABELS)), { maxLength: 2 * words.length })
    .map((joins) => {
      const children: Tree[] = words.map((word) => ({ tag: 'NN', word }));
      for (const [position, more, label] of joins) {
        const at = position % children.length;
        children.splice(at, 0, { label, children: children.splice(at, more + 1) });
      }
      return { label: 'TOP', children };
    });

/** Writes `(NP the cat)` out as `(NP (NN the) (NN cat))`. A word may give its tag: `and/CC`. */
export const tagged = (short: string) =>
  short.replace(/(?<= )([^\s()/]+)(?:\/([A-Z]+))?/g, (_, word, tag = 'NN') => `(${tag} ${word})`);

export const jsonLines = (...lines: object[]) => lines.map((line) => JSON.stringify(line)).join('\n');

export const pairTexts = async (gold: string, predicted: string, options?: PairingOptions) =>
  pairTrees(await readTreebank(gold, 'gold'), await readTreebank(predicted, 'predicted'), options);

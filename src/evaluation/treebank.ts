// A gold or predicted file, in whichever form it came.
import { basename } from 'node:path';
import { InputError, type Where } from '../core/input-error.js';
import type { MeasuredLeaf } from '../core/tree/query-measures.js';
import type { TreeQuery } from '../core/tree/query.js';
import { leavesOf, type Phrase } from '../core/tree/tree.js';

/** What parsers that do not tag put in a tag's place. */
export const UNKNOWN_TAG = 'XX';

/** A leaf that keeps what else its file said about it. Times are seconds. */
export interface SpokenLeaf extends MeasuredLeaf {
  readonly reparandumProbability?: number;
}

export interface TreebankSentence {
  /** As written. Its leaves are `SpokenLeaf`s. */
  readonly tree: Phrase;
  /** The file had disfluency tags and no tree, so `tree` holds only words and EDITED nodes. */
  readonly tagsOnly?: boolean;
  readonly file?: string;
  readonly line: number;
  readonly id?: string;
  readonly conversation?: string;
  readonly speaker?: string;
}

export interface Treebank {
  readonly name?: string;
  readonly sentences: readonly TreebankSentence[];
}

/** A file's name, without its folder or endings. */
export const conversationOf = (path: string): string => basename(path).replace(/(\.[^.]+)??(\.gz)?$/i, '');

/** Refuses a query about times or prosody that no word has, which would find nothing and say nothing. */
export function requireMeasures({ name, sentences }: Treebank, { measures }: TreeQuery): void {
  for (const { measure, holds } of measures)
    if (!sentences.some(({ tree }) => leavesOf(tree).some((leaf) => holds(leaf) !== undefined)))
      throw new InputError(
        `no word has a known ${measure}: pauses and durations need JSON Lines with word times, and the rest the output of parse --prosody`,
        { file: name },
      );
}

export const placeOf = ({ file, line }: TreebankSentence): Where => ({
  file,
  place: `line ${line}`,
});

// A gold or predicted file, in whichever form it came.
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError, type Where } from '../core/input-error.js';
import { displayName, readText } from '../node/read-text.js';
import { readLocatedTrees } from '../core/tree/brackets.js';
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

/** Penn brackets, or JSON Lines from a corpus or from `parse`. */
export async function readTreebank(text: string, file?: string): Promise<Treebank> {
  if (/^\s*\[/.test(text)) throw new InputError('a JSON list is not read: write one object a line', { file });
  const sentences = /^\s*\{/.test(text)
    ? (await import('./treebank-lines.js')).readTreebankLines(text, file)
    : readLocatedTrees(text, file).map(({ tree, line }) => ({ tree, line, file }));
  return { name: file, sentences };
}

/** A file, or a folder with one file for each conversation, named after it. */
export async function loadTreebank(path: string): Promise<Treebank> {
  const name = displayName(path);
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const { sentences } = isFolder ? await loadFolder(path) : await readTreebank(await readText(path), name);
  if (sentences.length === 0) throw new InputError('there are no trees in it', { file: name });
  return { name, sentences };
}

/** A file's name, without its folder or endings. */
export const conversationOf = (path: string): string => basename(path).replace(/(\.[^.]+)??(\.gz)?$/i, '');

async function loadFolder(folder: string): Promise<Treebank> {
  const sentences: TreebankSentence[] = [];
  for (const name of (await readdir(folder)).filter((entry) => !entry.startsWith('.')).sort()) {
    const path = join(folder, name);
    for (const sentence of (await readTreebank(await readText(path), path)).sentences)
      sentences.push({ ...sentence, conversation: sentence.conversation ?? conversationOf(name) });
  }
  return { sentences };
}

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

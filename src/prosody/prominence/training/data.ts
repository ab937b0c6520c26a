// The Helsinki corpus as tokens with classes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type HelsinkiRecording,
  type HelsinkiWord,
  readHelsinki,
} from '../../../training/corpora/helsinki.js';
import type { Phrasing } from '../network.js';
import { tokenise } from '../../../core/tokenise/tokenise.js';

export interface LabelledText extends Phrasing {
  readonly reader: string;
  /** The corpus was labelled twice. The published labels are the ones to predict. */
  readonly labelling: 'earlier' | 'published';
  readonly words: readonly HelsinkiWord[];
  /** For each word, its first token, which bears its classes; -1 for a mark. */
  readonly firstTokens: readonly number[];
}

export interface TrainingTexts {
  /** train-100, with the earlier labels. */
  readonly earlier: readonly LabelledText[];
  /** Four fifths of the published dev set's readers. */
  readonly published: readonly LabelledText[];
  /** The other fifth. */
  readonly choosing: readonly LabelledText[];
}

function labelledText(
  { reader, words }: HelsinkiRecording,
  labelling: LabelledText['labelling'],
): LabelledText {
  const tokens = tokenise(words);
  const firstTokens = words.map(() => -1);
  for (let token = tokens.length - 1; token >= 0; token--) firstTokens[tokens[token].wordIndex] = token;
  return { reader, labelling, words, tokens, firstTokens };
}

async function readTexts(file: string, labelling: LabelledText['labelling']): Promise<LabelledText[]> {
  const recordings = await readHelsinki(existsSync(`${file}.gz`) ? `${file}.gz` : file);
  return recordings
    .map((recording) => labelledText(recording, labelling))
    .filter(({ tokens }) => tokens.length > 0);
}

export async function readTrainingTexts(folder: string): Promise<TrainingTexts> {
  const dev = await readTexts(join(folder, 'dev.txt'), 'published');
  const readers = [...new Set(dev.map(({ reader }) => reader))].sort();
  const kept = new Set(readers.filter((_, rank) => rank % 5 === 4));
  return {
    earlier: await readTexts(join(folder, 'may2019-labels', 'train_100.txt'), 'earlier'),
    published: dev.filter(({ reader }) => !kept.has(reader)),
    choosing: dev.filter(({ reader }) => kept.has(reader)),
  };
}

export const readTestTexts = (folder: string): Promise<LabelledText[]> =>
  readTexts(join(folder, 'test.txt'), 'published');

// Word times from Mississippi State's alignments of the treebank's words: a file for each side of a call.
import maxBy from 'lodash-es/maxBy.js';
import { InputError } from '../../../core/input-error.js';
import { tokenise } from '../../../core/tokenise/tokenise.js';
import type { Word } from '../../../core/documents/transcript.js';
import type { Example } from '../example.js';
import { sharedPairs, withMatchedTimes } from '../match-times.js';
import { linesOf } from '../source-files.js';
import type { Side } from './calls.js';

export type CallSentence = Pick<Example, 'tokens' | 'tree' | 'labels'> & {
  readonly speaker: Side;
  readonly acts: readonly string[];
};

export interface TimedCall {
  readonly sentences: readonly CallSentence[];
  /** The recording's channel for each of SwDA's sides. */
  readonly channels: Readonly<Record<Side, number>>;
}

/** `files` are the alignments of the recording's two channels. Some calls have A and B the other way round in SwDA. */
export async function withCallTimes(
  sentences: readonly CallSentence[],
  files: readonly (string | undefined)[],
): Promise<TimedCall> {
  const heard = await Promise.all(
    files.map(async (file) => (file ? tokenise(await readAlignedWords(file, 'treebank')) : [])),
  );
  const sideOf = (side: Side): CallSentence[] => sentences.filter(({ speaker }) => speaker === side);
  const agreement = (side: Side, channel: number): number =>
    sharedPairs(
      sideOf(side).flatMap(({ tokens }) => tokens),
      heard[channel],
    );
  const channelOfA = maxBy([0, 1], (channel) => agreement('A', channel) + agreement('B', 1 - channel)) ?? 0;
  const channels = { A: channelOfA, B: 1 - channelOfA };
  const timed = {
    A: withMatchedTimes(sideOf('A'), heard[channels.A]).values(),
    B: withMatchedTimes(sideOf('B'), heard[channels.B]).values(),
  };
  return { sentences: sentences.map(({ speaker }) => timed[speaker].next().value as CallSentence), channels };
}

interface TimedRun {
  readonly words: string[];
  readonly start: number;
  end: number;
}

/** An alignment has two transcripts side by side. */
export async function readAlignedWords(
  file: string,
  transcript: 'treebank' | 'mississippi-state',
): Promise<Word[]> {
  const runs: TimedRun[] = [];
  for await (const { text, line } of linesOf(file)) {
    const [, , from, to, , ...words] = text.split('\t');
    const [word, otherWord] = transcript === 'treebank' ? words : words.toReversed();
    const [start, end] = [Number(from), Number(to)];
    if (words.length < 2 || !(start <= end))
      throw new InputError('expected id, turn, start, end, tag and two words, between tabs', {
        file,
        place: `line ${line}`,
      });
    const last = runs.at(-1);
    // +++ continues the word above: "some time" for "sometime", or the other way round.
    if (last && (word === '+++' || otherWord === '+++')) {
      last.end = end;
      if (word !== '+++') last.words.push(word);
    } else if (word !== '---' && !word.startsWith('[')) runs.push({ words: [word], start, end });
  }
  return runs.flatMap(wordsOfRun);
}

/** The words share the time by their letters. A word of no length was not heard, so its time is unknown. */
function wordsOfRun({ words, start, end }: TimedRun): Word[] {
  if (start === end) return words.map((word) => ({ word }));
  const timeAfter = (count: number): number =>
    start + ((end - start) * words.slice(0, count).join('').length) / words.join('').length;
  return words.map((word, index) => ({ word, start: timeAfter(index), end: timeAfter(index + 1) }));
}

// Switchboard from its distributions: SwDA's CSV files and the word alignments.
import { attachAudio } from '../../../node/audio/attach-recording.js';
import { isTimed } from '../../../core/audio/intervals.js';
import { isQuestionAct } from '../dialogue-acts.js';
import type { Example } from '../example.js';
import { numbered, type Importer, type ImportOptions } from '../importer.js';
import { framesAround } from '../sentence-frames.js';
import { findFiles, findRecordings, stemOf } from '../source-files.js';
import { withOtherWords } from '../turns.js';
import { callOf, readCall, type Row } from './calls.js';
import { markupSentences } from './markup-sentences.js';
import { treeSentences } from './tree-sentences.js';
import { withCallTimes, type CallSentence } from './word-times.js';

const hasTrees = (rows: readonly Row[]): boolean => rows.some(({ trees }) => trees.length > 0);

export const importSwitchboard: Importer = (options) => importCalls(options, treeSentences);

/** The calls that have no trees. */
export const importSwitchboardMarkup: Importer = (options) =>
  importCalls(options, (rows) => (hasTrees(rows) ? [] : markupSentences(rows)));

async function* importCalls(
  { source, times, audio, wanted, warn }: ImportOptions,
  sentencesOf: (rows: readonly Row[], file: string) => CallSentence[],
): AsyncGenerator<Example[]> {
  const files = await findFiles(source, '.utt.csv');
  const alignmentFiles = await findFiles(times ?? source, '-penn.text');
  const alignments = new Map(alignmentFiles.map((file) => [stemOf(file).split('-')[0], file]));
  // The LDC calls the recording of sw2005 sw02005.sph.
  const recordings = new Map(
    (audio ? await findRecordings(audio) : []).map((file) => [stemOf(file).replace(/^sw0/i, 'sw'), file]),
  );
  for (const [call, file] of files.map((file) => [callOf(file), file]).sort()) {
    if (!wanted(call)) continue;
    const untimed = sentencesOf(await readCall(file), file);
    if (untimed.length === 0) continue;
    const { sentences, channels } = await withCallTimes(untimed, [
      alignments.get(`${call}A`),
      alignments.get(`${call}B`),
    ]);
    const asked = sentences.map((sentence) => ({
      ...sentence,
      question: Number(sentence.acts.some(isQuestionAct)),
    }));
    const examples = withOtherWords(numbered(call, asked));
    const recording = recordings.get(call);
    if (audio && !recording) warn(`${audio}: there is no recording of ${call}, so it has no frames`);
    yield recording ? await withFrames(examples, recording, channels, warn) : examples;
  }
}

/** The times stay the treebank's, so that a sentence differs from one with no audio only in its frames. */
async function withFrames(
  examples: readonly Example[],
  recording: string,
  channels: Readonly<Record<string, number>>,
  warn: ImportOptions['warn'],
): Promise<Example[]> {
  const speakers = Object.keys(channels);
  const stretches = speakers.map((speaker) => ({
    speaker,
    channel: channels[speaker],
    words: examples
      .flatMap((example) => (example.speaker === speaker ? example.tokens.filter(isTimed) : []))
      .map(({ text, start, end }) => ({ word: text, start, end })),
  }));
  const { frames, warnings } = await attachAudio({ stretches }, recording);
  for (const warning of warnings) warn(warning);
  return examples.map((example) => ({
    ...example,
    ...framesAround(example.tokens, frames[speakers.indexOf(example.speaker ?? '')]),
  }));
}

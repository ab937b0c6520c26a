// Switchboard from its distributions: SwDA's CSV files and the word alignments.
import { isQuestionAct } from '../dialogue-acts.js';
import type { Example } from '../example.js';
import { numbered, type Importer, type ImportOptions } from '../importer.js';
import { findFiles, stemOf } from '../source-files.js';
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
  { source, times, wanted }: ImportOptions,
  sentencesOf: (rows: readonly Row[], file: string) => CallSentence[],
): AsyncGenerator<Example[]> {
  const files = await findFiles(source, '.utt.csv');
  const alignmentFiles = await findFiles(times ?? source, '-penn.text');
  const alignments = new Map(alignmentFiles.map((file) => [stemOf(file).split('-')[0], file]));
  for (const [call, file] of files.map((file) => [callOf(file), file]).sort()) {
    if (!wanted(call)) continue;
    const untimed = sentencesOf(await readCall(file), file);
    if (untimed.length === 0) continue;
    const { sentences } = await withCallTimes(untimed, [
      alignments.get(`${call}A`),
      alignments.get(`${call}B`),
    ]);
    const asked = sentences.map((sentence) => ({
      ...sentence,
      question: Number(sentence.acts.some(isQuestionAct)),
    }));
    yield withOtherWords(numbered(call, asked));
  }
}

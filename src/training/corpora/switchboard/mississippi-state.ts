// Mississippi State's own words and times for the Switchboard calls, which were released without restrictions.
// Nothing of the treebank is read: not its words, its turns or its sentence ends.
import groupBy from 'lodash-es/groupBy.js';
import type { Word } from '../../../core/documents/transcript.js';
import { numbered, type Importer } from '../importer.js';
import { findFiles, stemOf } from '../source-files.js';
import { inSpokenOrder, withOtherWords } from '../turns.js';
import { sentenceOfWords } from '../word-sentence.js';
import { readAlignedWords } from './word-times.js';

const LONG_SILENCE_SECONDS = 2;

/** `them_1` is "them" said as "'em". */
const withoutVariant = (word: Word): Word => ({ ...word, word: word.word.replace(/_\d$/, '') });

/** The examples are stretches between long silences, for `label --segmenter` to cut into sentences. */
export const importMississippiState: Importer = async function* ({ source, wanted }) {
  const calls = groupBy(await findFiles(source, '-penn.text'), (file) => stemOf(file).slice(0, 6));
  for (const [call, files] of Object.entries(calls)) {
    if (!wanted(call)) continue;
    const sides = [];
    for (const file of files) {
      const stretches = betweenSilences(
        (await readAlignedWords(file, 'mississippi-state')).map(withoutVariant),
      );
      sides.push(stretches.map((words) => ({ speaker: stemOf(file)[6], ...sentenceOfWords(words, {}) })));
    }
    yield withOtherWords(numbered(call, inSpokenOrder(sides)));
  }
};

function betweenSilences(words: readonly Word[]): Word[][] {
  const stretches: Word[][] = [];
  words.forEach((word, index) => {
    if (index === 0 || (word.start ?? NaN) - (words[index - 1].end ?? NaN) > LONG_SILENCE_SECONDS)
      stretches.push([]);
    stretches[stretches.length - 1].push(word);
  });
  return stretches;
}

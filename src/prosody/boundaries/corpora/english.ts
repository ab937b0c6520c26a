// Phrase ends in English: dialogue acts in ICSI, and the books' punctuation in LibriSpeech.
import groupBy from 'lodash-es/groupBy.js';
import { measureFrames } from '../../../core/audio/measure.js';
import type { Token } from '../../../core/tokenise/token.js';
import { readExamples } from '../../../training/corpora/example-file.js';
import { readIcsiActs } from '../../../training/corpora/icsi-acts.js';
import { nameOf, readReadings, soundOf } from '../../../training/corpora/librispeech.js';
import { readManifest, splitOf } from '../../../training/corpora/manifest.js';
import { findFiles, stemOf } from '../../../training/corpora/source-files.js';
import type { MarkedUnit, SideReader } from './side.js';

/** The parser is not scored on ICSI, so its manifest has no test split. These come out of its training meetings. */
const ICSI_TEST = ['Bed006', 'Bed016', 'Bmr001', 'Bmr018', 'Bro008', 'Bro021'];

export const readIcsiSides: SideReader = async function* (folder) {
  const manifest = await readManifest('icsi');
  for (const file of await findFiles(folder, '.dadb')) {
    const split = ICSI_TEST.includes(stemOf(file)) ? 'test' : splitOf(manifest, stemOf(file));
    for (const acts of Object.values(groupBy(await readIcsiActs(file), 'speaker'))) {
      const units = acts.flatMap(({ words }) =>
        words.map(({ start, end }, index) => ({ start, end, boundary: index === words.length - 1 })),
      );
      yield { split, units };
    }
  }
};

/** Joins the treebank's leaves again: `do` and `n't` are one word. */
export function wordsOfLeaves(tokens: readonly Token[]): MarkedUnit[] {
  const units: MarkedUnit[] = [];
  for (const { text, start, end, punctuation } of tokens) {
    const host = /^(n't|'(s|m|d|re|ve|ll)?)$/.test(text) ? units.pop() : undefined;
    units.push({ start: host?.start ?? start, end, boundary: punctuation !== '' });
  }
  return units;
}

/** The folder holds the corpus, its audio, and the examples that `corpus import librispeech` aligned. */
export const readLibriSpeechSides: SideReader = async function* (folder) {
  const readings = new Map((await readReadings(folder)).map((clips) => [nameOf(clips[0]), clips]));
  for (const file of await findFiles(folder, '.jsonl')) {
    for (const [name, sentences] of Object.entries(groupBy(await readExamples(file), 'conversation'))) {
      const clips = readings.get(name);
      yield {
        split: stemOf(file),
        units: sentences.flatMap(({ tokens }) => wordsOfLeaves(tokens)),
        sound: clips && measureFrames(await soundOf(clips, folder)),
      };
    }
  }
};

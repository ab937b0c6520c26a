// Phrase ends in Rhapsodie and Naija.
import groupBy from 'lodash-es/groupBy.js';
import { type ConlluWord, readConllu } from '../../../training/corpora/conllu.js';
import { measurementsOfSyllables } from '../../../training/corpora/dependencies/syllable-frames.js';
import { readManifest, splitOf } from '../../../training/corpora/manifest.js';
import { findFiles, stemOf } from '../../../training/corpora/source-files.js';
import type { MarkedUnit, SideReader } from './side.js';

/** Is given a word, and the marks between it and the next word of its sentence. */
type BoundaryRule = (word: ConlluWord, marks: readonly string[]) => boolean | null;

/** The end of an intonation package. */
export const endsPackage: BoundaryRule = ({ misc }) =>
  misc.Package === undefined ? null : misc.Package === 'Last' || misc.Package === 'Unique';

/** The end of an illocutionary unit (`//`), or the edge between its nucleus and what precedes (`<`) or follows (`>`). */
export const endsMacrosyntacticUnit: BoundaryRule = (_, marks) =>
  marks.some((mark) => /\/\/|^[<>]/.test(mark));

export function markedUnits(words: readonly ConlluWord[], rule: BoundaryRule): MarkedUnit[] {
  const spoken: { word: ConlluWord; marks: string[] }[] = [];
  for (const word of words) {
    if (word.tag === 'PUNCT') spoken.at(-1)?.marks.push(word.form);
    else spoken.push({ word, marks: [] });
  }
  return spoken.map(({ word, marks }) => ({ start: word.start, end: word.end, boundary: rule(word, marks) }));
}

function treebankReader(name: string, rule: BoundaryRule): SideReader {
  return async function* (folder) {
    const manifest = await readManifest(name);
    for (const file of await findFiles(folder, '.conllu')) {
      const speakers = groupBy(await readConllu(file), ({ comments }) => comments.speaker_id ?? stemOf(file));
      for (const [speaker, sentences] of Object.entries(speakers)) {
        const syllables = sentences.flatMap(({ words }) => words.flatMap((word) => word.syllables));
        yield {
          split: splitOf(manifest, speaker),
          units: sentences.flatMap(({ words }) => markedUnits(words, rule)),
          sound: syllables.length > 0 ? measurementsOfSyllables(syllables) : undefined,
        };
      }
    }
  };
}

export const readRhapsodieSides = treebankReader('rhapsodie', endsPackage);
export const readNaijaSides = treebankReader('naija', endsMacrosyntacticUnit);

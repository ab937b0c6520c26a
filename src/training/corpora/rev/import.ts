// Rev's podcasts and earnings calls: verbatim transcripts, word times for most calls, and an edited version of a few documents.
import { relative, sep } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import { numbered, type Importer } from '../importer.js';
import { sentencesOfTurn, type PunctuatedSentence } from '../punctuated-speech.js';
import { labelsOf } from '../repairs.js';
import { findFiles, stemOf } from '../source-files.js';
import { withOtherWords } from '../turns.js';
import { withEditorsLabels } from './editors-labels.js';
import { readTurns } from './nlp-file.js';

interface Versions {
  readonly name: string;
  readonly verbatim?: string;
  readonly edited?: string;
}

/** A document is named `SET_NAME`, such as `rev16_9`. Of its verbatim files, the aligned one is taken. */
async function documentsIn(source: string): Promise<Versions[]> {
  const nameOf = (file: string): string =>
    `${file.split(sep).findLast((folder) => /^(rev16|earnings2\d)$/.test(folder))}_${stemOf(file).replace(/\.aligned$/, '')}`;
  return Object.entries(groupBy(await findFiles(source, '.nlp'), nameOf)).map(([name, files]) => {
    const edited = files.find((file) => relative(source, file).includes('nonverbatim'));
    const verbatim =
      files.find((file) => file.includes('.aligned.')) ?? files.find((file) => file !== edited);
    return { name, verbatim, edited };
  });
}

async function sentencesIn(file: string): Promise<PunctuatedSentence[]> {
  return (await readTurns(file)).flatMap(({ words, speaker }) => sentencesOfTurn(words, speaker));
}

export const importRev: Importer = async function* ({ source, wanted }) {
  for (const { name, verbatim, edited } of await documentsIn(source)) {
    if (!verbatim || !wanted(name)) continue;
    const sentences = await sentencesIn(verbatim);
    yield withOtherWords(
      numbered(name, edited ? withEditorsLabels(sentences, await sentencesIn(edited)) : sentences),
    );
  }
};

/** The editors' versions, as fluent speech. A sentence with a word that breaks off stays unlabelled. */
export const importRevEdited: Importer = async function* ({ source, wanted }) {
  for (const { name, edited } of await documentsIn(source)) {
    if (!edited || !wanted(name)) continue;
    const sentences = (await sentencesIn(edited)).map((sentence) => {
      const words = sentence.tokens.map(({ text }) => text);
      const breaksOff = sentence.tokens.some(({ text, dashed }) => dashed || text.endsWith('-'));
      return breaksOff ? sentence : { ...sentence, labels: labelsOf(words, { reparanda: [] }) };
    });
    yield numbered(name, sentences);
  }
};

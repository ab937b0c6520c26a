// The ICSI meetings: sentences and questions from the dialogue acts. They have no disfluency labels.
import groupBy from 'lodash-es/groupBy.js';
import { isQuestionAct } from './dialogue-acts.js';
import { readIcsiActs } from './icsi-acts.js';
import { numbered, type Importer } from './importer.js';
import { joinActs } from './meeting-units.js';
import { findFiles, stemOf } from './source-files.js';
import { inSpokenOrder, withOtherWords } from './turns.js';
import { sentenceOfWords } from './word-sentence.js';

/** Speech before and after the meeting proper was not given acts. */
const isLabelled = (tag: string): boolean => tag !== '' && tag !== 'z';

export const importIcsi: Importer = async function* ({ source, wanted }) {
  for (const file of await findFiles(source, '.dadb')) {
    const meeting = stemOf(file);
    if (!wanted(meeting)) continue;
    const sides = Object.entries(groupBy(await readIcsiActs(file), 'speaker')).map(([speaker, acts]) =>
      joinActs(acts.map(({ words, tag }) => ({ words, tags: [tag], abandoned: tag.includes('%') }))).map(
        ({ words, tags }) => ({
          speaker,
          acts: tags,
          ...(tags.every(isLabelled) && { question: Number(tags.some(isQuestionAct)) }),
          ...sentenceOfWords(words, {}),
        }),
      ),
    );
    yield withOtherWords(numbered(meeting, inSpokenOrder(sides)));
  }
};

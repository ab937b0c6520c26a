// PriMock57: acted consultations, with a TextGrid of punctuated utterances for each speaker.
import groupBy from 'lodash-es/groupBy.js';
import { readTiers } from '../../core/documents/formats/textgrid-tiers.js';
import { splitWords } from '../../core/documents/stretches.js';
import { readText } from '../../node/read-text.js';
import { numbered, type Importer } from './importer.js';
import { sentencesOfTurn } from './punctuated-speech.js';
import { findFiles, stemOf } from './source-files.js';

const TRANSCRIBERS_MARK = /<\/?[A-Z_]+\/?>/g;

/** Files are named `CONSULTATION_SPEAKER`. The times order the utterances, and are too coarse to give to words. */
export const importPriMock57: Importer = async function* ({ source, wanted }) {
  const files = await findFiles(source, '.textgrid');
  for (const [consultation, sides] of Object.entries(
    groupBy(files, (file) => stemOf(file).replace(/_[^_]*$/, '')),
  )) {
    if (!wanted(consultation)) continue;
    const utterances = [];
    for (const file of sides) {
      const speaker = stemOf(file).slice(consultation.length + 1);
      for (const { labels } of readTiers(await readText(file), file))
        utterances.push(...labels.map(({ start, text }) => ({ start, text, speaker })));
    }
    yield numbered(
      consultation,
      utterances
        .sort((a, b) => a.start - b.start)
        .flatMap(({ text, speaker }) =>
          sentencesOfTurn(splitWords(text.replace(TRANSCRIBERS_MARK, '')), speaker),
        ),
    );
  }
};

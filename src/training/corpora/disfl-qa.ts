// Disfl-QA: questions into which people wrote a correction, each beside the fluent question.
import * as z from 'zod/mini';
import { splitWords } from '../../core/documents/stretches.js';
import { readJson } from '../../node/read-json.js';
import { splitDeletion } from './editing-terms.js';
import { numbered, type Importer } from './importer.js';
import type { PunctuatedSentence } from './punctuated-speech.js';
import { labelsOf } from './repairs.js';
import { findFiles, stemOf } from './source-files.js';
import { sentenceOfWords } from './word-sentence.js';

const fileSchema = z.record(z.string(), z.object({ original: z.string(), disfluent: z.string() }));

/** The fluent questions are kept too, so that a question need not hold a correction. */
export const importDisflQa: Importer = async function* ({ source, wanted }) {
  for (const file of await findFiles(source, '.json')) {
    if (!wanted(stemOf(file))) continue;
    const pairs = Object.values(await readJson(file, fileSchema));
    yield numbered(
      stemOf(file),
      pairs.flatMap(({ original, disfluent }, index) => {
        const corrected = withCorrection(disfluent, original);
        if (!corrected) return [];
        // A third are enough to oppose the corrections, and cost less time than all.
        return index % 3 === 0 ? [corrected, questionOf(original)] : [corrected];
      }),
    );
  }
};

function questionOf(text: string): PunctuatedSentence {
  return { speaker: null, question: 1, ...sentenceOfWords(splitWords(text), { reparanda: [] }) };
}

/** Undefined unless one deletion gives the fluent question. Of two copies of a word, the first is the one that goes. */
function withCorrection(disfluent: string, fluent: string): PunctuatedSentence | undefined {
  const question = questionOf(disfluent);
  const [said, meant] = [question, questionOf(fluent)].map(({ tokens }) => tokens.map(({ text }) => text));
  const deleted = said.length - meant.length;
  let start = meant.length;
  while (start > 0 && meant[start - 1] === said[start - 1 + deleted]) start--;
  if (deleted <= 0 || meant.slice(0, start).some((word, index) => word !== said[index])) return undefined;
  const [reparandum, editingTerm] = splitDeletion(said, { start, end: start + deleted });
  return { ...question, labels: labelsOf(said, { reparanda: [reparandum], editingTerms: [editingTerm] }) };
}

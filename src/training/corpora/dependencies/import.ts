// Naija and Rhapsodie: dependency treebanks of speech with repairs, times and syllable prosody.
import groupBy from 'lodash-es/groupBy.js';
import mapValues from 'lodash-es/mapValues.js';
import { tokenise } from '../../../core/tokenise/tokenise.js';
import { bracketsOf, EDITED_LABEL, type Span } from '../../../core/tree/tree.js';
import { readConllu, type ConlluWord } from '../conllu.js';
import type { Example } from '../example.js';
import { numbered, type Importer } from '../importer.js';
import { labelsOf } from '../repairs.js';
import { framesAround } from '../sentence-frames.js';
import { findFiles, stemOf } from '../source-files.js';
import { plainToken } from '../tokens.js';
import { withOtherWords } from '../turns.js';
import { projectConstituents } from './constituents.js';
import { rehangRepairs } from './repairs.js';
import { framesOfSyllables } from './syllable-frames.js';

export const importNaija = importerWith(['eh', 'ehn', 'ehm', 'em']);
export const importRhapsodie = importerWith(['euh']);

function importerWith(fillers: readonly string[]): Importer {
  return async function* ({ source }) {
    for (const file of await findFiles(source, '.conllu')) {
      const sentences = (await readConllu(file)).map(({ comments, words }) => ({
        speaker: comments.speaker_id ?? stemOf(file),
        words,
        syllables: words.flatMap(({ syllables }) => syllables),
      }));
      const frames = mapValues(groupBy(sentences, 'speaker'), (own) =>
        framesOfSyllables(own.flatMap(({ syllables }) => syllables)),
      );
      const examples = sentences.map(({ speaker, words, syllables }) => {
        const sentence = sentenceOfDependencies(words, fillers);
        return {
          speaker,
          ...sentence,
          ...(syllables.length > 0 && framesAround(sentence.tokens, frames[speaker])),
        };
      });
      yield withOtherWords(numbered(stemOf(file), examples));
    }
  };
}

const isSpoken = ({ tag }: ConlluWord): boolean => tag !== 'PUNCT';

/** Pause and punctuation tokens give the syntax away, so nothing of them is kept, nor are capitals. */
export function sentenceOfDependencies(
  all: readonly ConlluWord[],
  fillers: readonly string[],
): Pick<Example, 'tokens' | 'tree' | 'labels' | 'question'> {
  const spoken = all.filter(isSpoken);
  // Both corpora end a broken-off word with a tilde.
  const written = spoken.map(({ form, start, end }) => ({
    word: form.toLowerCase().replace(/~$/, '-'),
    start,
    end,
  }));
  const tokens = tokenise(written, { asIs: true, english: false });
  const dependents = spoken.map(({ tag, relation, head }, index) => {
    while (head >= 0 && !isSpoken(all[head])) head = all[head].head;
    return { word: tokens[index].leaf, tag, relation, head: spoken.indexOf(all[head]) };
  });
  const tree = projectConstituents(rehangRepairs(dependents, markedReparanda(all)));
  const reparanda = bracketsOf(tree).filter(({ label }) => label === EDITED_LABEL);
  const closingMarks = all.slice(all.findLastIndex(isSpoken) + 1);
  return {
    tokens: tokens.map((token) => plainToken({ ...token, punctuation: '' })),
    tree,
    labels: labelsOf(
      tokens.map(({ text }) => text),
      { reparanda },
      (word) => fillers.includes(word),
    ),
    // In Naija, `?//]` closes a question that is only quoted.
    question: Number(closingMarks.some(({ form }) => /\?(\/\/[=+]?)?$/.test(form))),
  };
}

/** Naija writes `{ reparandum || repair }`, and other lists with `|c`, `|a` and `|r`. Inner spans come first. */
export function markedReparanda(all: readonly ConlluWord[]): Span[] {
  const spans: Span[] = [];
  const starts: number[] = [];
  let position = 0;
  for (const word of all) {
    if (isSpoken(word)) position++;
    else if (word.form === '{') starts.push(position);
    else if (word.form === '}') starts.pop();
    else if (word.form.startsWith('|')) {
      const start = starts.pop();
      if (start !== undefined && word.form === '||') spans.push({ start, end: position });
      starts.push(position);
    }
  }
  return spans;
}

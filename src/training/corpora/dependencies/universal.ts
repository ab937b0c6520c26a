// Any Universal Dependencies treebank, written or spoken.
import groupBy from 'lodash-es/groupBy.js';
import { InputError } from '../../../core/input-error.js';
import { isFilledPause } from '../../../core/tokenise/filled-pause.js';
import { tokenise } from '../../../core/tokenise/tokenise.js';
import { punctuationOf } from '../../../core/tokenise/word.js';
import { bracketsOf, EDITED_LABEL } from '../../../core/tree/tree.js';
import { type ConlluWord, readConllu } from '../conllu.js';
import type { Example } from '../example.js';
import { type Importer, numbered } from '../importer.js';
import { labelsOf } from '../repairs.js';
import { findFiles, stemOf } from '../source-files.js';
import { plainToken } from '../tokens.js';
import { projectConstituents } from './constituents.js';
import { rehangRepairs } from './repairs.js';

const isSpoken = ({ tag, form }: ConlluWord): boolean => tag !== 'PUNCT' && /[\p{L}\p{N}]/u.test(form);

/** An elided word, as in "l'eau", is written as one with the next. */
const isElided = ({ form, misc }: ConlluWord): boolean =>
  misc.SpaceAfter === 'No' && /\p{L}['’]$/u.test(form);

interface WrittenWord {
  form: string;
  /** Positions among the sentence's words. */
  readonly parts: number[];
  /** The marks that follow it. */
  marks: string;
}

/** The parser cuts other languages only at spaces, so a leaf is a word as written: "du", and not "de" and "le". */
function writtenWords(words: readonly ConlluWord[], english: boolean): WrittenWord[] {
  const written: WrittenWord[] = [];
  words.forEach((word, position) => {
    const last = written.at(-1);
    const contraction = english ? undefined : word.contraction;
    if (last && contraction && contraction.first < position && last.parts.includes(position - 1))
      last.parts.push(position);
    else if (!isSpoken(word)) {
      if (last) last.marks += word.form;
    } else if (last && !english && last.parts.includes(position - 1) && isElided(words[position - 1])) {
      last.form += contraction?.form ?? word.form;
      last.parts.push(position);
    } else written.push({ form: contraction?.form ?? word.form, parts: [position], marks: '' });
  });
  return written;
}

export function sentenceOfUniversal(
  words: readonly ConlluWord[],
  english: boolean,
): Pick<Example, 'tokens' | 'tree' | 'labels' | 'question'> {
  const written = writtenWords(words, english);
  const leafOf = new Map(written.flatMap(({ parts }, leaf) => parts.map((part) => [part, leaf])));
  const depthOf = (position: number): number => (position < 0 ? 0 : 1 + depthOf(words[position].head));
  // The part that the others hang from speaks for the whole word.
  const heads = written.map(
    ({ parts }) => words[parts.reduce((best, part) => (depthOf(part) < depthOf(best) ? part : best))],
  );
  const tokens = tokenise(
    written.map(({ form, parts }) => ({
      word: form,
      start: words[parts[0]].start,
      end: words[parts[parts.length - 1]].end,
    })),
    { asIs: true, english },
  );
  const dependents = heads.map(({ tag, relation, head }, leaf) => {
    while (head >= 0 && !leafOf.has(head)) head = words[head].head;
    return { word: tokens[leaf].leaf, tag, relation, head: leafOf.get(head) ?? -1 };
  });
  const tree = projectConstituents(rehangRepairs(dependents, []));
  const reparanda = bracketsOf(tree).filter(({ label }) => label === EDITED_LABEL);
  const filler = heads.map(({ tag, relation }, leaf) =>
    Number(relation === 'discourse:filler' || (tag === 'INTJ' && isFilledPause(tokens[leaf].text))),
  );
  const marks = written.map((word) => punctuationOf(word.marks));
  return {
    tokens: tokens.map((token, leaf) => plainToken({ ...token, punctuation: marks[leaf] })),
    tree,
    labels: {
      ...labelsOf(
        tokens.map(({ text }) => text),
        { reparanda },
        null,
      ),
      filler,
    },
    question: Number(marks.at(-1) === '?'),
  };
}

/** `sl_sst-ud-dev.conllu` is Slovenian, and of the dev split. A file that names no split is for training. */
export const importUniversal: Importer = async function* ({ source, language }) {
  for (const file of await findFiles(source, '.conllu')) {
    const name = stemOf(file);
    const split = /(?:^|[-_.])(dev|test)(?:$|[-_.])/i.exec(name)?.[1].toLowerCase() ?? 'train';
    const english = (language ?? /^([a-z]{2,3})_/.exec(name)?.[1]) === 'en';
    const sentences = await readConllu(file);
    if (sentences.every(({ words }) => words.every(({ form }) => form === '_')))
      throw new InputError("its words are left out; the treebank's README says how to fill them in", {
        file,
      });
    let documents = 0;
    const examples = sentences.map(({ comments, words }) => ({
      document: (documents += Number('newdoc' in comments)),
      sentence: {
        speaker: comments.speaker_id ?? comments.speaker ?? null,
        ...sentenceOfUniversal(words, english),
      },
    }));
    for (const [document, own] of Object.entries(groupBy(examples, 'document')))
      yield numbered(
        `${split}/${name}${documents > 0 ? `-${document}` : ''}`,
        own.map(({ sentence }) => sentence),
      );
  }
};

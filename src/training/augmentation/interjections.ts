// Fillers, markers and editing terms, bracketed as in Switchboard's guidelines, and the augmentations that add them to sentences.
import type { Random } from '../../core/tensor/random.js';
import type { Phrase, Tree } from '../../core/tree/tree.js';
import { isMarker } from '../corpora/discourse-markers.js';
import {
  annotatedLeaves,
  insertBefore,
  newLeaf,
  phraseOf,
  replaceLeaf,
  withLastToken,
  withoutOpeningCapital,
  withToken,
  type AnnotatedLeaf,
} from './annotated-tree.js';
import { leansBack, oneOf, weightedPosition, type Augmentation } from './choices.js';

/** `3 no` stands for three of "no", so that an even draw gives each phrase its share. */
const weighted = (list: string): string[] =>
  list.split(',').flatMap((entry) => {
    const [, count = '1', phrase] = /^\s*(?:(\d+) )?(.*)$/s.exec(entry) as RegExpExecArray;
    return new Array<string>(Number(count)).fill(phrase);
  });

const FILLERS = weighted('24 uh, 14 um, eh, ah, hmm');
const MARKERS = weighted('8 you know, 3 like, 2 i mean, well, actually');
const EDITING_TERMS = weighted(
  `7 no, 6 i mean, 6 sorry, 3 no wait, 3 actually, 3 or rather, 2 make that, 2 scratch that, 3 excuse me, 2 wait, 2 no sorry,
  2 i meant, i 'm sorry, wait no, no no, no actually, actually no, sorry i mean, no i mean, no make that, rather, correction,
  strike that, pardon me, oops, oh no, oh sorry, oh wait, or actually, hang on, hold on, i should say, my mistake, apologies`,
);
/** The editing terms are among these, so that they are also seen where nothing is taken back. */
const OPENERS = weighted(
  `8 and, 5 but, 5 so, 2 and then, 2 and so, 4 well, 4 yeah, 3 oh, 2 okay, 3 no, 2 i mean, 3 you know, sorry, actually, wait,
  excuse me, like, now, right, see, 3 uh oh, uh huh, oh no, no no, oh yeah, hmm`,
);

/** With a comma after it. */
function aside(phrase: string, labels: AnnotatedLeaf['labels']): Phrase {
  const words = phrase.split(' ');
  const leaf = (tag: string, word: string): AnnotatedLeaf => newLeaf(tag, word, labels);
  const tree = /^(you know|i mean|i meant)$/.test(phrase)
    ? phraseOf(
        'PRN',
        phraseOf('S', phraseOf('NP', leaf('PRP', words[0])), phraseOf('VP', leaf('VBP', words[1]))),
      )
    : phraseOf(
        phrase === 'actually' ? 'ADVP' : 'INTJ',
        ...words.map((word) => leaf(word === 'actually' ? 'RB' : 'UH', word)),
      );
  return withLastToken(tree, { punctuation: ',' });
}

export const filler = (random: Random): Phrase => aside(oneOf(FILLERS, random), { filler: 1 });

export const marker = (random: Random, phrase = oneOf(MARKERS, random)): Phrase =>
  aside(phrase, { marker: 1 });

export function editingTerm(random: Random): Phrase {
  const phrase = oneOf(EDITING_TERMS, random);
  const term = aside(phrase, { editingTerm: 1, marker: Number(isMarker(phrase.split(' '))) });
  const leadsIn = /(mean|meant|make that|rather|actually)$/.test(phrase);
  return random() < (leadsIn ? 0.65 : 0.2) ? withLastToken(term, { punctuation: '' }) : term;
}

/** Speakers hesitate after a function word, and before a word that is hard to find. */
function hesitationWeight(leaves: readonly AnnotatedLeaf[], at: number): number {
  const before = leaves[at - 1];
  if (
    leansBack(leaves[at]) ||
    leaves[at].labels.editingTerm ||
    before?.labels.editingTerm ||
    before?.word === '$'
  )
    return 0;
  return !before || before.tag === 'CC'
    ? 4
    : before.token.punctuation || /^(IN|DT|TO|V)/.test(before.tag)
      ? 1.5
      : 0.5;
}

function insertAside(tree: Phrase, random: Random, inserted: Phrase): Phrase | undefined {
  const leaves = annotatedLeaves(tree);
  const at = weightedPosition(leaves, (_, position) => hesitationWeight(leaves, position), random);
  if (at < 0 || leaves.length < 3 || leaves[at].labels.reparandum) return undefined;
  if (at === 0)
    return /^(eh|ah|hmm)$/.test(annotatedLeaves(inserted)[0].word)
      ? undefined
      : insertBefore(withoutOpeningCapital(tree), 0, [inserted]);
  const paused = replaceLeaf(tree, at - 1, (leaf) =>
    leaf.token.punctuation ? leaf : withToken(leaf, { punctuation: ',' }),
  );
  return insertBefore(paused, at, [inserted]);
}

export const insertFiller: Augmentation = (tree, random) => insertAside(tree, random, filler(random));
export const insertMarker: Augmentation = (tree, random) => insertAside(tree, random, marker(random));

function opener(phrase: string): Tree {
  const words = phrase.split(' ');
  const conjunctions = words.map((word) => newLeaf(/^(and|but)$/.test(word) ? 'CC' : 'RB', word));
  if (/^(and|but|so)$/.test(words[0]))
    return words.length > 1 ? phraseOf('CONJP', ...conjunctions) : conjunctions[0];
  return aside(phrase, { marker: Number(isMarker(words)) });
}

/** Spoken sentences seldom start with their subject, as written ones do. */
export const addOpener: Augmentation = (tree, random) => {
  const leaves = annotatedLeaves(tree);
  if (leaves.length < 3 || /^(CC|UH)$/.test(leaves[0].tag) || leaves[0].word === 'so') return undefined;
  return insertBefore(withoutOpeningCapital(tree), 0, [opener(oneOf(OPENERS, random))]);
};

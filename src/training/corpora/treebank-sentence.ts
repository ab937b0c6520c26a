// All that a raw treebank tree says about its words: punctuation, capitals and disfluencies.
import { InputError, type Where } from '../../core/input-error.js';
import type { Token } from '../../core/tokenise/token.js';
import { isDash, punctuationOf } from '../../core/tokenise/word.js';
import { tokenise } from '../../core/tokenise/tokenise.js';
import type { Word } from '../../core/documents/transcript.js';
import { isSpoken, normaliseForSpeech } from '../../core/tree/normalise.js';
import {
  bracketsOf,
  EDITED_LABEL,
  leavesOf,
  type Leaf,
  type Phrase,
  type Span,
} from '../../core/tree/tree.js';
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import { isMarker } from './discourse-markers.js';
import type { Example } from './example.js';
import { plainToken } from './tokens.js';
import { labelsOf } from './repairs.js';

export type TreebankSentence = Required<Pick<Example, 'tokens' | 'tree' | 'labels'>>;

/** The tokens have no times. There are none if nothing in the tree was spoken. */
export function sentenceOfTree(raw: Phrase, english = true): TreebankSentence {
  const rawLeaves = leavesOf(raw);
  const tree = normaliseForSpeech(raw);
  const tokens = tokensOf(rawLeaves, english);
  const words = tokens.map(({ text }) => text);
  const brackets = bracketsOf(tree);
  const reparanda = brackets.filter(({ label }) => label === EDITED_LABEL);
  const markers = brackets.filter(
    ({ label, start, end }) =>
      (label === 'INTJ' || label === 'PRN') &&
      isMarker(words.slice(start, end).filter((word) => !isFilledPause(word))),
  );
  const repairs = repairsOf(rawLeaves);
  // Most treebanks have EDITED nodes but do not say where the repair ends.
  const repairsKnown = repairs && (repairs.length > 0 || reparanda.length === 0);
  const spans = {
    reparanda,
    markers: english ? markers : undefined,
    repairs: repairsKnown ? repairs : undefined,
  };
  return { tokens, tree, labels: labelsOf(words, spans, english ? isFilledPause : null) };
}

/** The sentence with the times of `words`, which must be its spoken leaves. */
export function withTimes(
  sentence: TreebankSentence,
  words: readonly Word[],
  where: Where,
): TreebankSentence {
  const { tokens } = sentence;
  const leaves = leavesOf(sentence.tree);
  for (let index = 0; index < Math.max(tokens.length, words.length); index++) {
    const [leaf, word] = [leaves.at(index)?.word, words.at(index)?.word.toLowerCase()];
    if (leaf === word) continue;
    const quote = (text?: string): string => (text === undefined ? 'missing' : JSON.stringify(text));
    throw new InputError(
      `word ${index + 1} is ${quote(word)} in the list but ${quote(leaf)} in the tree`,
      where,
    );
  }
  const timed = tokens.map((token, index) => ({
    ...token,
    start: words[index].start ?? null,
    end: words[index].end ?? null,
  }));
  return { ...sentence, tokens: timed };
}

function tokensOf(rawLeaves: readonly Leaf[], english: boolean): Token[] {
  const marks: string[] = [];
  for (const leaf of rawLeaves) {
    if (isSpoken(leaf)) marks.push('');
    else if (marks.length > 0 && leaf.tag !== '-NONE-' && leaf.tag !== '-DFL-')
      marks[marks.length - 1] += leaf.word;
  }
  return tokenise(rawLeaves.filter(isSpoken), { asIs: true, english }).map((token) =>
    plainToken({
      ...token,
      punctuation: punctuationOf(marks[token.wordIndex]),
      dashed: isDash(marks[token.wordIndex]),
    }),
  );
}

/** From each `\+` to its `\]`, the leaves of Switchboard's IP and RS nodes; null if they do not pair up. */
function repairsOf(rawLeaves: readonly Leaf[]): Span[] | null {
  const repairs: Span[] = [];
  const open: number[] = [];
  let position = 0;
  for (const leaf of rawLeaves) {
    if (isSpoken(leaf)) position++;
    else if (leaf.word === '\\+') open.push(position);
    else if (leaf.word === '\\]') {
      const start = open.pop();
      if (start === undefined) return null;
      repairs.push({ start, end: position });
    }
  }
  return open.length === 0 ? repairs : null;
}

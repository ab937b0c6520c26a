// Times for a treebank's tokens from another transcript of the same speech.
import { diffArrays } from 'diff';
import type { Token } from '../../core/tokenise/token.js';
import { plainToken } from './tokens.js';

interface Tokenised {
  readonly tokens: readonly Token[];
}

/** Matching takes quadratic time on unrelated texts, so long ones must have this share of word pairs in common. */
const MIN_SHARED_PAIRS = 0.5;
const LONG_TEXT_TOKENS = 1000;

/** How many pairs of neighbours in `some` are neighbours somewhere in `others`. */
export function sharedPairs(some: readonly Token[], others: readonly Token[]): number {
  const pairsOf = (tokens: readonly Token[]): string[] =>
    tokens.slice(1).map(({ text }, index) => `${tokens[index].text} ${text}`);
  const known = new Set(pairsOf(others));
  return pairsOf(some).filter((pair) => known.has(pair)).length;
}

/** For each token of each sentence, the same token in `heard`. Two transcripts seldom agree on every word. */
function matchTokens<Heard extends Token>(
  sentences: readonly Tokenised[],
  heard: readonly Heard[],
): (Heard | undefined)[][] {
  const wanted = sentences.flatMap(({ tokens }) => tokens);
  const related =
    wanted.length < LONG_TEXT_TOKENS || sharedPairs(wanted, heard) >= MIN_SHARED_PAIRS * wanted.length;
  const changes = related
    ? diffArrays(
        wanted.map(({ text }) => text),
        heard.map(({ text }) => text),
      )
    : [];
  const matches: (Heard | undefined)[] = [];
  let position = 0;
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added; step++)
      matches.push(removed ? undefined : heard[position + step]);
    if (!removed) position += count;
  }
  let next = 0;
  return sentences.map(({ tokens }) => tokens.map(() => matches[next++]));
}

/** Where speakers overlap, two transcripts order their sentences differently. Those that were skipped get a second try. */
export function matchReordered<Heard extends Token>(
  sentences: readonly Tokenised[],
  heard: readonly Heard[],
): (Heard | undefined)[][] {
  const matches = matchTokens(sentences, heard);
  const taken = new Set(matches.flat());
  const skipped = [...sentences.keys()].filter((index) => !matches[index].some(Boolean));
  const retried = matchTokens(
    skipped.map((index) => sentences[index]),
    heard.filter((token) => !taken.has(token)),
  );
  retried.forEach((again, position) => {
    if (again.every(Boolean)) matches[skipped[position]] = again;
  });
  return matches;
}

/** A token with no match has no times. */
export const withTimesOf = (tokens: readonly Token[], matches: readonly (Token | undefined)[]): Token[] =>
  tokens.map((token, index) =>
    plainToken({ ...token, start: matches[index]?.start ?? null, end: matches[index]?.end ?? null }),
  );

export function withMatchedTimes<Sentence extends Tokenised>(
  sentences: readonly Sentence[],
  heard: readonly Token[],
): Sentence[] {
  const matches = matchTokens(sentences, heard);
  return sentences.map((sentence, index) => ({
    ...sentence,
    tokens: withTimesOf(sentence.tokens, matches[index]),
  }));
}

// Times for a treebank's tokens from another transcript of the same speech.
import { diffArrays } from 'diff';
import type { Token } from '../transcript/token.js';
import { plainToken } from './tokens.js';

/** The two transcripts seldom agree on every word. A token that the other lacks gets no times. */
export function withMatchedTimes<Sentence extends { readonly tokens: readonly Token[] }>(
  sentences: readonly Sentence[],
  heard: readonly Token[],
): Sentence[] {
  const wanted = sentences.flatMap(({ tokens }) => tokens.map(({ text }) => text));
  const matches: (Token | undefined)[] = [];
  let position = 0;
  for (const { added, removed, count } of diffArrays(
    wanted,
    heard.map(({ text }) => text),
  )) {
    for (let step = 0; step < count && !added; step++)
      matches.push(removed ? undefined : heard[position + step]);
    if (!removed) position += count;
  }
  let next = 0;
  return sentences.map((sentence) => ({
    ...sentence,
    tokens: sentence.tokens.map((token) => {
      const match = matches[next++];
      return plainToken({ ...token, start: match?.start ?? null, end: match?.end ?? null });
    }),
  }));
}

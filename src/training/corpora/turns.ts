// Who speaks when, across the sentences of a conversation.
import groupBy from 'lodash-es/groupBy.js';
import { countOtherWordsNext } from '../../core/tokenise/turns.js';
import type { Example } from './example.js';

/** Each conversation's speakers, each with their sentences in spoken order. */
export function sidesOf(examples: readonly Example[]): Example[][][] {
  const conversations = Object.values(groupBy(examples, ({ conversation }) => `:${conversation}`));
  return conversations.map((sentences) => Object.values(groupBy(sentences, ({ speaker }) => `:${speaker}`)));
}

/** The examples, in the same order, with `otherWordsNext` counted from their times. */
export function withOtherWords(examples: readonly Example[]): Example[] {
  const counted = new Map<Example, Example>();
  for (const sides of sidesOf(examples)) {
    const tokensBySide = sides.map((side) => side.flatMap(({ tokens }) => tokens));
    sides.forEach((side, own) => {
      const otherTokens = tokensBySide.filter((_, index) => index !== own).flat();
      const otherStarts = Float64Array.from(otherTokens.flatMap(({ start }) => start ?? [])).sort();
      const counts = countOtherWordsNext(tokensBySide[own], otherStarts);
      let position = 0;
      for (const example of side) {
        const tokens = example.tokens.map((token) => ({ ...token, otherWordsNext: counts[position++] }));
        counted.set(example, { ...example, tokens });
      }
    });
  }
  return examples.map((example) => counted.get(example) as Example);
}

/** Several speakers' sentences in the order of their starts, each speaker's staying in their own order. */
export function inSpokenOrder<
  Sentence extends { readonly tokens: readonly { readonly start?: number | null }[] },
>(sides: readonly (readonly Sentence[])[]): Sentence[] {
  const timed = sides.flatMap((side) => {
    let seconds = 0;
    return side.map((sentence) => {
      seconds = Math.max(seconds, sentence.tokens.find(({ start }) => typeof start === 'number')?.start ?? 0);
      return { sentence, seconds };
    });
  });
  return timed.sort((a, b) => a.seconds - b.seconds).map(({ sentence }) => sentence);
}

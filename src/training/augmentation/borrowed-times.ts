// Times for a corpus's untimed sentences, taken from its timed ones. A model soon knows a few recordings' words by heart,
// and then learns nothing more from their pauses.
import groupBy from 'lodash-es/groupBy.js';
import type { Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import type { Example } from '../corpora/example.js';
import { oneOf } from './choices.js';

/** A word lends its own times if it was heard this often before the same mark. */
const LEAST_LENDERS = 8;

/** Gives one speaker's sentences, in order, with times on one clock. */
export type TimeLender = (side: readonly Example[], random: Random) => Example[];

const keysOf = ({ text, punctuation }: Token): string[] => [`${punctuation} ${text}`, `${punctuation} `];

/** Undefined if no side has times. */
export function timeLender(
  sides: readonly (readonly Example[])[],
  usualSeconds: (word: string) => number,
): TimeLender | undefined {
  const heard = sides.flatMap((side) =>
    side
      .flatMap(({ tokens }) => tokens)
      .flatMap((token, position, tokens) => {
        const next = tokens[position + 1]?.start ?? null;
        if (token.start === null || token.end === null || next === null) return [];
        const [stretch, pause] = [(token.end - token.start) / usualSeconds(token.text), next - token.end];
        return keysOf(token).map((key) => ({ key, stretch, pause }));
      }),
  );
  if (heard.length === 0) return undefined;
  const lenders = groupBy(heard, 'key');
  return (side, random) => {
    let clock = 0;
    const timed = (token: Token): Token => {
      const alike = keysOf(token).find((key) => lenders[key]?.length >= LEAST_LENDERS);
      const { stretch, pause } = oneOf(alike ? lenders[alike] : heard, random);
      const [start, end] = [clock, clock + stretch * usualSeconds(token.text)];
      clock = end + pause;
      return { ...token, start, end };
    };
    return side.map((example) => ({ ...example, tokens: example.tokens.map(timed) }));
  };
}

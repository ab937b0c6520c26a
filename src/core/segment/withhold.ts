// `--without`: the model reads the input as if it lacked times or punctuation, while the output keeps them.
import { InputError } from '../input-error.js';
import type { WordToken } from '../tokenise/tokenise.js';
import type { Segment } from './splitter.js';
import type { PlacedWord } from './times.js';
import type { TokenisedStretch } from './tokenised-stretch.js';

export const WITHHOLDABLE = ['times', 'audio', 'punctuation'] as const;
export type Withheld = readonly (typeof WITHHOLDABLE)[number][];

export function checkWithheld(without: Withheld = []): void {
  if (!Array.isArray(without) || !without.every((name) => WITHHOLDABLE.includes(name)))
    throw new InputError(`"without" must be a list of ${WITHHOLDABLE.join(', ')}`);
}

const NO_TIMES = { start: null, end: null };

/** Capitals go with the punctuation, since they too show where sentences start. */
export function withheldTokens(tokens: readonly WordToken[], without: Withheld = []): readonly WordToken[] {
  if (without.length === 0) return tokens;
  const hidden = {
    ...(without.includes('times') && { ...NO_TIMES, otherWordsNext: null }),
    ...(without.includes('punctuation') && { punctuation: '' as const, capitalised: false }),
  };
  return tokens.map((token) => ({ ...token, ...hidden }));
}

/** Training hides the times of at most three words in ten. A short window says too little to judge by. */
const PATCHY_TIMES = { share: 0.7, leastTokens: 16 };

/** Where many words lack times, the segmenter does better with none than with the rest. */
export function withoutPatchyTimes(tokens: readonly WordToken[]): readonly WordToken[] {
  if (tokens.length < PATCHY_TIMES.leastTokens) return tokens;
  const timed = tokens.reduce((count, { start }) => count + Number(start !== null), 0);
  return timed > 0 && timed < PATCHY_TIMES.share * tokens.length ? withheldTokens(tokens, ['times']) : tokens;
}

/** Hides the inputs while sentences are found, and gives them back afterwards. */
export class Withholder {
  private readonly words = new WeakMap<PlacedWord, PlacedWord>();
  private readonly tokens = new WeakMap<WordToken, WordToken>();

  constructor(private readonly without: Withheld) {}

  hide(stretch: TokenisedStretch): TokenisedStretch {
    const tokens = withheldTokens(stretch.tokens, this.without);
    const words = stretch.words.map((word) =>
      this.without.includes('times') ? { ...word, ...NO_TIMES } : word,
    );
    tokens.forEach((token, at) => this.tokens.set(token, stretch.tokens[at]));
    words.forEach((word, at) => this.words.set(word, stretch.words[at]));
    return { ...stretch, words, tokens };
  }

  restore(segment: Segment): Segment {
    return {
      ...segment,
      words: segment.words.map((word) => this.words.get(word) ?? word),
      tokens: segment.tokens.map((token) => ({
        ...(this.tokens.get(token) ?? token),
        otherWordsNext: token.otherWordsNext,
      })),
    };
  }
}

// Talman et al.'s unsupervised importance: how many dimensions of a max-pooled sentence vector come from each word.
import { loadJoinedParser } from '../../src/prosody/prominence/model.js';
import { withParserStates } from '../../src/prosody/prominence/parser-states.js';
import type { LabelledText } from '../../src/prosody/prominence/training/data.js';
import { accuracy, tally, type Tally } from '../../src/prosody/prominence/training/score.js';

/** In units of an even share, so that sentences of any length compare. */
const STEPS = Array.from({ length: 31 }, (_, step) => step / 10);

/** For each token, the dimensions in which it has the largest state. */
function poolingWins(states: Float32Array, tokenCount: number): Int32Array {
  const width = states.length / tokenCount;
  const wins = new Int32Array(tokenCount);
  for (let dimension = 0; dimension < width; dimension++) {
    let winner = 0;
    for (let token = 1; token < tokenCount; token++)
      if (states[token * width + dimension] > states[winner * width + dimension]) winner = token;
    wins[winner]++;
  }
  return wins;
}

/** Gives the texts' tallies for the least importance of a prominent word, of class 1 and of class 2. */
async function tallier(
  texts: readonly LabelledText[],
  parser: string,
): Promise<(steps: readonly number[]) => Tally[]> {
  const importances = (await withParserStates(texts, await loadJoinedParser(parser))).map(
    ({ tokens, parserStates, firstTokens }) => {
      const wins = poolingWins(parserStates, tokens.length);
      const evenShare = parserStates.length / tokens.length ** 2;
      return firstTokens.map((token) => (wins[token] ?? 0) / evenShare);
    },
  );
  return ([prominent, some, strong]) =>
    texts.map((text, row) =>
      tally(text, 'prominence', (word) => {
        const importance = importances[row][word];
        return {
          probability: Number(importance >= prominent),
          likeliest: Number(importance >= some) + Number(importance >= strong),
        };
      }),
    );
}

/** No weight is learnt. Only the three cuts are chosen, on `choosing`. */
export async function tallyPoolingWins(
  parser: string,
  choosing: readonly LabelledText[],
  scored: readonly LabelledText[],
): Promise<Tally[]> {
  const tallyChoosing = await tallier(choosing, parser);
  const candidates = STEPS.flatMap((some) =>
    [...STEPS, Infinity].filter((strong) => strong >= some).map((strong) => [some, some, strong]),
  );
  const tried = candidates.map((steps) => ({ steps, ...accuracy(tallyChoosing(steps)) }));
  const best = (key: 'twoWay' | 'threeWay'): number[] =>
    tried.reduce((a, b) => (b[key] > a[key] ? b : a)).steps;
  return (await tallier(scored, parser))([best('twoWay')[0], ...best('threeWay').slice(1)]);
}

// The cheapest alignment of two versions of the same speech. "don't" against "do n't" costs nothing.
import sortedIndexBy from 'lodash-es/sortedIndexBy.js';

/** So many words of each side, taken together: 1 and 1, 1 and 0, 0 and 1, or one word and its pieces. */
export type AlignmentStep = readonly [gold: number, predicted: number];

const STEPS: readonly AlignmentStep[] = [
  [1, 1],
  [1, 0],
  [0, 1],
  [1, 2],
  [2, 1],
  [1, 3],
  [3, 1],
];
const ANCHOR_WORDS = 5;
/** The largest table between two anchors: 10,000 words on each side with no phrase in common. */
const MAX_CELLS = 1e8;
const SMALL_CELLS = 2500;

/** Case and punctuation are not speech. */
export const spellingOf = (word: string): string => word.toLowerCase().replace(/[^\p{L}\p{N}\p{M}]/gu, '');

function cheapestSteps(gold: readonly string[], predicted: readonly string[]): AlignmentStep[] {
  const columns = predicted.length + 1;
  const chosen = new Uint8Array((gold.length + 1) * columns);
  const costs = Array.from({ length: 4 }, () => new Int32Array(columns));
  // The last one, two and three words up to each position, run together.
  const runsOf = (words: readonly string[]): string[][] =>
    [0, 1, 2, 3].map((count) => [
      '',
      ...words.map((_, last) => words.slice(last + 1 - count, last + 1).join('')),
    ]);
  const [goldRuns, predictedRuns] = [runsOf(gold), runsOf(predicted)];

  for (let row = 0; row <= gold.length; row++)
    for (let column = row === 0 ? 1 : 0; column < columns; column++) {
      let best = Infinity;
      for (let kind = 0; kind < STEPS.length; kind++) {
        const down = STEPS[kind][0];
        const across = STEPS[kind][1];
        if (down > row || across > column) continue;
        // The weights are NIST sclite's: 4 for a substitution, and 3 for an insertion or a deletion.
        let cost = costs[(row - down) % 4][column - across];
        if (down === 0 || across === 0) cost += 3;
        else if (goldRuns[down][row] !== predictedRuns[across][column]) cost += kind === 0 ? 4 : Infinity;
        if (cost >= best) continue;
        best = cost;
        chosen[row * columns + column] = kind;
      }
      costs[row % 4][column] = best;
    }

  const steps: AlignmentStep[] = [];
  for (let cell = chosen.length - 1; cell > 0;) {
    const step = STEPS[chosen[cell]];
    steps.push(step);
    cell -= step[0] * columns + step[1];
  }
  return steps.reverse();
}

/** Where each phrase of `ANCHOR_WORDS` words has its middle, or -1 if it comes more than once. */
function phrasesOf(words: readonly string[]): Map<string, number> {
  const middles = new Map<string, number>();
  for (let start = 0; start + ANCHOR_WORDS <= words.length; start++) {
    const phrase = words.slice(start, start + ANCHOR_WORDS).join(' ');
    middles.set(phrase, middles.has(phrase) ? -1 : start + (ANCHOR_WORDS >> 1));
  }
  return middles;
}

interface Anchor {
  readonly gold: number;
  readonly predicted: number;
  readonly previous?: Anchor;
}

/** The longest series of phrases that come once on each side and in the same order, as in patience sorting. */
function anchorsOf(gold: readonly string[], predicted: readonly string[]): Anchor[] {
  const inPredicted = phrasesOf(predicted);
  const ends: Anchor[] = [];
  for (const [phrase, position] of phrasesOf(gold)) {
    const other = inPredicted.get(phrase) ?? -1;
    if (position < 0 || other < 0) continue;
    const anchor = { gold: position, predicted: other };
    const place = sortedIndexBy(ends, anchor, 'predicted');
    ends[place] = { ...anchor, previous: ends[place - 1] };
  }
  const anchors: Anchor[] = [];
  for (let anchor = ends.at(-1); anchor; anchor = anchor.previous) anchors.push(anchor);
  return anchors.reverse();
}

/** Takes `spellingOf` each word. Null if the two sides have too little in common to align. */
export function alignWords(gold: readonly string[], predicted: readonly string[]): AlignmentStep[] | null {
  if (gold.length === predicted.length && gold.every((word, index) => word === predicted[index]))
    return gold.map(() => STEPS[0]);
  const anchors = gold.length * predicted.length > SMALL_CELLS ? anchorsOf(gold, predicted) : [];
  const steps: AlignmentStep[] = [];
  let from: Anchor = { gold: 0, predicted: 0 };
  for (const to of [...anchors, { gold: gold.length, predicted: predicted.length }]) {
    const between = [gold.slice(from.gold, to.gold), predicted.slice(from.predicted, to.predicted)] as const;
    if (between[0].length * between[1].length > MAX_CELLS) return null;
    const isSameWord = between.every((words) => words.length === 1);
    for (const step of isSameWord ? [STEPS[0]] : cheapestSteps(...between)) steps.push(step);
    from = to;
  }
  return steps;
}

// Pairs trees whose words or sentences differ, after SParseval (Roark et al. 2006).
// Each speaker's words are aligned, and both sides are cut wherever a sentence ends in both.
// Placeholder leaves then give the two sides the same length, so brackets match exactly when their ends are aligned.
import { InputError } from '../core/input-error.js';
import {
  bracketsOf,
  leavesOf,
  ROOT_LABEL,
  treeFromBrackets,
  type Leaf,
  type Phrase,
} from '../core/tree/tree.js';
import { alignWords, spellingOf, type AlignmentStep } from './align-words.js';
import {
  ABSENT_LEAF,
  CONTINUED_LEAF,
  firstWithoutTree,
  hasWords,
  type Pairing,
  type TreePair,
} from './pair.js';
import type { ScoringRecipe } from './recipe.js';
import { placeOf, type Treebank, type TreebankSentence } from './treebank.js';

interface Prepared {
  readonly number: number;
  readonly source: TreebankSentence;
  readonly tree: Phrase;
}

/** One side of a speaker's alignment. */
interface Side {
  readonly sentences: readonly Prepared[];
  /** For each sentence, how many aligned words of the other side come before its end. */
  readonly ends: readonly number[];
  /** For each word, its first column and how many it takes. */
  readonly places: readonly (readonly [column: number, width: number])[];
  /** For each sentence, and the end, the position of its first word. */
  readonly firstWords: readonly number[];
}

function sideOf(sentences: readonly Prepared[], steps: readonly AlignmentStep[], own: 0 | 1): Side {
  const places: [number, number][] = [];
  const sharedColumnsAfter: number[] = [];
  let [column, shared] = [0, 0];
  for (const step of steps) {
    const width = Math.max(...step);
    for (let piece = 0; piece < step[own]; piece++) {
      places.push([column + piece, width / step[own]]);
      if (step[1 - own] > 0) shared += width / step[own];
      sharedColumnsAfter.push(shared);
    }
    column += width;
  }
  const firstWords = [0];
  for (const { tree } of sentences)
    firstWords.push(firstWords[firstWords.length - 1] + leavesOf(tree).length);
  return {
    sentences,
    places,
    firstWords,
    ends: firstWords.slice(1).map((end) => sharedColumnsAfter[end - 1]),
  };
}

/** Ranges of sentences on each side that start and end together. */
function* commonStretches(gold: Side, predicted: Side): Generator<[number, number][]> {
  const [goldCount, predictedCount] = [gold.ends.length, predicted.ends.length];
  let [goldFrom, predictedFrom] = [0, 0];
  for (let [inGold, inPredicted] = [1, 1]; inGold < goldCount && inPredicted < predictedCount;) {
    const lead = gold.ends[inGold - 1] - predicted.ends[inPredicted - 1];
    if (lead === 0) {
      yield [
        [goldFrom, inGold],
        [predictedFrom, inPredicted],
      ];
      [goldFrom, predictedFrom] = [inGold, inPredicted];
    }
    if (lead <= 0) inGold++;
    if (lead >= 0) inPredicted++;
  }
  yield [
    [goldFrom, goldCount],
    [predictedFrom, predictedCount],
  ];
}

function pairOfStretch(sides: readonly Side[], ranges: readonly [number, number][]): TreePair {
  const parts = sides.map(({ sentences, places, firstWords }, side) => {
    const [from, to] = ranges[side];
    const children = sentences.slice(from, to).flatMap(({ tree }) => tree.children);
    return { tree: { label: ROOT_LABEL, children }, places: places.slice(firstWords[from], firstWords[to]) };
  });
  // Words that only one side has can lie either side of a cut, so the columns here are numbered afresh.
  const columns = [...new Set(parts.flatMap(({ places }) => places.map(([column]) => column)))].sort(
    (a, b) => a - b,
  );
  const positions = new Map(columns.map((column, position) => [column, position]));

  const [gold, predicted] = parts.map(({ tree, places }) => {
    const starts = places.map(([column]) => positions.get(column) as number);
    const leaves: Leaf[] = columns.map(() => ABSENT_LEAF);
    const endOf = (word: number): number => Math.min(starts[word] + places[word][1], leaves.length);
    leavesOf(tree).forEach((leaf, word) =>
      leaves.fill(CONTINUED_LEAF, starts[word], endOf(word)).fill(leaf, starts[word], starts[word] + 1),
    );
    const brackets = bracketsOf(tree).map(({ label, start, end }) => ({
      label,
      start: starts[start],
      end: endOf(end - 1),
    }));
    return treeFromBrackets(leaves, brackets);
  });
  const { number, source } = sides[0].sentences[ranges[0][0]];
  const [goldCount, predictedCount] = ranges.map(([from, to]) => to - from);
  return { number, source, gold, predicted, sentences: { gold: goldCount, predicted: predictedCount } };
}

function pairStream(streams: readonly (readonly Prepared[])[]): TreePair[] {
  const [gold, predicted] = streams.map((stream) =>
    stream.flatMap(({ tree }) => leavesOf(tree).map(({ word }) => spellingOf(word))),
  );
  const steps = alignWords(gold, predicted);
  if (!steps)
    throw new InputError(
      'these words have too little in common with the gold words to align',
      placeOf(streams[1][0].source),
    );
  const sides = [sideOf(streams[0], steps, 0), sideOf(streams[1], steps, 1)];
  return Array.from(commonStretches(sides[0], sides[1]), (ranges) => pairOfStretch(sides, ranges));
}

/** Conversations and speakers are aligned apart where both files name them. */
export function pairAligned(
  gold: Treebank,
  predicted: Treebank,
  recipe: ScoringRecipe,
  ignoreSpeakers = false,
): Pairing {
  const keys = (['conversation', 'speaker'] as const).filter(
    (key) =>
      !(key === 'speaker' && ignoreSpeakers) &&
      [gold, predicted].every(({ sentences }) => sentences.some((sentence) => sentence[key] !== undefined)),
  );
  const streams = new Map<string, Prepared[][]>();
  [gold, predicted].forEach(({ sentences }, side) =>
    sentences.forEach((source, index) => {
      const tree = recipe.prepare(source.tree);
      if (!hasWords(tree)) return;
      const name = keys.map((key) => `${key} ${JSON.stringify(source[key] ?? null)}`).join(', ');
      if (!streams.has(name)) streams.set(name, [[], []]);
      streams.get(name)?.[side].push({ number: index + 1, source, tree });
    }),
  );

  const pairs = [...streams].flatMap(([name, sides]) => {
    const lacking = sides.findIndex((stream) => stream.length === 0);
    if (lacking < 0) return pairStream(sides);
    const hint = keys.includes('speaker')
      ? '; if only the speakers are named differently, use --ignore-speakers'
      : '';
    const cause = `${[gold, predicted][lacking].name ?? 'the other side'} has no words${name && ` for ${name}`}${hint}`;
    throw new InputError(cause, placeOf(sides[1 - lacking][0].source));
  });
  return {
    recipe: { ...recipe, name: `${recipe.name}, aligned`, lengthOf: undefined },
    pairs: pairs.sort((a, b) => a.number - b.number),
    skipped: [],
    tagsOnly: firstWithoutTree([gold, predicted]),
  };
}

// The report's sentences. The page filters a small index, and unzips only the trees that it shows.
import { gzipSync } from 'node:zlib';
import chunk from 'lodash-es/chunk.js';
import round from 'lodash-es/round.js';
import { isTimed } from '../../core/output/drawing/word-timeline.js';
import { bracketsOf, leavesOf } from '../../core/tree/tree.js';
import { fluencyOf, LENGTH_BANDS } from '../breakdown.js';
import { type Counts, wordPairsOf } from '../counts.js';
import type { ErrorScheme, ParseError } from '../errors/find-errors.js';
import type { Evaluation } from '../evaluation.js';
import { sharedStretches } from '../pair-trees.js';
import { isPlaceholder, type TreePair } from '../pair.js';
import { f1Of, isExact, sumTallies } from '../score.js';
import type { SpokenLeaf } from '../treebank.js';
import { bracketsOfErrors } from './error-brackets.js';
import { wordsOf } from './pair-view.js';
import {
  type Answer,
  type BracketPositions,
  type ReportData,
  type SentenceEntry,
  SENTENCES_PER_ARCHIVE,
} from './report-data.js';

export const MARKED_THRESHOLDS = [0.1, 0.3, 0.5, 0.7, 0.9];

export interface ReportSystem extends Evaluation {
  readonly name: string;
}

interface ScoredPair {
  readonly pair: TreePair;
  readonly counts: Counts;
  readonly errors: readonly (ParseError & BracketPositions)[];
}

function answerOf({ pair: { gold, predicted }, errors }: ScoredPair): Answer {
  const leaves: SpokenLeaf[][] = [leavesOf(gold), leavesOf(predicted)];
  const times = leaves.find((own) => own.some(isTimed)) ?? [];
  return { gold, predicted, times, errors };
}

/** Leaves and errors carry more than a drawing needs. */
const ANSWER_KEYS = 'gold predicted times errors label children tag word start end repair'.split(' ');

/** For each error, its brackets by label and gold words, which is the same however a system cut the sentence. */
function bracketKeysOf(answers: readonly ScoredPair[]): string[][] {
  let words = 0;
  return answers.flatMap(({ pair, errors }) => {
    const wordsBefore = [
      words,
      ...leavesOf(pair.gold).map((leaf) => (words += Number(!isPlaceholder(leaf)))),
    ];
    const brackets = { gold: bracketsOf(pair.gold), predicted: bracketsOf(pair.predicted) };
    return errors.map((error) =>
      (['gold', 'predicted'] as const).flatMap((side) =>
        error[side].map((position) => {
          const { label, start, end } = brackets[side][position];
          return `${side} ${label} ${wordsBefore[start]} ${wordsBefore[end]}`;
        }),
      ),
    );
  });
}

function thresholdsFailed(answers: readonly ScoredPair[]): number[] {
  const words = answers.flatMap(({ pair }) => wordPairsOf(pair));
  return MARKED_THRESHOLDS.filter((threshold) =>
    words.some(
      ({ predicted, goldEdited }) =>
        ((predicted as SpokenLeaf).reparandumProbability ?? 0) >= threshold !== goldEdited,
    ),
  );
}

function entryOf(stretch: readonly ScoredPair[][]): SentenceEntry {
  const first = stretch.find((answers) => answers.length > 0) as ScoredPair[];
  const keys = stretch.map(bracketKeysOf);
  const systems = stretch.map((answers, system) => {
    const counts = answers.map((answer) => answer.counts);
    const wrongInOther = new Set(keys[1 - system]?.flat());
    const errors = answers.flatMap((answer) => answer.errors);
    return {
      f1: counts.every(isExact) ? 100 : round(f1Of(sumTallies(counts.map(({ brackets }) => brackets))), 1),
      errors: errors.map(({ type, brackets }, index) => {
        // An error that only mends what an earlier edit disturbed has no bracket of its own, and goes with the rest.
        const own = keys[system][index].length > 0 ? keys[system][index] : keys[system].flat();
        return { type, brackets, unshared: !own.some((key) => wrongInOther.has(key)) };
      }),
      lengths: counts.flatMap(({ words }) => LENGTH_BANDS.find(({ holds }) => holds(words))?.group ?? []),
      failsAt: thresholdsFailed(answers),
    };
  });
  return {
    number: first[0].pair.number,
    id: first[0].pair.source.id,
    words: first.map(({ pair }) => wordsOf(pair.gold)).join(' '),
    fluency: first.some(({ counts }) => fluencyOf(counts) === 'disfluent') ? 'disfluent' : 'fluent',
    systems,
  };
}

/** Each system's pairs for the same words. There is one each, unless two aligned systems cut them differently. */
function stretchesOf(systems: readonly ReportSystem[], scheme: ErrorScheme): ScoredPair[][][] {
  const byNumber = new Map<number, ScoredPair[][]>();
  systems.forEach((system, position) =>
    sharedStretches(system, systems[1 - position] ?? system).forEach((number, index) => {
      const [pair, errors] = [system.pairs[index], system.errors[index]];
      const brackets = errors.length > 0 ? bracketsOfErrors(pair, system.recipe, scheme) : [];
      const stretch = byNumber.get(number) ?? systems.map((): ScoredPair[] => []);
      stretch[position].push({
        pair,
        counts: system.counts[index],
        errors: errors.map((error, step) => ({ ...error, ...brackets[step] })),
      });
      byNumber.set(number, stretch);
    }),
  );
  return [...byNumber].sort(([a], [b]) => a - b).map(([, stretch]) => stretch);
}

export function packSentences(
  systems: readonly ReportSystem[],
  scheme: ErrorScheme,
): Pick<ReportData, 'entries' | 'archives'> {
  const stretches = stretchesOf(systems, scheme);
  return {
    entries: stretches.map(entryOf),
    archives: chunk(stretches, SENTENCES_PER_ARCHIVE).map((some) => {
      const answers = some.map((stretch) => stretch.map((own) => own.map(answerOf)));
      return gzipSync(JSON.stringify(answers, ANSWER_KEYS)).toString('base64');
    }),
  };
}

// What `score` prints.
import maxBy from 'lodash-es/maxBy.js';
import {
  disfluencyCurve,
  scoresByFluency,
  scoresByLabel,
  scoresByLength,
  type GroupScores,
} from '../breakdown.js';
import type { Counts, Tally } from '../counts.js';
import { omissionsOf, requireTrees, type Omissions, type Pairing } from '../pair.js';
import { ratesOf, scoresOf, sumTallies, type Scores, type TallyName } from '../score.js';
import { InputError } from '../../core/input-error.js';
import { decimal, type Result, type Table, type TableCell } from './table.js';

type Untitled = Omit<Table, 'recipe'>;
type Breakdown = (pairing: Pairing, counts: readonly Counts[]) => { data: object; table: Untitled };

const RATE_COLUMNS = ['Precision', 'Recall', 'F1'];
const TALLY_COLUMNS = [...RATE_COLUMNS, 'Matched', 'Gold', 'Predicted'];

function tallyCells(tally: Tally): TableCell[] {
  const { precision, recall, f1 } = ratesOf(tally);
  const rates = [precision, recall, f1].map((rate) =>
    decimal(tally.gold + tally.predicted > 0 ? rate : null),
  );
  return [...rates, tally.matched, tally.gold, tally.predicted];
}

const TREE_SCORES = [
  ...['f1', 'precision', 'recall', 'flatF1', 'editedSpanF1', 'taggingAccuracy', 'completeMatch'],
  ...['averageCrossing', 'noCrossing', 'twoOrLessCrossing', 'brackets'],
];

type Reported<Figures> = { readonly [Name in keyof Figures]: Figures[Name] | null };

/** Figures that the input cannot give are null, so that none is mistaken for a measurement. */
function reported<Figures extends Scores>(scores: Figures, { tagsOnly, pairs }: Pairing): Reported<Figures> {
  const unmeasured = [
    ...(tagsOnly ? TREE_SCORES : []),
    ...(pairs.at(0)?.sentences ? [] : ['sentenceEndF1', 'wordErrorRate']),
  ];
  return { ...scores, ...Object.fromEntries(unmeasured.map((name) => [name, null])) };
}

function byGroup(
  title: string,
  column: string,
  groups: readonly GroupScores[],
  pairing: Pairing,
): ReturnType<Breakdown> {
  const data = groups.map((group) => reported(group, pairing));
  const rows = data.map(({ group, sentences, precision, recall, f1, flatF1, editedF1, editedWords }) => [
    group,
    sentences,
    ...[precision, recall, f1, flatF1].map((figure) => decimal(sentences ? figure : null)),
    decimal(editedWords?.gold ? editedF1 : null),
  ]);
  return {
    data,
    table: { title, columns: [column, 'Sentences', ...RATE_COLUMNS, 'Flat F1', 'EDITED F1'], rows },
  };
}

const BREAKDOWNS = {
  fluency: (pairing, counts) => byGroup('Scores by fluency', 'Subset', scoresByFluency(counts), pairing),
  length: (pairing, counts) => byGroup('Scores by length', 'Words', scoresByLength(counts), pairing),
  label(pairing) {
    requireTrees(pairing);
    const data = scoresByLabel(pairing);
    const rows = data.map((one) => [one.label, ...tallyCells(one)]);
    return { data, table: { title: 'Brackets by label', columns: ['Label', ...TALLY_COLUMNS], rows } };
  },
  sentence(pairing, counts) {
    requireTrees(pairing);
    const data = pairing.pairs.map(({ number, source }, index) => ({
      sentence: number,
      id: source.id,
      ...ratesOf(counts[index].brackets),
      ...counts[index],
    }));
    const rows = data.map((one) => [
      one.sentence,
      one.words,
      ...tallyCells(one.brackets),
      one.crossing,
      one.correctTags,
    ]);
    return {
      data,
      table: {
        title: 'Brackets by sentence',
        columns: ['Sentence', 'Words', ...TALLY_COLUMNS, 'Crossing', 'Right tags'],
        rows,
      },
    };
  },
  threshold(pairing) {
    const data = disfluencyCurve(pairing);
    if (!data)
      throw new InputError('the prediction has no word probabilities; `parse --format jsonl` gives them');
    const rows = data.points.map(({ threshold, precision, recall, f1 }) =>
      [threshold, precision, recall, f1].map((figure) => decimal(figure)),
    );
    const best = maxBy(data.points, 'f1');
    const title = `Reparandum words by threshold: average precision ${data.averagePrecision.toFixed(2)}${best ? `, best F1 at ${best.threshold}` : ''}`;
    return { data, table: { title, columns: ['Threshold', ...RATE_COLUMNS], rows } };
  },
} satisfies Record<string, Breakdown>;

export type BreakdownName = keyof typeof BREAKDOWNS;
export const BREAKDOWN_NAMES = Object.keys(BREAKDOWNS) as BreakdownName[];

const TALLY_ROWS: readonly (readonly [string, TallyName, keyof Scores])[] = [
  ['Brackets', 'brackets', 'f1'],
  ['Flat brackets', 'flatBrackets', 'flatF1'],
  ['EDITED words', 'editedWords', 'editedF1'],
  ['EDITED spans', 'editedSpans', 'editedSpanF1'],
  ['Sentence ends', 'sentenceEnds', 'sentenceEndF1'],
];

function totalTables(
  scores: Reported<Scores>,
  counts: readonly Counts[],
  { unparsed, skipped }: Omissions,
): Untitled[] {
  const rows = TALLY_ROWS.filter(([, , score]) => scores[score] !== null).map(([name, tally]) => [
    name,
    ...tallyCells(sumTallies(counts.map((one) => one[tally]))),
  ]);
  const others = Object.entries({
    Sentences: scores.sentences,
    Unparsed: unparsed.length || null,
    Skipped: skipped.length || null,
    Words: scores.words,
    'Word error rate': decimal(scores.wordErrorRate),
    'Tagging accuracy': decimal(scores.taggingAccuracy),
    'Complete match': decimal(scores.completeMatch),
    'Average crossing': decimal(scores.averageCrossing),
    'No crossing': decimal(scores.noCrossing),
    '2 or less crossing': decimal(scores.twoOrLessCrossing),
  });
  return [
    { title: 'Precision and recall', columns: ['Measure', ...TALLY_COLUMNS], rows },
    { title: 'Sentences', columns: ['Measure', 'Value'], rows: others.filter(([, value]) => value !== null) },
  ];
}

/** The data always holds the totals. The tables are the breakdowns, or the totals if none is asked for. */
export function scoreResult(
  pairing: Pairing,
  counts: readonly Counts[],
  by: readonly BreakdownName[] = [],
): Result {
  const recipe = pairing.recipe.name;
  const [scores, omissions] = [reported(scoresOf(counts), pairing), omissionsOf(pairing)];
  const breakdowns = by.map((name) => ({ name, ...BREAKDOWNS[name](pairing, counts) }));
  const tables = by.length ? breakdowns.map(({ table }) => table) : totalTables(scores, counts, omissions);
  return {
    data: {
      ...scores,
      recipe,
      ...omissions,
      by: by.length ? Object.fromEntries(breakdowns.map(({ name, data }) => [name, data])) : undefined,
    },
    tables: tables.map((table) => ({ ...table, recipe })),
  };
}

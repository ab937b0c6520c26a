// What `compare` prints.
import { InputError } from '../../core/input-error.js';
import type { Difference } from '../bootstrap.js';
import type { Comparison, ErrorChange, Measure } from '../compare.js';
import { decimal, type Result, type Table, type TableCell } from './table.js';

export const MEASURE_NAMES: Record<Measure, string> = {
  f1: 'Parse F1',
  fluentF1: 'Parse F1, fluent',
  disfluentF1: 'Parse F1, disfluent',
  flatF1: 'Flat F1',
  editedF1: 'EDITED F1',
  editedSpanF1: 'EDITED span F1',
  sentenceEndF1: 'Sentence-end F1',
};

const changeCells = ({ a, b, reduction }: ErrorChange): TableCell[] => [a, b, decimal(reduction, 1)];

export const COMPARE_BREAKDOWNS = ['length', 'errors'] as const;
export type CompareBreakdown = (typeof COMPARE_BREAKDOWNS)[number];

const INTERVAL_COLUMNS = ['95% from', 'to'];

function gainTable(
  { recipe, samples }: Comparison,
  title: string,
  column: string,
  rows: readonly (readonly [string, Difference])[],
): Table {
  return {
    title,
    recipe,
    columns: [column, 'A', 'B', 'Gain', ...INTERVAL_COLUMNS, 'p'],
    rows: rows.map(([name, test]) => [
      name,
      ...[test.a, test.b, test.difference, ...test.interval].map((figure) => decimal(figure)),
      decimal(test.p, Math.max(3, Math.ceil(Math.log10(samples)))),
    ]),
  };
}

function breakdownTable(comparison: Comparison, by: CompareBreakdown): Table {
  const { recipe, byLength, errorTypes } = comparison;
  if (byLength.length === 0)
    throw new InputError(`--by ${by} needs trees, but there are only disfluency tags`);
  if (by === 'length')
    return gainTable(
      comparison,
      'Parse F1 by length',
      'Words',
      byLength.map((band) => [band.group, band]),
    );
  return {
    title: 'How many fewer errors B makes',
    recipe,
    columns: ['Type', 'Sentences', 'A', 'B', '% fewer', ...INTERVAL_COLUMNS],
    rows: errorTypes.flatMap(({ type, ...subsets }) =>
      Object.entries(subsets).map(([subset, change]) => [
        type,
        subset,
        ...changeCells(change),
        ...(change.interval ?? [null, null]).map((limit) => decimal(limit, 1)),
      ]),
    ),
  };
}

/** The data always holds everything. The tables are the breakdowns, or the totals if none is asked for. */
export function compareResult(
  comparison: Comparison,
  [a, b]: readonly string[] = [],
  by: readonly CompareBreakdown[] = [],
): Result {
  const { recipe, measures, errorTypes, samples, units, resampled } = comparison;
  const data = { a, b, ...comparison };
  if (by.length > 0) return { data, tables: by.map((name) => breakdownTable(comparison, name)) };
  const scores = gainTable(
    comparison,
    `Paired bootstrap, ${samples} samples of ${units} ${resampled}${a ? `; A is ${a} and B is ${b}` : ''}`,
    'Measure',
    Object.entries(measures).map(([measure, test]) => [MEASURE_NAMES[measure as Measure], test]),
  );
  const errors: Table = {
    title: 'Errors by type, and how many fewer B makes',
    recipe,
    columns: ['Type', ...['Fluent', 'Disfluent', 'All'].flatMap((subset) => [`${subset} A`, 'B', '% fewer'])],
    rows: errorTypes.map(({ type, fluent, disfluent, all }) => [
      type,
      ...[fluent, disfluent, all].flatMap(changeCells),
    ]),
  };
  return { data, tables: errorTypes.length ? [scores, errors] : [scores] };
}

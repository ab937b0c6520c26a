// What `compare` prints.
import type { Comparison, ErrorChange, Measure } from '../compare.js';
import { decimal, type Result, type Table, type TableCell } from './table.js';

const MEASURE_NAMES: Record<Measure, string> = {
  f1: 'Parse F1',
  fluentF1: 'Parse F1, fluent',
  disfluentF1: 'Parse F1, disfluent',
  flatF1: 'Flat F1',
  editedF1: 'EDITED F1',
  editedSpanF1: 'EDITED span F1',
  sentenceEndF1: 'Sentence-end F1',
};

const changeCells = ({ a, b, reduction }: ErrorChange): TableCell[] => [a, b, decimal(reduction, 1)];

export function compareResult(comparison: Comparison, [a, b]: readonly string[] = []): Result {
  const { recipe, measures, errorTypes, samples, units, resampled } = comparison;
  const scores: Table = {
    title: `Paired bootstrap, ${samples} samples of ${units} ${resampled}${a ? `; A is ${a} and B is ${b}` : ''}`,
    recipe,
    columns: ['Measure', 'A', 'B', 'Gain', '95% from', 'to', 'p'],
    rows: Object.entries(measures).map(([measure, test]) => [
      MEASURE_NAMES[measure as Measure],
      ...[test.a, test.b, test.difference, ...test.interval].map((figure) => decimal(figure)),
      decimal(test.p, Math.max(3, Math.ceil(Math.log10(samples)))),
    ]),
  };
  const errors: Table = {
    title: 'Errors by type, and how many fewer B makes',
    recipe,
    columns: ['Type', ...['Fluent', 'Disfluent', 'All'].flatMap((subset) => [`${subset} A`, 'B', '% fewer'])],
    rows: errorTypes.map(({ type, fluent, disfluent, all }) => [
      type,
      ...[fluent, disfluent, all].flatMap(changeCells),
    ]),
  };
  return { data: { a, b, ...comparison }, tables: errorTypes.length ? [scores, errors] : [scores] };
}

// Two systems against the same gold trees.
import { InputError } from '../core/input-error.js';
import {
  DEFAULT_SAMPLES,
  f1Ratios,
  pairedBootstraps,
  type BootstrapOptions,
  type Difference,
  type PairedMeasure,
} from './bootstrap.js';
import { FLUENCIES, fluencyOf, LENGTH_BANDS, type Fluency } from './breakdown.js';
import type { Counts, Tally } from './counts.js';
import { countErrors, type ParseError } from './errors/find-errors.js';
import type { Evaluation } from './evaluation.js';
import { sharedStretches } from './pair-trees.js';
import { sumTallies, type TallyName } from './score.js';
import type { TreebankSentence } from './treebank.js';

export interface CompareOptions extends BootstrapOptions {
  /** Sentences of one conversation are not independent, so resampling whole conversations is the stricter test. */
  readonly resample?: 'sentences' | 'conversations';
}

export type Measure =
  'f1' | 'flatF1' | 'editedF1' | 'editedSpanF1' | 'sentenceEndF1' | 'fluentF1' | 'disfluentF1';

export interface ErrorChange {
  readonly a: number;
  readonly b: number;
  /** The percentage of A's errors that B does not make; null if A makes none. */
  readonly reduction: number | null;
  /** The middle 95% of the resampled reductions. */
  readonly interval: Difference['interval'] | null;
}

export interface TypeChange extends Record<Fluency | 'all', ErrorChange> {
  readonly type: string;
}

export interface Comparison {
  readonly recipe: string;
  readonly resampled: string;
  readonly units: number;
  readonly samples: number;
  readonly measures: Partial<Record<Measure, Difference>>;
  /** Parse F1 for each band of sentence length that occurs. */
  readonly byLength: readonly (Difference & { readonly group: string })[];
  readonly errorTypes: readonly TypeChange[];
}

/** One pair of one system. */
interface Item {
  readonly counts: Counts;
  readonly errors: readonly ParseError[];
  readonly source: TreebankSentence;
  readonly stretch: number;
  readonly fluency: Fluency;
  /** The words of its whole stretch. */
  readonly length: number;
}

/** A stretch is fluent or not, and long or short, as a whole, so that both systems are judged on the same words. */
function itemsOf(system: Evaluation, other: Evaluation): Item[] {
  const stretches = sharedStretches(system, other);
  const disfluent = new Set(stretches.filter((_, index) => fluencyOf(system.counts[index]) === 'disfluent'));
  const lengths = new Map<number, number>();
  stretches.forEach((stretch, index) =>
    lengths.set(stretch, (lengths.get(stretch) ?? 0) + system.counts[index].words),
  );
  return stretches.map((stretch, index) => ({
    counts: system.counts[index],
    errors: system.errors[index],
    source: system.pairs[index].source,
    stretch,
    fluency: disfluent.has(stretch) ? 'disfluent' : 'fluent',
    length: lengths.get(stretch) as number,
  }));
}

/** Each system's items, grouped into the same units. */
function unitsOf(systems: readonly Item[][], resample: CompareOptions['resample']): Item[][][] {
  const keyOf = ({ stretch, source: { conversation, file } }: Item): string => {
    if (resample === 'sentences') return String(stretch);
    if (conversation !== undefined) return conversation;
    throw new InputError('resampling conversations needs gold sentences that name theirs', { file });
  };
  const units = new Map<string, Item[][]>();
  systems.forEach((items, system) => {
    for (const item of items) {
      const unit = units.get(keyOf(item)) ?? [[], []];
      unit[system].push(item);
      units.set(keyOf(item), unit);
    }
  });
  return systems.map((_, system) => Array.from(units.values(), (unit) => unit[system]));
}

const ERROR_SUBSETS = [...FLUENCIES, 'all'] as const;

function countOf(unit: readonly Item[], type: string, subset: Fluency | 'all'): number {
  let count = 0;
  for (const { errors, fluency } of unit)
    if (subset === 'all' || subset === fluency)
      for (const error of errors) count += Number(error.type === type);
  return count;
}

/** The intervals by length and by type of error take most of the resampling, so a caller that shows none can go without. */
export function compareSystems(
  a: Evaluation,
  b: Evaluation,
  options: CompareOptions = {},
  withBreakdowns = true,
): Comparison {
  const { resample = 'sentences', samples = DEFAULT_SAMPLES } = options;
  const items = [itemsOf(a, b), itemsOf(b, a)];
  const [unitsA, unitsB] = unitsOf(items, resample);
  const f1 = (name: TallyName, counted: (item: Item) => boolean = () => true): PairedMeasure => {
    const tallyOf = (unit: readonly Item[]): Tally =>
      sumTallies(unit.filter(counted).map(({ counts }) => counts[name]));
    return (unit) => f1Ratios(tallyOf(unitsA[unit]), tallyOf(unitsB[unit]));
  };
  // B's errors as a share of A's.
  const errorShare =
    (type: string, subset: Fluency | 'all'): PairedMeasure =>
    (unit) => {
      const ofA = countOf(unitsA[unit], type, subset);
      return [ofA, ofA, countOf(unitsB[unit], type, subset), ofA];
    };

  const hasTrees = !a.tagsOnly && !b.tagsOnly;
  const measured = {
    ...(hasTrees && {
      f1: f1('brackets'),
      fluentF1: f1('brackets', ({ fluency }) => fluency === 'fluent'),
      disfluentF1: f1('brackets', ({ fluency }) => fluency === 'disfluent'),
      flatF1: f1('flatBrackets'),
    }),
    editedF1: f1('editedWords'),
    ...(hasTrees && { editedSpanF1: f1('editedSpans') }),
    ...(a.pairs.at(0)?.sentences && { sentenceEndF1: f1('sentenceEnds') }),
  };
  const bands = LENGTH_BANDS.filter(
    ({ holds }) => hasTrees && withBreakdowns && items[0].some(({ length }) => holds(length)),
  );
  const types = countErrors(hasTrees ? items.flat().flatMap(({ errors }) => errors) : []).map(
    ({ type }) => type,
  );
  const differences = pairedBootstraps(
    [
      ...Object.values(measured),
      ...bands.map(({ holds }) => f1('brackets', ({ length }) => holds(length))),
      ...(withBreakdowns ? types : []).flatMap((type) =>
        ERROR_SUBSETS.map((subset) => errorShare(type, subset)),
      ),
    ],
    unitsA.length,
    options,
  );

  let next = 0;
  const change = (type: string, subset: Fluency | 'all'): ErrorChange => {
    const interval = differences.at(next++)?.interval;
    const [ofA, ofB] = items.map((own) => countOf(own, type, subset));
    if (ofA === 0) return { a: ofA, b: ofB, reduction: null, interval: null };
    return {
      a: ofA,
      b: ofB,
      reduction: (100 * (ofA - ofB)) / ofA,
      interval: interval ? [0 - interval[1], 0 - interval[0]] : null,
    };
  };
  return {
    recipe: a.recipe.name,
    resampled: resample,
    units: unitsA.length,
    samples,
    measures: Object.fromEntries(Object.keys(measured).map((name) => [name, differences[next++]])),
    byLength: bands.map(({ group }) => ({ group, ...differences[next++] })),
    errorTypes: types.map((type) => {
      const [fluent, disfluent, all] = ERROR_SUBSETS.map((subset) => change(type, subset));
      return { type, fluent, disfluent, all };
    }),
  };
}

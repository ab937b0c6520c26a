// Two systems against the same gold trees.
import { InputError } from '../core/input-error.js';
import {
  DEFAULT_SAMPLES,
  pairedBootstraps,
  type BootstrapOptions,
  type Difference,
  type PairedTallies,
} from './bootstrap.js';
import { FLUENCIES, fluencyOf, type Fluency } from './breakdown.js';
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
  readonly errorTypes: readonly TypeChange[];
}

const NOTHING: Tally = { matched: 0, gold: 0, predicted: 0 };

/** One pair of one system. */
interface Item {
  readonly counts: Counts;
  readonly errors: readonly ParseError[];
  readonly source: TreebankSentence;
  readonly stretch: number;
  readonly fluency: Fluency;
}

/** A stretch is fluent or not as a whole, so that both systems are judged on the same words. */
function itemsOf(system: Evaluation, other: Evaluation): Item[] {
  const stretches = sharedStretches(system, other);
  const disfluent = new Set(stretches.filter((_, index) => fluencyOf(system.counts[index]) === 'disfluent'));
  return stretches.map((stretch, index) => ({
    counts: system.counts[index],
    errors: system.errors[index],
    source: system.pairs[index].source,
    stretch,
    fluency: disfluent.has(stretch) ? 'disfluent' : 'fluent',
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

function errorChanges(systems: readonly Item[][]): TypeChange[] {
  const errorsIn = (subsets: readonly Fluency[]): ParseError[][] =>
    systems.map((items) => items.flatMap(({ errors, fluency }) => (subsets.includes(fluency) ? errors : [])));
  const [fluent, disfluent, all] = [errorsIn(['fluent']), errorsIn(['disfluent']), errorsIn(FLUENCIES)];
  return countErrors(all.flat()).map(({ type }) => {
    const change = (subset: readonly ParseError[][]): ErrorChange => {
      const [a, b] = subset.map((errors) => errors.filter((error) => error.type === type).length);
      return { a, b, reduction: a === 0 ? null : (100 * (a - b)) / a };
    };
    return { type, fluent: change(fluent), disfluent: change(disfluent), all: change(all) };
  });
}

export function compareSystems(a: Evaluation, b: Evaluation, options: CompareOptions = {}): Comparison {
  const { resample = 'sentences', samples = DEFAULT_SAMPLES } = options;
  const items = [itemsOf(a, b), itemsOf(b, a)];
  const units = unitsOf(items, resample);
  const tallies = (name: TallyName, only?: Fluency): PairedTallies => {
    const tallyOf = ({ counts, fluency }: Item): Tally => (only && fluency !== only ? NOTHING : counts[name]);
    const [ofA, ofB] = units.map((own) => own.map((unit) => sumTallies(unit.map(tallyOf))));
    return [ofA, ofB];
  };
  const hasTrees = !a.tagsOnly && !b.tagsOnly;
  const measured = {
    ...(hasTrees && {
      f1: tallies('brackets'),
      fluentF1: tallies('brackets', 'fluent'),
      disfluentF1: tallies('brackets', 'disfluent'),
      flatF1: tallies('flatBrackets'),
    }),
    editedF1: tallies('editedWords'),
    ...(hasTrees && { editedSpanF1: tallies('editedSpans') }),
    ...(a.pairs.at(0)?.sentences && { sentenceEndF1: tallies('sentenceEnds') }),
  };
  const differences = pairedBootstraps(Object.values(measured), options);
  const measures = Object.fromEntries(Object.keys(measured).map((name, index) => [name, differences[index]]));
  const errorTypes = hasTrees ? errorChanges(items) : [];
  return {
    recipe: a.recipe.name,
    resampled: resample,
    units: units[0].length,
    samples,
    measures,
    errorTypes,
  };
}

// Two systems against the same gold trees.
import { InputError } from '../input-error.js';
import { pairedBootstrap, type BootstrapOptions, type Difference } from './bootstrap.js';
import { FLUENCIES, fluencyOf, type Fluency } from './breakdown.js';
import type { Counts, Tally } from './counts.js';
import { countErrors, type ParseError } from './errors/find-errors.js';
import type { Evaluation } from './evaluation.js';
import type { Pairing } from './pair.js';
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

/**
 * Aligned systems cut a speaker's words differently. A stretch runs from one cut that they share to the next,
 * and is fluent or not as a whole, so that both are judged on the same words. Otherwise it is one sentence.
 */
function itemsOf(system: Evaluation, other: Evaluation): Item[] {
  const otherCuts = new Set(other.pairs.map(({ number }) => number));
  const lastCuts = new Map<string, number>();
  let lastCutOfAll = 0;
  const stretches = system.pairs.map(({ number, source }) => {
    const stream = JSON.stringify([source.conversation, source.speaker]);
    if (otherCuts.has(number)) lastCuts.set(stream, (lastCutOfAll = number));
    return lastCuts.get(stream) ?? lastCutOfAll;
  });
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

/** A sentence that is skipped for either system is skipped for both, so that they are scored on the same ones. */
export function onSameSentences(pairings: readonly Pairing[]): Pairing[] {
  const skipped = new Map(
    pairings.flatMap((pairing) => pairing.skipped).map((sentence) => [sentence.number, sentence]),
  );
  return pairings.map((pairing) => ({
    ...pairing,
    pairs: pairing.pairs.filter(({ number }) => !skipped.has(number)),
    skipped: [...skipped.values()].sort((a, b) => a.number - b.number),
  }));
}

export function compareSystems(a: Evaluation, b: Evaluation, options: CompareOptions = {}): Comparison {
  const { resample = 'sentences', samples = 2000 } = options;
  const items = [itemsOf(a, b), itemsOf(b, a)];
  const units = unitsOf(items, resample);
  const test = (name: TallyName, only?: Fluency): Difference => {
    const tallyOf = ({ counts, fluency }: Item): Tally => (only && fluency !== only ? NOTHING : counts[name]);
    const [ofA, ofB] = units.map((own) => own.map((unit) => sumTallies(unit.map(tallyOf))));
    return pairedBootstrap(ofA, ofB, { ...options, samples });
  };
  const hasTrees = !a.tagsOnly && !b.tagsOnly;
  const measures = {
    ...(hasTrees && {
      f1: test('brackets'),
      fluentF1: test('brackets', 'fluent'),
      disfluentF1: test('brackets', 'disfluent'),
      flatF1: test('flatBrackets'),
    }),
    editedF1: test('editedWords'),
    ...(hasTrees && { editedSpanF1: test('editedSpans') }),
    ...(a.pairs.at(0)?.sentences && { sentenceEndF1: test('sentenceEnds') }),
  };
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

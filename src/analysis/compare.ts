// Two systems against the same gold trees.
import { InputError } from '../input-error.js';
import { pairedBootstrap, type BootstrapOptions, type Difference } from './bootstrap.js';
import { FLUENCIES, fluencyOf, type Fluency } from './breakdown.js';
import type { Counts, Tally } from './counts.js';
import { countErrors } from './errors/find-errors.js';
import type { Evaluation } from './evaluation.js';
import type { Pairing } from './pair.js';
import { sumTallies, type TallyName } from './score.js';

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

/** Each system's counts, grouped into the same units. */
function commonUnits(systems: readonly Evaluation[], resample: CompareOptions['resample']): Counts[][][] {
  const [startsA, startsB] = systems.map(({ pairs }) => new Set(pairs.map(({ number }) => number)));
  return systems
    .map(({ pairs, counts }) => {
      const units = new Map<string | number, Counts[]>();
      // Aligned systems cut a speaker's words differently. A unit runs from one cut that they share to the next.
      const lastCuts = new Map<string, number>();
      pairs.forEach(({ number, source }, index) => {
        const { conversation, speaker, file } = source;
        if (resample === 'conversations' && conversation === undefined)
          throw new InputError('resampling conversations needs gold sentences that name theirs', { file });
        const stream = JSON.stringify([conversation, speaker]);
        if (startsA.has(number) && startsB.has(number)) lastCuts.set(stream, number).set('', number);
        const key =
          resample === 'conversations'
            ? String(conversation)
            : (lastCuts.get(stream) ?? lastCuts.get('') ?? 0);
        if (!units.has(key)) units.set(key, []);
        units.get(key)?.push(counts[index]);
      });
      return units;
    })
    .map((units, _, [first, second]) =>
      Array.from(new Set([...first.keys(), ...second.keys()]), (key) => units.get(key) ?? []),
    );
}

function errorChanges(systems: readonly Evaluation[]): TypeChange[] {
  const change = (type: string, subsets: readonly Fluency[]): ErrorChange => {
    const [a, b] = systems.map(
      ({ errors, counts }) =>
        errors
          .flatMap((own, index) => (subsets.includes(fluencyOf(counts[index])) ? own : []))
          .filter((error) => error.type === type).length,
    );
    return { a, b, reduction: a === 0 ? null : (100 * (a - b)) / a };
  };
  return countErrors(systems.flatMap(({ errors }) => errors.flat())).map(({ type }) => ({
    type,
    fluent: change(type, ['fluent']),
    disfluent: change(type, ['disfluent']),
    all: change(type, FLUENCIES),
  }));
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
  const units = commonUnits([a, b], resample);
  const test = (name: TallyName, only?: Fluency): Difference => {
    const tallyOf = (counts: Counts): Tally => (only && fluencyOf(counts) !== only ? NOTHING : counts[name]);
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
  const errorTypes = hasTrees ? errorChanges([a, b]) : [];
  return {
    recipe: a.recipe.name,
    resampled: resample,
    units: units[0].length,
    samples,
    measures,
    errorTypes,
  };
}

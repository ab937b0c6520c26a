// The tables of docs/prosody-results.md.
import mean from 'lodash-es/mean.js';
import { type Difference, pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import { readModelFolder } from '../../src/node/model-folder.js';
import { packagePath } from '../../src/node/package-path.js';
import { SCALES } from '../../src/prosody/boundaries/cues.js';
import { GROUP_NAMES } from '../../src/prosody/boundaries/measures.js';
import { boundaryModelSchema } from '../../src/prosody/boundaries/model.js';
import { type BoundaryShape, GENERAL } from '../../src/prosody/boundaries/network.js';
import type { BoundarySample } from '../../src/prosody/boundaries/training/data.js';
import { languageWeights } from '../../src/prosody/boundaries/training/train.js';
import {
  each,
  type Experiment,
  othersThan,
  trainAll,
  type Trained,
  trainLanguages,
} from './boundary-experiments.js';
import {
  type Detector,
  detector,
  divergence,
  f1,
  modelScorer,
  pauseScorer,
  thresholdOn,
  unpaused,
} from './boundary-scores.js';
import { printTable, writeGain } from '../markdown.js';

const FEATURE_SETS: Record<string, Partial<BoundaryShape>> = {
  ...Object.fromEntries(GROUP_NAMES.map((group) => [group, { groups: [group] }])),
  'pause and duration': { groups: ['pause', 'duration'] },
  'all, raw': { scales: ['raw'] },
  'all, z-scored': { scales: ['z'] },
};

const cell = (value: number): string => (Number.isNaN(value) ? '' : value.toFixed(3));
const gainCell = (gain: Pick<Difference, 'difference' | 'interval'>): string => writeGain(gain, 3, 0.01);

/** A row for each corpus's figure, with the mean over languages last. */
function withMean({ corpora }: Experiment, values: readonly number[]): number[] {
  const weights = languageWeights(corpora);
  return [...values, values.reduce((sum, value, index) => sum + weights[index] * value, 0)];
}

/** The corpora are independent, so the mean's interval follows from theirs. */
function gainRow(experiment: Experiment, gains: readonly Difference[]): string[] {
  const weights = languageWeights(experiment.corpora);
  const difference = withMean(
    experiment,
    gains.map((gain) => gain.difference),
  ).at(-1) as number;
  const margin = Math.hypot(
    ...gains.map(({ interval: [low, high] }, index) => (weights[index] * (high - low)) / 2),
  );
  return [...gains, { difference, interval: [difference - margin, difference + margin] as const }].map(
    gainCell,
  );
}

const headings = ({ corpora }: Experiment, first = ''): string[] => [
  first,
  ...corpora.map(({ name }) => name),
  'mean',
];

async function f1Row(
  experiment: Experiment,
  label: string,
  models: readonly Trained[],
  words: keyof Trained = 'all',
): Promise<string[]> {
  const { corpora, split } = experiment;
  const scores = await each(corpora, async (corpus, index) =>
    f1(await models[index][words](words === 'all' ? corpus[split] : unpaused(corpus[split]))),
  );
  return [label, ...withMean(experiment, scores).map(cell)];
}

export function printCorpora({ corpora, split }: Experiment): void {
  const percent = (samples: readonly BoundarySample[]): string =>
    `${(100 * mean(samples.map(({ boundary }) => Number(boundary)))).toFixed(1)}%`;
  const rows = corpora.map(({ name, train, [split]: scored }) => [
    name,
    `${train.length}`,
    `${scored.length}`,
    percent(scored),
    percent(unpaused(scored)),
  ]);
  printTable('Corpora', ['corpus', 'train', split, 'boundaries', 'boundaries where no pause follows'], rows);
}

export async function printMain(
  experiment: Experiment,
  { within, leftOut }: Awaited<ReturnType<typeof trainAll>>,
): Promise<void> {
  const { corpora, split } = experiment;
  const tallies = (detectors: readonly Detector[]) =>
    each(corpora, (corpus, index) => detectors[index](corpus[split]));
  const bestMilliseconds = await each(corpora, (corpus) =>
    thresholdOn(pauseScorer, [corpus], (own) => own[split]),
  );
  const carriedMilliseconds = await each(corpora, (corpus) =>
    thresholdOn(pauseScorer, othersThan(corpora, corpus), ({ dev }) => dev),
  );
  const [best, carried] = await each([bestMilliseconds, carriedMilliseconds], (all) =>
    tallies(all.map((least) => detector(pauseScorer, least))),
  );
  const [own, kin, foreign] = await each(
    [within, await trainLanguages(experiment, within), leftOut],
    (models) => tallies(models.map(({ all }) => all)),
  );
  const row = (label: string, all: typeof best): string[] => [
    label,
    ...withMean(experiment, all.map(f1)).map(cell),
  ];
  const gain = (label: string, a: typeof best, b: typeof best): string[] => [
    label,
    ...gainRow(
      experiment,
      a.map((base, index) => pairedBootstrap(base, b[index])),
    ),
  ];
  printTable('All words', headings(experiment), [
    ['best pause, ms', ...bestMilliseconds.map(String), ''],
    row('best pause', best),
    row('within corpus', own),
    row('within language', kin),
    gain('gain over best pause', best, kin),
    row("other languages' pause", carried),
    row('left out', foreign),
    gain("gain over other languages' pause", carried, foreign),
    gain('gain over best pause', best, foreign),
  ]);

  const everyWord = detector(pauseScorer, 0);
  printTable('Words before no pause', headings(experiment), [
    await f1Row(
      experiment,
      'every word a boundary',
      corpora.map(() => ({ all: everyWord, unpaused: everyWord })),
      'unpaused',
    ),
    await f1Row(experiment, 'within corpus', within, 'unpaused'),
    await f1Row(experiment, 'left out', leftOut, 'unpaused'),
  ]);
}

/** Each cell is the F1 for all words, then for those before no pause. */
async function bothRow(experiment: Experiment, label: string, models: readonly Trained[]): Promise<string[]> {
  const [all, rest] = [
    await f1Row(experiment, label, models),
    await f1Row(experiment, label, models, 'unpaused'),
  ];
  return all.map((value, column) => (column === 0 ? label : `${value} / ${rest[column]}`));
}

export async function printPairs(experiment: Experiment, alone: readonly Trained[]): Promise<void> {
  const { corpora } = experiment;
  const rows = await each(corpora, ({ name }, index) =>
    bothRow(
      experiment,
      name,
      corpora.map(() => alone[index]),
    ),
  );
  printTable('One against one', headings(experiment, 'trained on'), rows);
}

export async function printFeatureGroups(experiment: Experiment): Promise<void> {
  const { recipe } = experiment;
  const trained = await each(Object.entries(FEATURE_SETS), async ([label, shape]) => {
    // A group that stands alone is neither hidden nor held back.
    const variant = {
      ...recipe,
      network: { ...recipe.network, ...shape },
      ...(shape.groups?.length === 1 && { poorerShare: 0, soundPenalty: 0 }),
    };
    return { label, ...(await trainAll({ ...experiment, recipe: variant })) };
  });
  for (const kind of ['within', 'leftOut'] as const)
    printTable(
      `Feature groups: ${kind}`,
      headings(experiment, 'features'),
      await each(trained, (own) => bothRow(experiment, own.label, own[kind])),
    );
}

export function printDivergences({ corpora }: Experiment): void {
  const rows = corpora.flatMap((a, index) =>
    corpora.slice(index + 1).map((b) => [
      `${a.name}, ${b.name}`,
      ...GROUP_NAMES.map((group) =>
        SCALES.map((scale) => divergence(a.train, b.train, group, scale))
          .filter(Number.isFinite)
          .map((bits) => bits.toFixed(2))
          .join(' / '),
      ),
    ]),
  );
  printTable('KL divergence, raw / z-scored', ['corpora', ...GROUP_NAMES], rows);
}

export async function printShipped(experiment: Experiment): Promise<void> {
  const { corpora, split } = experiment;
  const model = await readModelFolder(packagePath('models/boundaries'), boundaryModelSchema);
  const inputs = {
    'times and sound': undefined,
    times: 'timing',
    'times that hide pauses': 'swallowed',
  } as const;
  const rows = [];
  for (const isGeneral of [true, false]) {
    for (const [input, view] of Object.entries(inputs)) {
      const scores = await each(corpora, async (corpus) => {
        const convention = model.config.conventions.find(
          ({ name }) => name === (isGeneral ? GENERAL : corpus.name),
        );
        if (!convention) return NaN;
        const detect = detector(
          await modelScorer(model, convention.name),
          convention.thresholds[view === 'swallowed' ? 'hiddenPauses' : 'usual'],
        );
        return f1(
          await detect(
            corpus[split].map((sample) => ({
              ...sample,
              cues: view ? sample.poorerCues[view] : sample.cues,
            })),
          ),
        );
      });
      rows.push([
        `${isGeneral ? GENERAL : "the corpus's"}; ${input}`,
        ...withMean(experiment, scores).map(cell),
      ]);
    }
  }
  printTable('The shipped model', headings(experiment, 'convention; input'), rows);
}

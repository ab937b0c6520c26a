// Runs a recipe from its data to a model folder.
import { mkdir, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { readExamples } from './corpora/example-file.js';
import { InputError } from '../core/input-error.js';
import { BERT } from '../core/model/bert.js';
import { modelSchema, type ModelConfig } from '../core/model/config.js';
import { WORD_VECTORS } from '../core/model/encoder.js';
import { Inputs, type EncoderName } from '../core/model/inputs.js';
import { readModelFolder, writeModelFolder } from '../node/model-folder.js';
import { Network } from '../core/model/network.js';
import { quantise } from '../core/tensor/quantise.js';
import type { Weights } from '../core/tensor/values.js';
import { SENTENCE_LENGTHS } from './buckets.js';
import { fingerprintOf } from './checkpoint.js';
import { Curriculum, teachesParser, usedExamples, type Source } from './curriculum.js';
import { devScores } from './dev-scores.js';
import { train } from './loop.js';
import type { Recipe } from './recipe.js';
import { segmenterFromParser } from './segmenter-from-parser.js';
import { ORIGINAL, originalWeights, shrunk } from './shrink.js';
import { grownFor, startingPoint } from './starting-point.js';
import { foldWordVectors, neighboursBy } from './word-vectors.js';
import { type SavedModel, WEIGHTS_FILE } from '../core/model/model-file.js';

export interface TrainOptions {
  /** The folder for the model, and for the checkpoint until the run ends. */
  readonly out: string;
  /** The folder that the recipe's files are in. */
  readonly data?: string;
  /** The folder of a model to go on from. */
  readonly init?: string;
  readonly threads?: number;
  readonly checkpointSeconds?: number;
  readonly log?: NodeJS.WritableStream;
}

function isTrained({ trainOnly }: Recipe, parameter: string): boolean {
  return (
    parameter !== `${WORD_VECTORS}/table` &&
    !parameter.startsWith(`${ORIGINAL}/`) &&
    (trainOnly?.some((prefix) => parameter.startsWith(prefix)) ?? true)
  );
}

async function readSources(
  recipe: Recipe,
  language: string | undefined,
  { data = '.', log }: TrainOptions,
): Promise<Source[]> {
  if (recipe.train.length === 0) throw new InputError('this recipe names no data: give --train');
  const sources: Source[] = [];
  for (const source of recipe.train) {
    const examples = await readExamples(resolve(data, source.file), { language });
    const longest = Math.max(...SENTENCE_LENGTHS);
    const tooLong = examples.filter(({ tokens }) => tokens.length > longest).length;
    log?.write(
      `${source.file}: ${examples.length} sentences${tooLong > 0 ? `, of which ${tooLong} pass ${longest} tokens and are not learnt from` : ''}\n`,
    );
    sources.push({ ...source, examples });
  }
  return sources;
}

export async function trainParser(recipe: Recipe, options: TrainOptions): Promise<void> {
  const { out, data = '.', init, threads = availableParallelism(), checkpointSeconds = 60, log } = options;
  const given = init === undefined ? undefined : await readModelFolder(init, modelSchema);
  const whole = given && recipe.segmenterFromParser ? segmenterFromParser(given) : given;
  const { shrink } = recipe;
  if (shrink && !whole) throw new InputError('this recipe shrinks a model: give --init');
  const base = whole && shrink ? shrunk(whole, shrink) : whole;
  const original: Weights = whole && shrink ? originalWeights(whole.weights, shrink) : new Map();
  const language = recipe.language ?? base?.config.language;
  const sources = await readSources(recipe, language, options);
  const dev =
    recipe.dev === undefined ? undefined : await readExamples(resolve(data, recipe.dev), { language });
  const { config, weights, vectors } = await startingPoint(
    recipe,
    sources.flatMap(({ examples }) => examples),
    base,
  );
  if (!base && !sources.some(({ examples }) => examples.some(teachesParser)))
    throw new InputError('the data has no trees or repairs for a new parser to learn from');
  const inputs = await Inputs.of(config);
  // Each collection of garbage walks all the examples, so those that only lent their words are let go.
  for (const source of sources)
    source.examples = usedExamples(source, config.architecture.segmenter !== undefined);
  const curriculum = new Curriculum(
    sources,
    recipe,
    config,
    inputs,
    vectors && (await neighboursBy(vectors, config.vocabulary.words)),
  );
  const objectives = curriculum.objectives();
  if (Object.keys(objectives).length === 0)
    throw new InputError('the data has nothing for the parameters that this recipe trains');

  // An encoder that has its embeddings already, or reads word pieces, has no use for pretrained vectors.
  const isNew = (name: EncoderName): boolean =>
    !weights.has(`${name}/words/table`) &&
    Object.keys(objectives).some((objective) => objective.startsWith(name));
  const fixed: Weights = new Map(original);
  if (vectors && ((isNew('parser') && !config.bert) || isNew('segmenter')))
    fixed.set(`${WORD_VECTORS}/table`, vectors);

  const finished = async (trained: Weights): Promise<SavedModel<ModelConfig>> => {
    const names = config.architecture.segmenter ? (['parser', 'segmenter'] as const) : (['parser'] as const);
    const folded = await foldWordVectors(
      new Map([...trained].filter(([name]) => !original.has(name))),
      names.map((name) => inputs.setting(name, false)),
    );
    if (recipe.precision === 'float32') return { config, weights: folded };
    // Frozen weights go back as they came, since rounding them again could move them.
    const frozen = [...(base?.weights ?? [])].filter(([name]) => !isTrained(recipe, name));
    return { config, weights: quantise(new Map([...folded, ...frozen])) };
  };
  const pretrainedFactor = recipe.pretrainedLearningRate / recipe.learningRate;
  const files = recipe.train.map(({ file }) => resolve(data, file));
  if (init !== undefined) files.push(join(init, WEIGHTS_FILE));
  const checkpoint = {
    file: join(out, 'checkpoint.safetensors'),
    everySeconds: checkpointSeconds,
    fingerprint: await fingerprintOf([recipe, config], files),
  };
  await mkdir(out, { recursive: true });
  const trained = await train({
    ...recipe,
    weights: base ? grownFor(objectives, weights, recipe.seed, fixed) : new Map([...weights, ...fixed]),
    objectives,
    rateFactor: (name) =>
      isTrained(recipe, name) ? (name.startsWith(`${BERT}/`) ? pretrainedFactor : 1) : 0,
    planEpoch: (random) => curriculum.planEpoch(random),
    evaluate:
      dev &&
      (async (current) => devScores(await Network.of(await finished(current)), dev, Object.keys(objectives))),
    checkpoint,
    threads,
    log,
  });
  await writeModelFolder(out, await finished(trained));
  await rm(checkpoint.file, { force: true });
}

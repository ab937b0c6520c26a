// Runs a recipe from its data to a model folder.
import { existsSync } from 'node:fs';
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
import { fingerprintOf } from './checkpoint.js';
import { Curriculum } from './curriculum.js';
import { Gpu } from './gpu/gpu.js';
import { RunRecord } from './run-record.js';
import { readSources, teachesParser, withoutUnusedExamples } from './sources.js';
import { devScores } from './dev-scores.js';
import { formatScores, train } from './loop.js';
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
  /** A Python that has PyTorch, to train on its GPU. */
  readonly gpu?: string;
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

export async function trainParser(recipe: Recipe, options: TrainOptions): Promise<void> {
  const { out, data = '.', init, threads = availableParallelism(), log } = options;
  using gpu = options.gpu === undefined ? undefined : new Gpu(options.gpu);
  const given = init === undefined ? undefined : await readModelFolder(init, modelSchema);
  const whole = given && recipe.segmenterFromParser ? segmenterFromParser(given) : given;
  const { shrink } = recipe;
  if (shrink && !whole) throw new InputError('this recipe shrinks a model: give --init');
  const base = whole && shrink ? shrunk(whole, shrink) : whole;
  const original: Weights = whole && shrink ? originalWeights(whole.weights, shrink) : new Map();
  const language = recipe.language ?? base?.config.language;
  let sources = await readSources(recipe, language, data, log);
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
  sources = sources.map((source) =>
    withoutUnusedExamples(source, config.architecture.segmenter !== undefined),
  );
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

  const finished = async (
    trained: Weights,
    precision = recipe.precision,
  ): Promise<SavedModel<ModelConfig>> => {
    const names = config.architecture.segmenter ? (['parser', 'segmenter'] as const) : (['parser'] as const);
    const folded = await foldWordVectors(
      new Map([...trained].filter(([name]) => !original.has(name))),
      names.map((name) => inputs.setting(name, false)),
    );
    if (precision === 'float32') return { config, weights: folded };
    // Frozen weights go back as they came, since rounding them again could move them.
    const frozen = [...(base?.weights ?? [])].filter(([name]) => !isTrained(recipe, name));
    return { config, weights: quantise(new Map([...folded, ...frozen])) };
  };
  const pretrainedFactor = recipe.pretrainedLearningRate / recipe.learningRate;
  const files = recipe.train.map(({ file }) => resolve(data, file));
  if (init !== undefined) files.push(join(init, WEIGHTS_FILE));
  const checkpoint = {
    file: join(out, 'checkpoint.safetensors'),
    everySeconds: options.checkpointSeconds ?? (gpu ? 600 : 60),
    fingerprint: await fingerprintOf([recipe, config], files),
  };
  await mkdir(out, { recursive: true });
  // On a CPU, scoring a transformer would take longer than its epoch does on the GPU, which has no int8.
  const scorer = config.bert && gpu;
  const scoresOf =
    dev &&
    (async (model: SavedModel<ModelConfig>, runtime?: Gpu) =>
      devScores(await Network.of(model, undefined, runtime), dev, Object.keys(objectives)));
  const record = await RunRecord.open(out, recipe, init, existsSync(checkpoint.file));
  const isFineTuning = base !== undefined && !fixed.has(`${WORD_VECTORS}/table`) && !recipe.architecture;
  if (isFineTuning && !scoresOf)
    log?.write('there is no --dev, so nothing is scored and the last epoch is kept\n');
  if (isFineTuning && scoresOf && !scorer && !record.start)
    await record.add({ epoch: 0, scores: await scoresOf(base) });
  if (record.start) log?.write(`before training: ${formatScores(record.start.scores)}\n`);
  await train({
    ...recipe,
    weights: base ? grownFor(objectives, weights, recipe.seed, fixed) : new Map([...weights, ...fixed]),
    objectives,
    rateFactor: (name) =>
      isTrained(recipe, name) ? (name.startsWith(`${BERT}/`) ? pretrainedFactor : 1) : 0,
    planEpoch: (random) => curriculum.planEpoch(random),
    evaluate: scoresOf && (async (current) => scoresOf(await finished(current, scorer && 'float32'), scorer)),
    async onEpoch(epoch, scores, current) {
      await record.add({ epoch, scores });
      if (!recipe.keepBest || record.best?.epoch === epoch)
        await writeModelFolder(out, await finished(current));
    },
    checkpoint,
    gpu,
    threads,
    log,
  });
  if (recipe.keepBest && dev) log?.write(`kept epoch ${record.best?.epoch}\n`);
  if (record.isWorseThanStart) log?.write('warning: no epoch scored as well on dev as the starting model\n');
  await rm(checkpoint.file, { force: true });
}

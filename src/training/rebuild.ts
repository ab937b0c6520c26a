// Makes the parser's models from the corpora, by the steps of a plan. A finished step is skipped, and a killed one resumes.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { writeWhole } from '../node/write-file.js';
import { InputError } from '../core/input-error.js';
import { modelSchema } from '../core/model/config.js';
import { Network } from '../core/model/network.js';
import { dequantise, quantise } from '../core/tensor/quantise.js';
import { useModelFolder } from '../node/model-folder.js';
import { loadModel } from '../node/load-model.js';
import { WEIGHTS_FILE } from '../core/model/model-file.js';
import { packagePath } from '../node/package-path.js';
import { readJson } from '../node/read-json.js';
import { fingerprintOf } from './checkpoint.js';
import { importCorpus } from './corpora/import-corpus.js';
import { Gpu } from './gpu/gpu.js';
import { joinModels } from './join.js';
import { readRecipe } from './recipe.js';
import { GPU_BATCHES, labelFile } from './teacher.js';
import { trainParser } from './train-parser.js';

/** Each step writes the folder of its name. Other steps read `NAME/SPLIT.jsonl.gz`, or the model in it. */
const planSchema = z.record(
  z.string(),
  z.union([
    z.strictObject({ import: z.string(), source: z.string(), audio: z.optional(z.string()) }),
    /** `train` is a recipe file beside the plan. */
    z.strictObject({ train: z.string(), init: z.optional(z.string()) }),
    z.strictObject({ parser: z.string(), segmenter: z.string() }),
    z.strictObject({
      label: z.string(),
      teacher: z.string(),
      segmenter: z.optional(z.string()),
      share: z.optional(z.number().check(z.gt(0), z.lte(1))),
    }),
  ]),
);

type Step = z.output<typeof planSchema>[string];

export interface RebuildOptions {
  /** Holds a folder for each corpus, as it is distributed. */
  readonly corpora: string;
  /** Gets a folder for each step. */
  readonly out: string;
  readonly plan?: string;
  readonly threads?: number;
  /** A Python that has PyTorch, to train and label on its GPU. */
  readonly gpu?: string;
  readonly log?: NodeJS.WritableStream;
}

interface Task {
  /** The files that it reads, each in the folder of the step that makes it. */
  readonly inputs: readonly string[];
  readonly settings: unknown;
  run(): Promise<unknown>;
}

const TRAINING_SPLIT = 'train.jsonl.gz';
const STAMP_FILE = 'finished.txt';

/** A teacher is saved in float, so that a later step can go on from it, but a CPU labels twice as fast in int8. */
function loadTeacher(folder: string, gpu?: Gpu): Promise<Network> {
  return useModelFolder(folder, modelSchema, ({ config, weights }, file) =>
    Network.of({ config, weights: gpu ? dequantise(weights) : quantise(weights) }, file, gpu),
  );
}

async function taskOf(
  name: string,
  step: Step,
  plan: string,
  { corpora, out, threads, gpu: python, log }: RebuildOptions,
): Promise<Task> {
  const folder = join(out, name);
  const weightsOf = (model: string | undefined): string[] =>
    model === undefined ? [] : [`${model}/${WEIGHTS_FILE}`];
  if ('import' in step) {
    const options = {
      source: join(corpora, step.source),
      audio: step.audio && join(corpora, step.audio),
      out: folder,
    };
    const warn = (message: string): unknown => log?.write(`warning: ${message}\n`);
    return { inputs: [], settings: step, run: () => importCorpus(step.import, { ...options, warn }) };
  }
  if ('train' in step) {
    const recipe = await readRecipe(resolve(dirname(plan), step.train));
    return {
      inputs: [
        ...recipe.train.map(({ file }) => file),
        ...(recipe.dev ? [recipe.dev] : []),
        ...weightsOf(step.init),
      ],
      settings: recipe,
      run: () =>
        trainParser(recipe, {
          out: folder,
          data: out,
          init: step.init && join(out, step.init),
          threads,
          gpu: python,
          log,
        }),
    };
  }
  if ('parser' in step) {
    return {
      inputs: [step.parser, step.segmenter].flatMap(weightsOf),
      settings: step,
      run: () => joinModels(join(out, step.parser), join(out, step.segmenter), folder),
    };
  }
  const examples = `${step.label}/${TRAINING_SPLIT}`;
  return {
    inputs: [examples, ...weightsOf(step.teacher), ...weightsOf(step.segmenter)],
    settings: step,
    async run() {
      using gpu = python === undefined ? undefined : new Gpu(python);
      await labelFile(
        await loadTeacher(join(out, step.teacher), gpu),
        join(out, examples),
        join(folder, TRAINING_SPLIT),
        {
          share: step.share,
          batches: gpu && GPU_BATCHES,
          segmenter: step.segmenter === undefined ? undefined : await loadModel(join(out, step.segmenter)),
        },
      );
    },
  };
}

/** Runs the named steps, or all of them, each after those that it needs. */
export async function rebuild(wanted: readonly string[], options: RebuildOptions): Promise<void> {
  const { plan: file = packagePath('recipes/rebuild/plan.json'), out, log } = options;
  const plan = await readJson(file, planSchema);
  const done = new Set<string>();
  const make = async (name: string, neededBy: readonly string[]): Promise<void> => {
    if (done.has(name)) return;
    if (!Object.hasOwn(plan, name))
      throw new InputError(`has no step "${name}"; it has ${Object.keys(plan).join(', ')}`, { file });
    if (neededBy.includes(name)) throw new InputError(`the step "${name}" needs itself`, { file });
    const { inputs, settings, run } = await taskOf(name, plan[name], file, options);
    for (const input of inputs) await make(dirname(input), [...neededBy, name]);
    const stampFile = join(out, name, STAMP_FILE);
    const stamp = await fingerprintOf(
      settings,
      inputs.map((input) => join(out, input)),
    );
    // An import changes no file unless it ends well, so its output is proof enough, whoever ran it.
    const isFinished =
      'import' in plan[name]
        ? existsSync(join(out, name, TRAINING_SPLIT))
        : existsSync(stampFile) && (await readFile(stampFile, 'utf8')) === stamp;
    log?.write(`${name}: ${isFinished ? 'already finished' : 'starting'}\n`);
    if (!isFinished) {
      await mkdir(join(out, name), { recursive: true });
      await rm(stampFile, { force: true });
      await run();
      await writeWhole(stampFile, stamp);
    }
    done.add(name);
  };
  for (const name of wanted.length > 0 ? wanted : Object.keys(plan)) await make(name, []);
}

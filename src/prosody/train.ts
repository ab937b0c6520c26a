// `train` for the prosody tools, whose recipes say what `kind` of model they make.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../core/input-error.js';
import { writeModelFolder } from '../node/model-folder.js';
import { readJson } from '../node/read-json.js';
import { readBoundaryCorpus } from './boundaries/training/data.js';
import { boundaryRecipeSchema, trainBoundaries } from './boundaries/training/train.js';
import { readTrainingTexts } from './prominence/training/data.js';
import { prominenceRecipeSchema } from './prominence/training/recipe.js';
import { trainProminence } from './prominence/training/train.js';
import { questionRecipeSchema, readQuestionTraining, trainQuestionNetwork } from './question/train.js';
import { recipeFile } from '../training/recipe.js';
import { growToneTree, readToneExamples, toneRecipeSchema } from './tones/train.js';
import type { SavedModel } from '../core/model/model-file.js';

interface Setting {
  /** Has a folder for each corpus, under its name. */
  readonly data: string;
  readonly seed?: number;
  readonly log?: NodeJS.WritableStream;
}

const TRAINERS: Record<string, (file: string, setting: Setting) => Promise<SavedModel<unknown>>> = {
  async prominence(file, { data, seed, log }) {
    const recipe = await readJson(file, prominenceRecipeSchema);
    return trainProminence(
      { ...recipe, seed: seed ?? recipe.seed },
      await readTrainingTexts(join(data, 'helsinki')),
      log,
    );
  },
  async boundaries(file, { data, seed, log }) {
    const recipe = await readJson(file, boundaryRecipeSchema);
    const corpora = [];
    for (const name of recipe.corpora) corpora.push(await readBoundaryCorpus(name, data));
    return trainBoundaries({ ...recipe, seed: seed ?? recipe.seed }, corpora, log);
  },
  async question(file, { data, seed }) {
    const recipe = await readJson(file, questionRecipeSchema);
    const examples = await readQuestionTraining(recipe.corpora, data);
    const weights = await trainQuestionNetwork(examples, { ...recipe, seed: seed ?? recipe.seed });
    return { config: { kind: recipe.kind, network: recipe.network }, weights };
  },
  async tones(file, { data }) {
    const recipe = await readJson(file, toneRecipeSchema);
    const tree = growToneTree(await readToneExamples(join(data, 'thematicity'), recipe.parser), recipe);
    return { config: { kind: recipe.kind, tree }, weights: new Map() };
  },
};

const PARSER_ONLY = ['train', 'dev', 'init', 'epochs', 'features', 'language'];

/** Says whether `name`, a file or one of the package's recipes, was a prosody tool's and has been trained. */
export async function trainProsodyTool(
  name: string,
  options: Partial<Setting> & { readonly out: string },
): Promise<boolean> {
  const file = recipeFile(name);
  const { kind } = await readJson(file, z.object({ kind: z.optional(z.enum(Object.keys(TRAINERS))) }));
  if (!kind) return false;
  const misplaced = Object.entries(options).find(
    ([flag, value]) => value !== undefined && PARSER_ONLY.includes(flag),
  );
  if (misplaced) throw new InputError(`--${misplaced[0]} is only for a parser's recipe`, { file });
  await writeModelFolder(options.out, await TRAINERS[kind](file, { ...options, data: options.data ?? '.' }));
  return true;
}

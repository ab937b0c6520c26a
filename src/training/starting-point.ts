// The description and the first weights of the model that a run trains.
import type { Example } from './corpora/example.js';
import { InputError } from '../core/input-error.js';
import { importBert } from './bert-import.js';
import type { ModelConfig } from '../core/model/config.js';
import { Graph } from '../core/tensor/graph.js';
import { dequantise } from '../core/tensor/quantise.js';
import type { Values, Weights } from '../core/tensor/values.js';
import { buildLexicon } from './lexicon.js';
import type { TrainingRun } from './loop.js';
import type { Recipe } from './recipe.js';
import { wholeWords, wordVectors } from './word-vectors.js';
import type { SavedModel } from '../core/model/model-file.js';

export interface StartingPoint extends SavedModel<ModelConfig> {
  /** The vocabulary's pretrained vectors, if the recipe names any. */
  readonly vectors?: Values;
}

export async function startingPoint(
  recipe: Recipe,
  examples: readonly Example[],
  base?: SavedModel<ModelConfig>,
): Promise<StartingPoint> {
  const language = recipe.language ?? base?.config.language ?? 'en';
  const architecture = recipe.architecture ?? base?.config.architecture;
  if (!architecture)
    throw new InputError('this recipe has no architecture, so it needs a model to start from: give --init');
  if (!architecture.chart && !architecture.attention)
    throw new InputError('a parser needs "chart", "attention" or both', { place: 'architecture' });
  const { vocabularySize } = recipe;
  const source = recipe.wordVectors === undefined ? undefined : await importBert(recipe.wordVectors);
  const { pretrained, encoder } = architecture;
  const bert = pretrained === undefined || base?.config.bert ? undefined : await importBert(pretrained);
  if (bert && bert.width !== encoder.width)
    throw new InputError(`must be ${bert.width}, as in ${pretrained}`, {
      place: 'architecture.encoder.width',
    });
  if (base) {
    // Frozen tables could not learn what new entries mean.
    const lexicon =
      recipe.trainOnly || recipe.shrink
        ? {}
        : await buildLexicon(examples, { language, vocabularySize, extraWords: [], base: base.config });
    const config = {
      ...base.config,
      language,
      architecture,
      bert: bert?.config ?? base.config.bert,
      ...lexicon,
    };
    return {
      config,
      weights: new Map([...dequantise(base.weights), ...(bert?.weights ?? [])]),
      vectors: source && wordVectors(source, config.vocabulary.words),
    };
  }

  const lexicon = await buildLexicon(examples, {
    language,
    vocabularySize,
    extraWords: source ? wholeWords(source) : [],
  });
  return {
    config: { language, architecture, bert: bert?.config, ...lexicon },
    weights: new Map(bert?.weights),
    vectors: source && wordVectors(source, lexicon.vocabulary.words),
  };
}

function copyInto(target: Values, { dims, data }: Values, name: string): void {
  if (dims.length !== target.dims.length || dims.some((size, axis) => size > target.dims[axis])) {
    throw new InputError(
      `${name} has the shape [${dims}] in the model to start from, but [${target.dims}] in this recipe`,
    );
  }
  const [columns, targetColumns] = [dims, target.dims].map((shape) => shape.at(-1) ?? 1);
  for (let row = 0; row < data.length / columns; row++)
    target.data.set(data.subarray(row * columns, (row + 1) * columns), row * targetColumns);
}

/** New words and labels come after the old ones, so each old parameter is a corner of its new self. `frozen` ones stay as they are. */
export function grownFor(
  objectives: TrainingRun['objectives'],
  old: Weights,
  seed: number,
  frozen: Weights,
): Weights {
  const fresh: Weights = new Map(frozen);
  const knownCount = (name: string, dims: readonly number[]): number => {
    const known = old.get(name);
    return known && known.dims.at(-1) === dims.at(-1) ? known.data.length : 0;
  };
  for (const objective of Object.values(objectives))
    objective(new Graph(fresh, { seed, learns: () => false, knownCount }));
  for (const [name, values] of old) {
    const target = fresh.get(name);
    if (frozen.has(name)) continue;
    if (target) copyInto(target, values, name);
    else fresh.set(name, values);
  }
  return fresh;
}

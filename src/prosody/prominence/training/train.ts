// Training the model of `prosody predict`.
import union from 'lodash-es/union.js';
import { importBert } from '../../../training/bert-import.js';
import { BERT } from '../../../core/model/bert.js';
import { TOKENS, WORD_VECTORS, stateWidth } from '../../../core/model/encoder.js';
import { loadJoinedParser, ProminenceModel } from '../model.js';
import { classLogits, type ProminenceConfig, ProminenceNetwork, TASKS } from '../network.js';
import { withParserStates } from '../parser-states.js';
import { add, multiply } from '../../../core/tensor/arithmetic.js';
import type { Graph, Tensor } from '../../../core/tensor/graph.js';
import { dropout } from '../../../core/tensor/layers.js';
import { crossEntropy } from '../../../core/tensor/losses.js';
import { quantise } from '../../../core/tensor/quantise.js';
import { shuffled } from '../../../core/tensor/random.js';
import type { Weights } from '../../../core/tensor/values.js';
import { inBuckets, sample, SENTENCE_LENGTHS } from '../../../training/buckets.js';
import { countWords } from '../../../training/lexicon.js';
import { train } from '../../../training/loop.js';
import { foldWordVectors, wholeWords, wordVectors } from '../../../training/word-vectors.js';
import { trainingFeeds } from './batches.js';
import type { TrainingTexts } from './data.js';
import type { ProminenceRecipe } from './recipe.js';
import { accuracy, tallyModel } from './score.js';
import type { SavedModel } from '../../../core/model/model-file.js';

/** This head learns how the earlier labels differ from the published ones, and is dropped after training. */
const EARLIER_HEAD = 'earlier';
const LEAST_COUNT = 2;
/** New layers on a pretrained encoder learn this much faster than it does. */
const NEW_LAYER_RATE = 10;

function loss(graph: Graph, network: ProminenceNetwork): Tensor {
  const states = dropout(network.states(graph), network.config.encoder.dropout);
  const [shared, earlier] = [classLogits(states), classLogits(states, EARLIER_HEAD)];
  return TASKS.map((task) =>
    crossEntropy(
      add(shared[task], multiply(earlier[task], graph.input('isEarlier', ['batch', 1, 1]))),
      graph.input(`${task}Classes`, TOKENS, 'int32'),
      graph.input(`${task}Weights`, TOKENS),
    ),
  ).reduce(add);
}

async function untrained(
  recipe: ProminenceRecipe,
  counts: ReadonlyMap<string, number>,
): Promise<SavedModel<ProminenceConfig>> {
  const bert = recipe.pretrained ? await importBert(recipe.pretrained) : undefined;
  const vectors = recipe.wordVectors ? await importBert(recipe.wordVectors) : undefined;
  const repeated = [...counts].flatMap(([word, count]) => (count >= LEAST_COUNT ? word : []));
  const words = bert ? [''] : union([''], repeated, vectors && wholeWords(vectors));
  const config: ProminenceConfig = {
    kind: 'prominence',
    language: 'en',
    encoder: { ...recipe.encoder, ...(bert && { width: bert.width }) },
    bert: bert?.config,
    // No duration is read.
    vocabulary: { words, milliseconds: words.map(() => 1) },
  };
  const weights = new Map(bert?.weights);
  if (vectors) weights.set(`${WORD_VECTORS}/table`, wordVectors(vectors, words));
  return { config, weights };
}

/** Gives the model as it is saved, in int8. */
export async function trainProminence(
  recipe: ProminenceRecipe,
  texts: TrainingTexts,
  log?: NodeJS.WritableStream,
): Promise<SavedModel<ProminenceConfig>> {
  let { earlier, published } = texts;
  const counts = countWords([...earlier, ...published]);
  const start = await untrained(recipe, counts);
  const { config } = start;
  if (recipe.joined) {
    const parser = await loadJoinedParser(recipe.joined);
    config.joined = { model: recipe.joined, width: stateWidth(parser.config.architecture.encoder) };
    [earlier, published] = [
      await withParserStates(earlier, parser),
      await withParserStates(published, parser),
    ];
  }
  const network = await ProminenceNetwork.of(config);
  const finished = async (trained: Weights): Promise<SavedModel<ProminenceConfig>> => {
    const kept = new Map([...trained].filter(([name]) => !name.startsWith(EARLIER_HEAD)));
    return { config, weights: quantise(await foldWordVectors(kept, [network.setting])) };
  };
  // The labels are noisy, so words with pretrained vectors get no free embedding with which to learn the noise.
  const fixed = [
    `${WORD_VECTORS}/table`,
    `${BERT}/pieces/table`,
    recipe.wordVectors && `${network.setting.name}/words/table`,
  ];
  const rateFactor = (name: string): number => {
    if (fixed.includes(name)) return 0;
    return config.bert && !name.startsWith(BERT) ? NEW_LAYER_RATE : 1;
  };

  let { weights } = start;
  for (const [index, stage] of recipe.stages.entries()) {
    weights = await train({
      weights,
      objectives: { classes: (graph) => loss(graph, network) },
      planEpoch(random) {
        const mixed = [
          ...sample(earlier, stage.earlier, random),
          ...sample(published, stage.published, random),
        ];
        return shuffled(inBuckets(mixed, SENTENCE_LENGTHS, recipe.batchTokens, random), random).map(
          (batch) => ({
            objective: 'classes',
            feeds: (random) => trainingFeeds(batch, { network, recipe, counts }, random),
          }),
        );
      },
      evaluate:
        log &&
        (async (trained) =>
          accuracy(await tallyModel(await ProminenceModel.of(await finished(trained)), texts.choosing))),
      epochs: 1,
      learningRate: stage.learningRate,
      weightDecay: recipe.weightDecay,
      clipNorm: 1,
      rateFactor,
      seed: recipe.seed + index,
      log,
    });
  }
  return finished(weights);
}

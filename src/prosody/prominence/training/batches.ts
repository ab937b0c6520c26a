// Training batches: the network's inputs with some evidence hidden, and the classes to learn.
import { UNKNOWN_WORD } from '../../../core/model/features/vocabulary.js';
import { type ProminenceNetwork, TASKS } from '../network.js';
import type { Random } from '../../../core/tensor/random.js';
import { type Feeds, floats, integers } from '../../../core/tensor/values.js';
import type { Bucket } from '../../../training/buckets.js';
import { bare } from '../../../training/dev-scores.js';
import type { LabelledText } from './data.js';
import type { ProminenceRecipe } from './recipe.js';

/** A word seen this many times is unknown half the time, so that the model learns what to do with new words. */
const HALF_HIDDEN_COUNT = 0.7;

export interface BatchSetting {
  readonly network: ProminenceNetwork;
  readonly recipe: ProminenceRecipe;
  readonly counts: ReadonlyMap<string, number>;
}

export function trainingFeeds(
  { items: texts, length }: Bucket<LabelledText>,
  { network, recipe, counts }: BatchSetting,
  random: Random,
): Feeds {
  const feeds = network.feeds(
    texts.map((text) => (random() < recipe.bareShare ? bare(text) : text)),
    length,
  );
  const isEarlier = floats(texts.length, 1, 1);
  texts.forEach(({ tokens, labelling }, row) => {
    isEarlier.data[row] = Number(labelling === 'earlier');
    tokens.forEach(({ text }, position) => {
      if (random() * (HALF_HIDDEN_COUNT + (counts.get(text) ?? 0)) < HALF_HIDDEN_COUNT)
        feeds.words.data[row * length + position] = UNKNOWN_WORD;
    });
  });
  for (const task of TASKS) {
    const [classes, weights] = [integers(texts.length, length), floats(texts.length, length)];
    const weight = (task === 'boundary' ? recipe.boundaryWeight : 1) / recipe.batchTokens;
    texts.forEach(({ words, firstTokens }, row) =>
      words.forEach(({ [task]: label }, word) => {
        if (label === null || firstTokens[word] < 0) return;
        classes.data[row * length + firstTokens[word]] = label;
        weights.data[row * length + firstTokens[word]] = weight;
      }),
    );
    Object.assign(feeds, { [`${task}Classes`]: classes, [`${task}Weights`]: weights });
  }
  return { ...feeds, isEarlier };
}

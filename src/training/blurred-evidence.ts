// An encoder's inputs in training, where part of the evidence is hidden or blurred.
import type { Utterance } from '../core/model/analysis.js';
import type { ModelConfig } from '../core/model/config.js';
import type { EncoderSetting } from '../core/model/encoder.js';
import { AFFIXES_PER_WORD } from '../core/model/features/spelling.js';
import { UNKNOWN_WORD } from '../core/model/features/vocabulary.js';
import type { Inputs } from '../core/model/inputs.js';
import type { Random } from '../core/tensor/random.js';
import type { Feeds } from '../core/tensor/values.js';
import { blur } from './augmentation/blur.js';
import { addContourNoise } from './augmentation/contour-noise.js';
import type { Bucket } from './buckets.js';
import type { Example } from './corpora/example.js';
import { countWords } from './lexicon.js';
import type { Recipe } from './recipe.js';

/** A word is hidden with the chance RARE / (RARE + its count), so that the model learns to read unseen ones. */
const RARE = 0.7;
const LEAST_HIDING = 0.01;
/** Recordings are few and shown often. Up to this share of their words is hidden, so that the model has to listen. */
const MOST_HIDING_WITH_AUDIO = 0.5;

export class BlurredEvidence {
  private readonly hidingChances: Float32Array;

  constructor(
    examples: readonly Example[],
    private readonly recipe: Recipe,
    { vocabulary }: ModelConfig,
    private readonly inputs: Inputs,
  ) {
    const counts = countWords(examples);
    this.hidingChances = Float32Array.from(
      vocabulary.words,
      (word) => LEAST_HIDING + RARE / (RARE + (counts.get(word) ?? 1)),
    );
  }

  /** `seen` are the utterances as the encoder gets them. */
  of(
    setting: EncoderSetting,
    { items, length }: Bucket<Utterance & { readonly needsTimes?: boolean }>,
    random: Random,
  ): { feeds: Feeds; seen: readonly Utterance[] } {
    const { augment } = this.recipe;
    const seen = augment
      ? items.map(({ tokens, frames, continues, needsTimes = setting.hasAudio }) => ({
          tokens: blur(tokens, needsTimes, random, this.recipe),
          frames,
          continues,
        }))
      : items;
    const feeds = this.inputs.feeds(setting, seen, length);
    const listens = augment && setting.hasAudio;
    if (listens) addContourNoise(feeds.contours.data as Float32Array, random);
    const hiddenShares = items.map(() => (listens ? MOST_HIDING_WITH_AUDIO * random() ** 2 : 0));
    feeds.words.data.forEach((id, slot, ids) => {
      const isMasked = listens && random() < hiddenShares[Math.floor(slot / length)];
      if (isMasked || random() < this.hidingChances[id]) ids[slot] = UNKNOWN_WORD;
      if (isMasked) feeds.affixes.data.fill(0, slot * AFFIXES_PER_WORD, (slot + 1) * AFFIXES_PER_WORD);
    });
    return { feeds, seen };
  }
}

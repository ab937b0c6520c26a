// What a parser is trained on in each epoch, and towards which objectives.
import partition from 'lodash-es/partition.js';
import type { Example } from './corpora/example.js';
import { sidesOf } from './corpora/turns.js';
import { UNKNOWN_WORD } from '../core/model/features/vocabulary.js';
import type { Utterance } from '../core/model/analysis.js';
import type { ModelConfig } from '../core/model/config.js';
import type { EncoderSetting } from '../core/model/encoder.js';
import type { EncoderName, Inputs } from '../core/model/inputs.js';
import { shuffled, type Random } from '../core/tensor/random.js';
import { floats, type Feeds } from '../core/tensor/values.js';
import { blur } from './augmentation/blur.js';
import { inBuckets, sample, SENTENCE_LENGTHS, WINDOW_LENGTHS, type Bucket } from './buckets.js';
import { isFluent, looksDisfluent } from './augmentation/hard-cases.js';
import { countWords } from './lexicon.js';
import type { PlannedBatch, TrainingRun } from './loop.js';
import { segmenterLoss, sentenceLoss } from './objectives.js';
import type { Recipe } from './recipe.js';
import { teachesParser, type Source } from './sources.js';
import { augment, DEFAULT_RATES, type Rates } from './augmentation/augment.js';
import type { Material } from './augmentation/choices.js';
import { gatherMaterial, type Neighbours } from './augmentation/material.js';
import { withPlausibleTimes } from './augmentation/timing.js';
import { Targets, writingTargets } from './targets.js';
import { windowsOf, type LabelledWindow } from './windows.js';

/** A sentence or a window, with whether its source teaches writing. */
type Lesson<Item> = Item & { readonly writing: boolean };

/** A word is hidden with the chance RARE / (RARE + its count), so that the model learns to read unseen ones. */
const RARE = 0.7;
const LEAST_HIDING = 0.01;

/** How many more times than the rest a fluent sentence is seen if it looks disfluent. */
const HARD_CASE_REPEATS = 1.5;

export class Curriculum {
  private readonly targets: Targets;
  private readonly hidingChances: Float32Array;
  private readonly material: Material;

  constructor(
    private readonly sources: readonly Source[],
    private readonly recipe: Recipe,
    private readonly config: ModelConfig,
    private readonly inputs: Inputs,
    neighbours?: Neighbours,
  ) {
    const examples = sources.flatMap((source) => source.examples);
    const counts = countWords(examples);
    this.targets = new Targets(config);
    this.hidingChances = Float32Array.from(
      config.vocabulary.words,
      (word) => LEAST_HIDING + RARE / (RARE + (counts.get(word) ?? 1)),
    );
    this.material = gatherMaterial(recipe.augment ? examples : [], neighbours);
  }

  private ratesOf(source: Source): Rates {
    return this.recipe.augment ? { ...(this.recipe.rates ?? DEFAULT_RATES), ...source.rates } : {};
  }

  private augmented(examples: readonly Example[], source: Source, random: Random): Example[] {
    const rates = this.ratesOf(source);
    return examples.map((example) =>
      augment(example, rates, this.material, this.config.language === 'en', random),
    );
  }

  private sentences(source: Source, random: Random): Lesson<Example>[] {
    const {
      examples,
      passes,
      hardCasePasses = HARD_CASE_REPEATS * passes,
      writing,
      unmarkedRepairs,
    } = source;
    const hardCases =
      this.recipe.augment && !unmarkedRepairs
        ? sample(examples.filter(looksDisfluent), hardCasePasses, random)
        : [];
    const { timing = 0 } = this.ratesOf(source);
    const usualSeconds = (word: string): number => this.inputs.vocabulary.typeOf(word).usualSeconds;
    return this.augmented(
      [
        ...sample(
          withMoreAudio(examples.filter(teachesParser), source, (example) => example),
          passes,
          random,
        ),
        ...hardCases,
      ],
      source,
      random,
    ).map((example) => {
      const needsTimes =
        example.tree && example.tokens.every(({ start }) => start === null) && random() < timing;
      const labels =
        unmarkedRepairs && isFluent(example)
          ? { ...example.labels, reparandum: undefined, interruption: undefined }
          : example.labels;
      return {
        ...(needsTimes ? withPlausibleTimes(example, usualSeconds, random) : example),
        labels,
        writing,
      };
    });
  }

  private windows(source: Source, random: Random): Lesson<LabelledWindow>[] {
    const { examples, segmenterPasses, writing } = source;
    const sides = segmenterPasses > 0 ? sidesOf(examples).flat() : [];
    return sample(
      withMoreAudio(sides, source, (side) => side[0]),
      segmenterPasses,
      random,
    )
      .flatMap((side) => windowsOf(this.augmented(side, source, random), random))
      .map((window) => ({ ...window, writing }));
  }

  private hears(name: EncoderName, { frames }: Utterance): boolean {
    return frames !== undefined && this.inputs.setting(name, true).config.features.includes('contour');
  }

  /** The encoder's settings that its data calls for: with audio, without, or both. */
  private settings(name: EncoderName): EncoderSetting[] {
    if (name === 'segmenter' && !this.config.architecture.segmenter) return [];
    const used = this.sources.filter(
      (source) =>
        (name === 'parser' ? source.passes + (source.hardCasePasses ?? 0) : source.segmenterPasses) > 0,
    );
    const isNeeded = (hasAudio: boolean): boolean =>
      used.some(({ examples }) => examples.some((example) => this.hears(name, example) === hasAudio));
    const { trainOnly } = this.recipe;
    const trainsAudioAlone = trainOnly?.every((prefix) => prefix.includes('/contour'));
    return (trainsAudioAlone ? [true] : [false, true])
      .filter(isNeeded)
      .map((hasAudio) => this.inputs.setting(name, hasAudio));
  }

  private get attentionShare(): number {
    const { chart, attention } = this.config.architecture;
    return attention ? (chart ? this.recipe.attentionShare : 1) : 0;
  }

  objectives(): TrainingRun['objectives'] {
    const { shrink } = this.recipe;
    const objectives: Record<string, TrainingRun['objectives'][string]> = {};
    for (const setting of this.settings('parser')) {
      if (this.attentionShare < 1)
        objectives[objectiveName(setting, false)] = (graph) =>
          sentenceLoss(graph, this.config, setting, false, shrink);
      // Even with no share, its weights must grow with the labels.
      if (this.config.architecture.attention)
        objectives[objectiveName(setting, true)] = (graph) =>
          sentenceLoss(graph, this.config, setting, true, shrink);
    }
    for (const setting of this.settings('segmenter'))
      objectives[objectiveName(setting, false)] = (graph) =>
        segmenterLoss(graph, this.config, setting, shrink);
    return objectives;
  }

  private encoderFeeds(
    setting: EncoderSetting,
    { items, length }: Bucket<Lesson<Utterance>>,
    random: Random,
  ): Feeds {
    const seen = this.recipe.augment
      ? items.map(({ tokens, frames, continues }) => ({
          tokens: blur(tokens, setting.hasAudio, random, this.recipe),
          frames,
          continues,
        }))
      : items;
    const feeds = this.inputs.feeds(setting, seen, length);
    feeds.words.data.forEach((id, slot, ids) => {
      if (random() < this.hidingChances[id]) ids[slot] = UNKNOWN_WORD;
    });
    return { ...feeds, ...writingTargets(items, length, ({ writing }) => writing) };
  }

  private sentenceBatch(
    setting: EncoderSetting,
    bucket: Bucket<Lesson<Example>>,
    withAttention: boolean,
  ): PlannedBatch {
    const { items, length } = bucket;
    return {
      objective: objectiveName(setting, withAttention),
      feeds: (random) => ({
        ...this.encoderFeeds(setting, bucket, random),
        ...this.targets.words(items, length),
        ...(this.config.architecture.chart && this.targets.chart(items, length)),
        ...(withAttention && this.targets.attention(items, length)),
      }),
    };
  }

  private windowBatch(setting: EncoderSetting, bucket: Bucket<Lesson<LabelledWindow>>): PlannedBatch {
    const feeds = (random: Random): Feeds => {
      const ends = floats(bucket.items.length, bucket.length);
      bucket.items.forEach((window, row) => ends.data.set(window.ends, row * bucket.length));
      return { ...this.encoderFeeds(setting, bucket, random), ends };
    };
    return { objective: objectiveName(setting, false), feeds };
  }

  private buckets<Item extends Utterance>(
    name: EncoderName,
    items: () => Item[],
    lengths: readonly number[],
    random: Random,
  ): [EncoderSetting, Bucket<Item>][] {
    const settings = this.settings(name);
    const [heard, unheard] = partition(settings.length > 0 ? items() : [], (item) => this.hears(name, item));
    return settings.flatMap((setting) =>
      inBuckets(
        setting.hasAudio ? heard : unheard,
        lengths,
        setting.hasAudio ? Math.ceil(this.recipe.batchTokens / 2) : this.recipe.batchTokens,
        random,
        setting.bert && ((item) => this.inputs.pieceCount(item)),
      ).map((bucket): [EncoderSetting, Bucket<Item>] => [setting, bucket]),
    );
  }

  planEpoch(random: Random): PlannedBatch[] {
    const sentences = (): Lesson<Example>[] =>
      this.sources.flatMap((source) => this.sentences(source, random));
    const windows = (): Lesson<LabelledWindow>[] =>
      this.sources.flatMap((source) => this.windows(source, random));
    return shuffled(
      [
        ...this.buckets('parser', sentences, SENTENCE_LENGTHS, random).map(([setting, bucket]) =>
          this.sentenceBatch(setting, bucket, random() < this.attentionShare),
        ),
        ...this.buckets('segmenter', windows, WINDOW_LENGTHS, random).map(([setting, bucket]) =>
          this.windowBatch(setting, bucket),
        ),
      ],
      random,
    );
  }
}

/** Recordings are few, so a source may show those sentences more often than its others. */
function withMoreAudio<Item>(
  items: readonly Item[],
  { audioRepeats = 1 }: Source,
  exampleOf: (item: Item) => Example,
): Item[] {
  return items.flatMap((item) => new Array<Item>(exampleOf(item).frames ? audioRepeats : 1).fill(item));
}

function objectiveName({ name, hasAudio }: EncoderSetting, withAttention: boolean): string {
  return `${name}${hasAudio ? ' with audio' : ''}${withAttention ? ' and attention' : ''}`;
}

// What a parser is trained on in each epoch, and towards which objectives.
import countBy from 'lodash-es/countBy.js';
import partition from 'lodash-es/partition.js';
import type { Example } from './corpora/example.js';
import { sidesOf } from './corpora/turns.js';
import type { Utterance } from '../core/model/analysis.js';
import type { ModelConfig } from '../core/model/config.js';
import type { EncoderSetting } from '../core/model/encoder.js';
import type { EncoderName, Inputs } from '../core/model/inputs.js';
import { shuffled, type Random } from '../core/tensor/random.js';
import { floats, type Feeds } from '../core/tensor/values.js';
import { readingsOf } from './augmentation/attachments.js';
import { prosodyLender } from './augmentation/borrowed-prosody.js';
import { BlurredEvidence } from './blurred-evidence.js';
import { inBuckets, sample, SENTENCE_LENGTHS, WINDOW_LENGTHS, type Bucket } from './buckets.js';
import { isFluent, looksDisfluent } from './augmentation/hard-cases.js';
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
type Lesson<Item> = Item & { readonly writing: boolean; readonly needsTimes?: boolean };

/** How many more times than the rest a fluent sentence is seen if it looks disfluent. */
const HARD_CASE_REPEATS = 1.5;

export class Curriculum {
  private readonly targets: Targets;
  private readonly evidence: BlurredEvidence;
  private readonly material: Material;

  constructor(
    private readonly sources: readonly Source[],
    private readonly recipe: Recipe,
    private readonly config: ModelConfig,
    private readonly inputs: Inputs,
    neighbours?: Neighbours,
  ) {
    const examples = sources.flatMap((source) => source.examples);
    this.targets = new Targets(config);
    this.evidence = new BlurredEvidence(examples, recipe, config, inputs);
    this.material = gatherMaterial(recipe.augment ? examples : [], neighbours);
  }

  private readonly usualSeconds = (word: string): number => this.inputs.vocabulary.typeOf(word).usualSeconds;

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
    const { timing = 0, attachment = 0 } = this.ratesOf(source);
    const readings = sample(examples, attachment, random)
      .flatMap((example) => readingsOf(example, this.material, random))
      .map(({ example, breakAfter }) => ({
        ...withPlausibleTimes(example, this.usualSeconds, random, breakAfter),
        writing: false,
        needsTimes: true,
      }));
    const lessons = this.augmented(
      [
        ...sample(
          withMoreAudio(
            withFewerRepeats(examples.filter(teachesParser), source, random),
            source,
            (example) => example,
          ),
          passes,
          random,
        ),
        ...hardCases,
      ],
      source,
      random,
    ).map((example) => {
      const gainsTimes =
        example.tree && example.tokens.every(({ start }) => start === null) && random() < timing;
      const labels =
        unmarkedRepairs && isFluent(example)
          ? { ...example.labels, reparandum: undefined, interruption: undefined }
          : example.labels;
      return {
        ...(gainsTimes ? withPlausibleTimes(example, this.usualSeconds, random) : example),
        labels,
        writing,
      };
    });
    return [...lessons, ...readings];
  }

  private windows(source: Source, random: Random): Lesson<LabelledWindow>[] {
    const { examples, segmenterPasses, writing } = source;
    const sides = segmenterPasses > 0 ? sidesOf(examples).flat() : [];
    const { borrowedTimes = 0, borrowedAudio = 0 } = this.ratesOf(source);
    const lend = borrowedTimes > 0 ? prosodyLender(sides, this.usualSeconds) : undefined;
    const timed = (side: Example[]): Example[] =>
      lend && !side[0].frames && random() < borrowedTimes
        ? lend(side, random() < borrowedAudio, random)
        : side;
    return sample(
      withMoreAudio(sides, source, (side) => side[0]),
      segmenterPasses,
      random,
    )
      .flatMap((side) => windowsOf(timed(this.augmented(side, source, random)), random))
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

  private sentenceBatch(
    setting: EncoderSetting,
    bucket: Bucket<Lesson<Example>>,
    withAttention: boolean,
  ): PlannedBatch {
    const { items, length } = bucket;
    const feeds = (random: Random): Feeds => {
      const { feeds: inputs, seen } = this.evidence.of(setting, bucket, random);
      const { lostWordCost } = this.recipe;
      const costs = seen.map(({ tokens }) =>
        tokens.some(({ punctuation }) => punctuation) ? lostWordCost?.punctuated : lostWordCost?.bare,
      );
      return {
        ...inputs,
        ...writingTargets(items, length, ({ writing }) => writing),
        ...this.targets.words(items, length, costs),
        ...(this.config.architecture.chart && this.targets.chart(items, length)),
        ...(withAttention && this.targets.attention(items, length)),
      };
    };
    return { objective: objectiveName(setting, withAttention), feeds };
  }

  private windowBatch(setting: EncoderSetting, bucket: Bucket<Lesson<LabelledWindow>>): PlannedBatch {
    const feeds = (random: Random): Feeds => {
      const ends = floats(bucket.items.length, bucket.length);
      bucket.items.forEach((window, row) => ends.data.set(window.ends, row * bucket.length));
      return {
        ...this.evidence.of(setting, bucket, random).feeds,
        ...writingTargets(bucket.items, bucket.length, ({ writing }) => writing),
        ends,
      };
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

function withFewerRepeats(examples: Example[], { mostRepeats }: Source, random: Random): Example[] {
  if (mostRepeats === undefined) return examples;
  const wordsOf = ({ tokens }: Example): string => `:${tokens.map(({ text }) => text).join(' ')}`;
  const counts = countBy(examples, wordsOf);
  return examples.filter((example) => random() * counts[wordsOf(example)] < mostRepeats);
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

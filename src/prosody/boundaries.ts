// Where phrases end, in any language, from the words' times and sound (Soto et al. 2013).
import groupBy from 'lodash-es/groupBy.js';
import { swallowsPauses } from '../core/audio/pauses.js';
import { isTimed } from '../core/audio/intervals.js';
import { quantiles } from '../core/audio/statistics.js';
import { InputError } from '../core/input-error.js';
import type { Speech } from '../core/parse/input.js';
import { cuesOf } from './boundaries/cues.js';
import { measureWords, type Sound, withHiddenPauses } from './boundaries/measures.js';
import { type BoundaryConfig, boundaryModelSchema, type Thresholds } from './boundaries/model.js';
import { BoundaryNetwork, GENERAL } from './boundaries/network.js';
import { measureSpeakers, type MeasureSpeakerOptions, MEASURE_OPTIONS } from './measure-speakers.js';
import { rounded } from '../core/audio/prosody/rounded.js';
import { checkedTranscript, type SpokenWord, spokenWords } from './spoken-words.js';
import { pauseBetween, type Timed } from '../core/time.js';
import { modelFolder, useModelFolder } from '../node/model-folder.js';
import { checkOptions, type OptionNames } from '../core/check-options.js';

export interface BoundaryOptions extends Partial<MeasureSpeakerOptions> {
  /** The corpus whose idea of a phrase to follow. The default, `general`, is a compromise among them all. */
  readonly convention?: string;
  /** The least probability of a boundary. The default gave the convention its best F1. */
  readonly threshold?: number;
}

const BOUNDARY_OPTIONS: OptionNames<BoundaryOptions> = {
  ...MEASURE_OPTIONS,
  convention: true,
  threshold: true,
};

/** The findings are null for a word that has no times. */
export interface BoundaryWord extends Timed {
  readonly speaker: string | null;
  readonly word: string;
  readonly index: number;
  /** Seconds until the speaker's next word. */
  readonly pause: number | null;
  readonly probability: number | null;
  /** Whether a phrase ends with this word. */
  readonly endsPhrase: boolean | null;
  /** The number of the word's phrase, counted over all speakers in the order that phrases begin in the input. */
  readonly phrase: number;
}

type Finding = Pick<BoundaryWord, 'pause' | 'probability' | 'endsPhrase'>;

const STRETCHED_RATIO = 4;
const UNKNOWN: Finding = { pause: null, probability: null, endsPhrase: null };

/** Blanks, and marks that stand apart from their word, take no part: the pause runs across them. */
const takesTime = (word: SpokenWord): boolean => (isTimed(word) ? /\S/ : /[\p{L}\p{N}]/u).test(word.word);

/** Fluent words and morae touch too, but are not stretched to several times the usual length. */
function hidesPauses(words: readonly SpokenWord[]): boolean {
  const seconds = words.filter(isTimed).map(({ start, end }) => end - start);
  const [usual, long] = quantiles(seconds, 0.5, 0.99);
  return long >= STRETCHED_RATIO * usual && swallowsPauses(Object.values(groupBy(words, 'stretch')));
}

async function wordsAndSounds(
  speech: Speech,
  options: BoundaryOptions,
): Promise<{ words: SpokenWord[]; heard: Map<number, SpokenWord & { sound: Sound }> }> {
  const { audio, file } = options;
  if (audio !== undefined) {
    const { words, speakers } = await measureSpeakers(speech, { ...options, audio });
    return {
      words,
      heard: new Map(
        speakers.flatMap(({ words, measured }) =>
          words.map((word) => [word.index, { ...word, sound: measured }]),
        ),
      ),
    };
  }
  const words = spokenWords(checkedTranscript(speech, options));
  if (!words.some((word) => isTimed(word) && word.end > word.start))
    throw new InputError('no word has a start and an end: give word times, or the audio to find them in', {
      file,
    });
  return { words, heard: new Map() };
}

function numberPhrases(words: readonly SpokenWord[], findings: readonly Finding[]): BoundaryWord[] {
  const latest = new Map<string, { phrase: number; ended: boolean }>();
  let count = 0;
  return words.map((own) => {
    const { speaker, voice, word, index, start, end } = own;
    const { pause, probability, endsPhrase } = findings[index];
    const last = latest.get(voice);
    const staysWithLast = last && !(last.ended && takesTime(own));
    const phrase = staysWithLast ? last.phrase : count++;
    if (takesTime(own) || !last) latest.set(voice, { phrase, ended: endsPhrase === true });
    return { speaker, word, index, start, end, pause, probability, endsPhrase, phrase };
  });
}

export class BoundaryDetector {
  private constructor(
    private readonly config: BoundaryConfig,
    private readonly network: BoundaryNetwork,
  ) {}

  /** `model` is the name of a model in the package, or the folder of one. */
  static async load(options: { readonly model?: string } = {}): Promise<BoundaryDetector> {
    checkOptions(options, { model: true });
    const { model = 'boundaries' } = options;
    return useModelFolder(modelFolder(model), boundaryModelSchema, async ({ config, weights }) => {
      const conventions = config.conventions.map(({ name }) => name);
      return new BoundaryDetector(
        config,
        await BoundaryNetwork.of({ ...config.network, conventions }, weights),
      );
    });
  }

  private thresholdsOf({ convention = GENERAL, threshold }: BoundaryOptions): Thresholds {
    const { conventions } = this.config;
    const chosen = conventions.find(({ name }) => name === convention);
    if (!chosen)
      throw new InputError(
        `there is no convention "${convention}": use one of ${conventions.map(({ name }) => name).join(', ')}`,
      );
    if (threshold !== undefined && !(threshold >= 0 && threshold <= 1))
      throw new InputError('the threshold must be a number from 0 to 1');
    return threshold === undefined ? chosen.thresholds : { usual: threshold, hiddenPauses: threshold };
  }

  /** Gives every word of the input, in its order. Without audio, it goes by pauses and durations. */
  async detect(speech: Speech, options: BoundaryOptions = {}): Promise<BoundaryWord[]> {
    checkOptions(options, BOUNDARY_OPTIONS);
    const thresholds = this.thresholdsOf(options);
    const { words, heard } = await wordsAndSounds(speech, options);
    const findings = words.map(() => UNKNOWN);
    for (const given of Object.values(groupBy(words.filter(takesTime), 'voice'))) {
      const own = given.map((word) => heard.get(word.index) ?? word);
      const sound = own.map(({ index }) => heard.get(index)?.sound).find(Boolean);
      const measures = measureWords(own, sound);
      const isHidden = !sound && hidesPauses(own);
      const cues = cuesOf(isHidden ? withHiddenPauses(measures) : measures);
      const threshold = isHidden ? thresholds.hiddenPauses : thresholds.usual;
      const probabilities = await this.network.probabilities(
        own.map((_, word) => ({ cues, word })),
        options.convention,
      );
      own.forEach((word, position) => {
        if (!isTimed(word)) return;
        const next: SpokenWord | undefined = own[position + 1];
        const pause = pauseBetween(word, next);
        // Nothing follows a speaker's last word, so its phrase ends whatever the sound.
        const probability = next ? probabilities[position] : 1;
        findings[word.index] = {
          pause,
          probability: rounded(probability),
          endsPhrase: probability >= threshold,
        };
      });
    }
    return numberPhrases(words, findings);
  }
}

// Word times for a known text, by CTC forced alignment.
import round from 'lodash-es/round.js';
import { FRAME_SECONDS } from '../../core/audio/frames.js';
import { SAMPLE_RATE_HZ } from '../../core/audio/recording.js';
import { Resampler } from '../../core/audio/resample.js';
import type { Word } from '../../core/documents/transcript.js';
import { readCheckpoint } from './checkpoint.js';
import { ANY_LETTER, type Emissions, type WordPath } from './ctc.js';
import { findWords } from './find-words.js';
import { spokenIndices } from '../../core/audio/spoken.js';
import { compileWav2Vec2, STEP_SAMPLES, type LetterModel } from './wav2vec2.js';
import type { Interval } from '../../core/time.js';
import type { RuntimeOptions } from '../../core/tensor/runtime.js';
import type { AudioClip, WordAligner } from '../../core/audio/add-times.js';

/** At a fixed commit, so that a change on the hub cannot move anyone's word times. */
const DEFAULT_ALIGNER = 'facebook/wav2vec2-base-960h@22aad52d435eb6dbaf354bdad9b0da84ce7d6156';

/** The model hears the sound 15% faster than it was spoken. That saves as much time, and boundaries are as exact. */
const SPOKEN_STEP_SAMPLES = 368;
const STEP_SECONDS = SPOKEN_STEP_SAMPLES / SAMPLE_RATE_HZ;
/** Attention is quadratic, so the model hears a long recording in windows, with some context on each side. */
const WINDOW_STEPS = 430;
const CONTEXT_STEPS = 12;
const KEPT_SILENCE_STEPS = 6;

/** The model marks a letter a little after its sound begins, and a last sound can go on well past its mark. */
const LEAD_SECONDS = 0.03;
const MAX_JOIN_SECONDS = 0.2;
const TAIL_SECONDS = 0.1;

export interface AlignerOptions extends RuntimeOptions {
  /** A name on the Hugging Face hub, or a folder. */
  readonly source?: string;
  readonly onDownload?: (doneBytes: number, totalBytes: number) => void;
}

/** The steps that are near some sound. The middle of a long silence is not worth the model's time. */
function stepsToHear(sounding: Uint8Array, stepCount: number): Int32Array {
  const near = new Uint8Array(stepCount);
  sounding.forEach((sounds, frame) => {
    const step = Math.floor((frame * FRAME_SECONDS) / STEP_SECONDS);
    if (sounds) near.fill(1, Math.max(0, step - KEPT_SILENCE_STEPS), step + KEPT_SILENCE_STEPS + 1);
  });
  return Int32Array.from(near.keys()).filter((step) => near[step]);
}

function soundOf(samples: Int16Array, steps: Int32Array): Float32Array {
  // A step hears a little of the next, so one of silence is added.
  const sound = new Int16Array((steps.length + 1) * SPOKEN_STEP_SAMPLES);
  steps.forEach((step, at) =>
    sound.set(
      samples.subarray(step * SPOKEN_STEP_SAMPLES, (step + 1) * SPOKEN_STEP_SAMPLES),
      at * SPOKEN_STEP_SAMPLES,
    ),
  );
  return new Resampler(SPOKEN_STEP_SAMPLES, STEP_SAMPLES).push(sound);
}

function intervalOf(path: WordPath, next: WordPath | null | undefined, steps: Int32Array): Interval {
  const startOf = ({ firstFrame }: WordPath): number =>
    Math.max(0, steps[firstFrame] * STEP_SECONDS - LEAD_SECONDS);
  const lastLetterEnd = (steps[path.lastFrame] + 1) * STEP_SECONDS;
  const nextStart = next ? startOf(next) : Infinity;
  const end = nextStart - lastLetterEnd <= MAX_JOIN_SECONDS ? nextStart : lastLetterEnd + TAIL_SECONDS;
  const soundEnd = (steps[steps.length - 1] + 1) * STEP_SECONDS;
  return { start: round(startOf(path), 3), end: round(Math.min(end, soundEnd), 3) };
}

export class Aligner implements WordAligner {
  /** `symbols` are in lower case. */
  constructor(
    private readonly model: LetterModel,
    private readonly symbols: ReadonlyMap<string, number>,
    private readonly alphabet: Omit<Emissions, 'logProbabilities'>,
  ) {}

  static async load({
    source = DEFAULT_ALIGNER,
    onDownload,
    threads,
  }: AlignerOptions = {}): Promise<Aligner> {
    const { config, symbols, weights } = await readCheckpoint(source, onDownload);
    return new Aligner(
      await compileWav2Vec2(config, weights, { threads }),
      new Map(Object.entries(symbols).map(([symbol, number]) => [symbol.toLowerCase(), number])),
      { symbolCount: config.vocab_size, blank: config.pad_token_id, separator: symbols['|'] },
    );
  }

  /** Each word's place in the clip, or null for one that is not spoken there or is no speech at all. */
  async align(
    { samples, sounding }: AudioClip,
    words: readonly Word[],
    onSeconds?: (done: number) => void,
  ): Promise<(Interval | null)[]> {
    const spoken = spokenIndices(words);
    const steps = stepsToHear(sounding, Math.floor(samples.length / SPOKEN_STEP_SAMPLES));
    const emissions = { ...this.alphabet, logProbabilities: await this.listen(samples, steps, onSeconds) };
    const paths = findWords(
      emissions,
      spoken.map((index) => this.spell(words[index].word)),
    );
    const intervals: (Interval | null)[] = words.map(() => null);
    paths.forEach((path, at) => (intervals[spoken[at]] = path && intervalOf(path, paths[at + 1], steps)));
    return intervals;
  }

  private spell(word: string): number[] {
    const plain = word.normalize('NFKD').toLowerCase().replaceAll('’', "'");
    const letters = (plain.match(/[\p{L}\p{N}]|(?<=\p{L})'(?=\p{L})/gu) ?? []).map(
      (character) => this.symbols.get(character) ?? ANY_LETTER,
    );
    return letters.length > 0 ? letters : [ANY_LETTER];
  }

  private async listen(
    samples: Int16Array,
    steps: Int32Array,
    onSeconds?: (done: number) => void,
  ): Promise<Float32Array> {
    const { symbolCount } = this.alphabet;
    const windowSteps = Math.ceil(steps.length / Math.ceil(steps.length / WINDOW_STEPS));
    const logProbabilities = new Float32Array(steps.length * symbolCount);
    for (let first = 0; first < steps.length; first += windowSteps) {
      const before = Math.min(first, CONTEXT_STEPS);
      const end = Math.min(steps.length, first + windowSteps);
      const window = steps.subarray(first - before, end + CONTEXT_STEPS);
      const heard = await this.model(soundOf(samples, window));
      const kept = heard.subarray(before * symbolCount, (before + end - first) * symbolCount);
      logProbabilities.set(kept, first * symbolCount);
      onSeconds?.(steps[end - 1] * STEP_SECONDS);
    }
    return logProbabilities;
  }
}

// The way from a transcript's parts to finished sentences, in bounded memory. `Workers` do the model's share.
import type { ModelTraits, Utterance, WindowScores } from '../model/analysis.js';
import { checkLanguage } from '../documents/language.js';
import { joinParts } from '../documents/lines.js';
import { OtherLanguages, type LoadIdentifier } from '../segment/other-languages.js';
import type { SpeakerPhones, Transcript, Word } from '../documents/transcript.js';
import { SentenceSplitter, type Segment } from '../segment/splitter.js';
import { InputError } from '../input-error.js';
import type { Sentence } from './sentence.js';
import { mapAhead } from './map-ahead.js';
import { type InputStretch, type TokenisedStretch, StretchTokeniser } from '../segment/tokenised-stretch.js';
import { type SettledStretch, Turns } from '../segment/turns.js';
import { type SegmenterWindow, Windows } from '../segment/windows.js';
import type { PitchOptions } from '../audio/pitch-options.js';
import { type Withheld, Withholder, withoutPatchyTimes } from '../segment/withhold.js';
import type { AudioSource } from '../audio/recording.js';
import type { TranscriptWithAudio } from '../audio/attach-audio.js';

export interface Part extends Transcript {
  readonly stretches: readonly InputStretch[];
}

export type Parts = AsyncIterable<Part> | Iterable<Part>;

export interface PipelineOptions extends PitchOptions {
  /** Each stretch is one sentence and each word one leaf. */
  readonly asIs?: boolean;
  /** The recording: a path, a file's bytes, or decoded samples. */
  readonly audio?: AudioSource;
  /** The model that finds missing word times in the audio: a hub name or a folder. */
  readonly aligner?: string;
  /** Each word gets its prominence, boundary and tone from the recording. */
  readonly prosody?: boolean;
  /** Inputs that the model is not to read. */
  readonly without?: Withheld;
  /** Clean text gains the marks and capitals that the input lacks. */
  readonly punctuate?: boolean;
  /** What messages call the input. */
  readonly file?: string;
  readonly onWarning?: (message: string) => void;
  /** Progress of the work on the audio. */
  readonly onProgress?: (stage: string, done: number, total: number) => void;
}

/** How a platform reads a recording and finds missing word times in it. */
export type AttachAudio = (
  transcript: Transcript,
  audio: AudioSource,
  options: Pick<PipelineOptions, 'aligner' | 'onProgress' | keyof PitchOptions>,
) => Promise<TranscriptWithAudio>;

/** What Node and the browser each do their own way. */
export interface Platform {
  readonly attachAudio: AttachAudio;
  readonly loadIdentifier: LoadIdentifier;
}

export interface Workers<Result> extends Platform {
  readonly traits: ModelTraits;
  /** How many batches to have under way at each step. */
  readonly ahead: number;
  scoreWindows(windows: readonly Utterance[]): Promise<readonly WindowScores[]>;
  finish(segments: readonly Segment[]): Promise<readonly Result[]>;
  /** As `finish`, but gives sentences whatever the output is. */
  parse(segments: readonly Segment[]): Promise<readonly Sentence[]>;
  /** Sees each part before any of its sentences is finished. */
  onPart?(part: Part): void;
}

export const NO_WRITING =
  'this model has not learnt commas or names, so only sentence ends, their capitals and "I" are written';

const BATCH_TOKENS = 2500;

/** One result for each sentence, in the order of their first words. All that precedes a fault is delivered. */
export function runPipeline<Result>(
  parts: Parts,
  workers: Workers<Result>,
  options: PipelineOptions,
): AsyncGenerator<readonly Result[]> {
  const warn = (message: string): void =>
    options.onWarning?.([options.file, message].filter(Boolean).join(': '));
  const otherLanguages = new OtherLanguages(workers.traits, workers.loadIdentifier, warn);
  const phones: SpeakerPhones[] = [];
  const check = (part: Part): void => {
    checkLanguage(part.language, workers.traits.language, options.file);
    otherLanguages.isOff ||= Boolean(part.isLanguageAssumed);
    part.warnings?.forEach(warn);
    phones.push(...(part.phones ?? []));
  };
  if (options.punctuate && !workers.traits.hasWriting) warn(NO_WRITING);
  const { without = [] } = options;
  const audio = without.includes('audio') ? undefined : options.audio;
  if (options.prosody && !audio)
    throw new InputError(
      options.audio
        ? 'prosody is measured in the audio; to keep the model from hearing it, go without times instead'
        : 'prosody is measured in the recording, so it needs the audio',
    );
  const tokenised = audio
    ? tokenisedBatches(partsWithAudio(parts, audio, workers, options, check), workers, options)
    : tokenisedBatches(parts, workers, options, check);
  const found = options.asIs ? givenSentences(tokenised) : foundWithout(options, tokenised, workers);
  const own = inOwnLanguage(found, otherLanguages);
  const segments = options.prosody ? withProsody(own, workers, phones) : own;
  return mapAhead(segments, workers.ahead, async (batch) => (batch.length > 0 ? workers.finish(batch) : []));
}

async function* partsWithAudio(
  parts: Parts,
  audio: AudioSource,
  { attachAudio }: Workers<unknown>,
  options: PipelineOptions,
  check: (part: Part) => void,
): AsyncGenerator<Part> {
  const all: Part[] = [];
  for await (const part of parts) {
    check(part);
    all.push(part);
  }
  const { aligner, onProgress, pitchFloor, pitchCeiling } = options;
  const whole = joinParts(all);
  const { transcript, frames, measurements, warnings } = await attachAudio(whole, audio, {
    aligner,
    onProgress,
    pitchFloor,
    pitchCeiling,
  });
  for (const warning of warnings) options.onWarning?.(warning);
  const stretches = transcript.stretches.map((stretch, position) => ({
    ...stretch,
    // Without times, no word can be placed among the frames.
    frames: options.without?.includes('times') ? undefined : frames[position],
    measured: measurements[position],
  }));
  yield { ...transcript, stretches };
}

async function* tokenisedBatches(
  parts: Parts,
  workers: Workers<unknown>,
  options: PipelineOptions,
  check?: (part: Part) => void,
): AsyncGenerator<TokenisedStretch[]> {
  const { asIs = false, file } = options;
  let { onWarning } = options;
  const onBackwards = ({ word, start }: Word): void => {
    const place = `${JSON.stringify(word.trim())} at ${start} s`;
    onWarning?.(
      [file, place, 'time runs backwards; the words keep their order, and no pause is measured there']
        .filter(Boolean)
        .join(': '),
    );
    onWarning = undefined;
  };
  const tokeniser = new StretchTokeniser({
    asIs,
    english: workers.traits.language === 'en',
    file,
    onBackwards,
  });
  for await (const part of parts) {
    check?.(part);
    workers.onPart?.(part);
    let batch: TokenisedStretch[] = [];
    let size = 0;
    try {
      for (const stretch of part.stretches) {
        const tokenised = tokeniser.make(stretch);
        if (tokenised) batch.push(tokenised);
        size += stretch.words.length;
        if (size < BATCH_TOKENS) continue;
        yield batch;
        [batch, size] = [[], 0];
      }
    } catch (error) {
      yield batch;
      throw error;
    }
    yield batch;
  }
}

async function* givenSentences(batches: AsyncIterable<TokenisedStretch[]>): AsyncGenerator<Segment[]> {
  for await (const batch of batches)
    yield batch.map(({ track, words, tokens }) => ({ track, words, tokens, opensWrittenSentence: true }));
}

async function* inOwnLanguage(
  batches: AsyncIterable<Segment[]>,
  otherLanguages: OtherLanguages,
): AsyncGenerator<Segment[]> {
  for await (const batch of batches) yield otherLanguages.setAside(batch);
}

async function* withProsody(
  batches: AsyncIterable<Segment[]>,
  workers: Workers<unknown>,
  phones: readonly SpeakerPhones[],
): AsyncGenerator<Segment[]> {
  const { addProsody } = await import('./add-prosody.js');
  yield* addProsody(batches, workers.parse, phones);
}

function foundWithout(
  { without = [], punctuate = false }: PipelineOptions,
  batches: AsyncGenerator<TokenisedStretch[]>,
  workers: Workers<unknown>,
): AsyncGenerator<Segment[]> {
  if (without.length === 0) return foundSentences(batches, workers, punctuate);
  const withholder = new Withholder(without);
  const hidden = mapAhead(batches, 1, async (batch) => batch.map((stretch) => withholder.hide(stretch)));
  return mapAhead(foundSentences(hidden, workers, punctuate), 1, async (batch) =>
    batch.map((segment) => withholder.restore(segment)),
  );
}

async function* foundSentences(
  batches: AsyncIterable<TokenisedStretch[]>,
  workers: Workers<unknown>,
  punctuate: boolean,
): AsyncGenerator<Segment[]> {
  const decided = mapAhead(windowBatches(batches), workers.ahead, async (windows) => {
    const asked = windows.filter(({ tokens }) => tokens.length > (punctuate ? 0 : 1));
    const utterances = asked.map(({ tokens, track, endsRun }) => ({
      tokens: track.frames ? tokens : withoutPatchyTimes(tokens),
      frames: track.frames,
      continues: !endsRun,
    }));
    const scores = asked.length > 0 ? await workers.scoreWindows(utterances) : [];
    return { windows, scores: new Map(asked.map((window, position) => [window, scores[position]])) };
  });
  const splitter = new SentenceSplitter(punctuate);
  for await (const { windows, scores } of decided) {
    for (const window of windows) splitter.add(window, scores.get(window));
    yield* inBatches(splitter.take());
  }
}

async function* windowBatches(batches: AsyncIterable<TokenisedStretch[]>): AsyncGenerator<SegmenterWindow[]> {
  const turns = new Turns();
  const windows = new Windows();
  const lay = (settled: readonly SettledStretch[]): SegmenterWindow[][] =>
    inBatches(settled.flatMap((turn) => windows.add(turn)));
  try {
    for await (const batch of batches) yield* lay(batch.flatMap((tokenised) => turns.add(tokenised)));
  } catch (error) {
    yield* lay(turns.end());
    throw error;
  }
  yield* lay(turns.end());
}

/** Batches of about equal size. There is always one, so that blank lines too pass down the pipeline. */
function inBatches<Item extends Utterance>(items: readonly Item[]): Item[][] {
  const total = items.reduce((sum, item) => sum + item.tokens.length, 0);
  const share = total / Math.max(1, Math.round(total / BATCH_TOKENS));
  const batches: Item[][] = [[]];
  let size = 0;
  for (const item of items) {
    if (size > share * batches.length) batches.push([]);
    batches[batches.length - 1].push(item);
    size += item.tokens.length;
  }
  return batches;
}

// Question or statement, from the F0 contour alone.
import { FRAME_SECONDS } from '../core/audio/frames.js';
import { extentOf, frameAt, splitRuns } from '../core/audio/intervals.js';
import type { Measurements } from '../core/audio/measure.js';
import type { PitchOptions } from '../core/audio/pitch-options.js';
import { readRecording } from '../node/audio/read-recording.js';
import { channelSamples, durationSeconds, type AudioSource } from '../core/audio/recording.js';
import { InputError } from '../core/input-error.js';
import type { Speech } from '../core/parse/input.js';
import { measureSpeakers, type MeasureSpeakerOptions } from './measure-speakers.js';
import { againstUsualPitch, type Contour, finalRise, heardContour } from './question/contour.js';
import type { QuestionModel } from './question/model.js';
import { rounded } from '../core/audio/prosody/rounded.js';
import { findSentences, type ParserOption, UTTERANCE_PAUSE_SECONDS } from './find-sentences.js';
import { type Interval, type Timed, timesOf } from '../core/time.js';

export interface QuestionOptions extends PitchOptions {
  /** A model's folder, or a model that is loaded. The default is the one in the package. */
  readonly model?: string | QuestionModel;
}

/** All null for an utterance with no voiced frame. */
export interface Intonation {
  readonly question: boolean | null;
  /** Of a question, were half of all utterances questions. */
  readonly probability: number | null;
  /** How far the last 150 ms lie above the utterance's median, in semitones. */
  readonly finalRise: number | null;
}

export type RecordedIntonation = { readonly file: string | null } & Interval & Intonation;
export type TranscribedIntonation = {
  readonly speaker: string | null;
  readonly sentence: number;
  readonly text: string;
} & Timed &
  Intonation;

/** A longer recording is taken to hold several utterances. */
const MAX_CLIP_SECONDS = 15;
/** Less voice than this between two pauses is a click or a breath. */
const MIN_UTTERANCE_SECONDS = 0.1;

async function modelOf({ model }: QuestionOptions): Promise<QuestionModel> {
  return typeof model === 'object' ? model : (await import('./question/model.js')).QuestionModel.load(model);
}

/** The utterances are one speaker's. */
async function judge<Row>(
  utterances: readonly (readonly [Row, Contour | null])[],
  model: QuestionModel,
): Promise<(Row & Intonation)[]> {
  const probabilities = await model.probabilities(
    againstUsualPitch(utterances.flatMap(([, contour]) => (contour ? [contour] : []))),
  );
  let next = 0;
  return utterances.map(([row, contour]) => {
    if (!contour) return { ...row, question: null, probability: null, finalRise: null };
    const probability = rounded(probabilities[next++]);
    return { ...row, question: probability >= 0.5, probability, finalRise: rounded(finalRise(contour)) };
  });
}

const contourDuring = (measured: Measurements, { start, end }: Interval): Contour | null =>
  heardContour(measured, frameAt(start), frameAt(end));

function voicedRuns({ f0Hz }: Measurements): Interval[] {
  const frames: Interval[] = [];
  f0Hz.forEach(
    (hz, at) =>
      hz > 0 && frames.push({ start: rounded(at * FRAME_SECONDS), end: rounded((at + 1) * FRAME_SECONDS) }),
  );
  return splitRuns(frames, (pause) => pause >= UTTERANCE_PAUSE_SECONDS)
    .filter(({ length }) => length * FRAME_SECONDS >= MIN_UTTERANCE_SECONDS)
    .map((run) => extentOf(run));
}

/** The recordings are of one speaker. A clip is one utterance, and a long recording is cut at its pauses. */
export async function findQuestionsInAudio(
  recordings: readonly AudioSource[],
  options: QuestionOptions = {},
): Promise<RecordedIntonation[]> {
  const [model, { measureFrames }] = await Promise.all([
    modelOf(options),
    import('../core/audio/measure.js'),
  ]);
  const utterances: [Omit<RecordedIntonation, keyof Intonation>, Contour | null][] = [];
  for (const source of recordings) {
    const recording = await readRecording(source);
    const measured = measureFrames(channelSamples(recording), options);
    const whole = { start: 0, end: rounded(durationSeconds(recording)) };
    const runs = whole.end > MAX_CLIP_SECONDS ? voicedRuns(measured) : [];
    for (const run of runs.length > 0 ? runs : [whole])
      utterances.push([{ file: recording.file ?? null, ...run }, contourDuring(measured, run)]);
  }
  if (utterances.length > 0 && utterances.every(([, contour]) => !contour))
    throw new InputError('there are no voiced frames, so there is no F0 contour', {
      file: utterances[0][0].file ?? undefined,
    });
  return judge(utterances, model);
}

/** One row for each sentence of a transcript, in its order. The words say only where to listen. */
export async function findQuestions(
  speech: Speech,
  options: MeasureSpeakerOptions & QuestionOptions & ParserOption,
): Promise<TranscribedIntonation[]> {
  const model = await modelOf(options);
  const { words, speakers, heard: transcript } = await measureSpeakers(speech, options);
  const sentences = await findSentences(transcript, options);
  const utterances = sentences.map((own) => own.map(({ index }) => words[index]));
  const utteranceOf: number[] = [];
  utterances.forEach((own, position) => own.forEach(({ index }) => (utteranceOf[index] = position)));
  const fillers = new Set(
    sentences.flatMap((own) => own.filter(({ isFiller }) => isFiller).map(({ index }) => index)),
  );
  const rows: TranscribedIntonation[] = utterances.map((own, position) => ({
    speaker: own[0].speaker,
    sentence: position + 1,
    ...timesOf(own),
    text: own.map(({ word }) => word).join(' '),
    question: null,
    probability: null,
    finalRise: null,
  }));
  for (const { words: heard, measured } of speakers) {
    const own = splitRuns(
      heard.filter(({ index }) => index in utteranceOf && !fillers.has(index)),
      (_, last, next) => utteranceOf[last.index] !== utteranceOf[next.index],
    ).map(
      (run) => [{ position: utteranceOf[run[0].index] }, contourDuring(measured, extentOf(run))] as const,
    );
    for (const { position, ...intonation } of await judge(own, model))
      rows[position] = { ...rows[position], ...intonation };
  }
  if (rows.every(({ question }) => question === null))
    throw new InputError('the recording has no voiced frames during these words', { file: options.file });
  return rows;
}

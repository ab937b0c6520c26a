// Each sentence with its drawings, for clients that show them.
import { Channels } from '../core/audio/channels.js';
import { extentOf, isTimed } from '../core/audio/intervals.js';
import { durationSeconds } from '../core/audio/recording.js';
import { drawFrames } from '../core/output/drawing/frames-plot.js';
import { drawTreeSvg } from '../core/output/drawing/tree-svg.js';
import { type Sentence, treeOf } from '../core/parse/sentence.js';
import type { TranscriptQuery } from './queries.js';
import type { UploadedSpeech } from './speech.js';
import type { Engine } from './engine.js';

export interface ViewedSentence extends Sentence {
  readonly treeSvg: string;
  /** Present where the recording covers the sentence. */
  readonly pitchSvg?: string;
}

export interface View {
  readonly sentences: readonly ViewedSentence[];
  readonly warnings: readonly string[];
}

const MARGIN_SECONDS = 0.15;
/** A longer sentence has a wrong time in it. */
const MAX_PLOTTED_SECONDS = 60;

export async function viewOf(
  { parts, audio }: UploadedSpeech,
  options: TranscriptQuery,
  { renderer, aligner }: Engine,
): Promise<View> {
  const warnings: string[] = [];
  const onWarning = (text: string): number => warnings.push(text);
  const channels = audio && new Channels(audio);
  const sentences: ViewedSentence[] = [];
  for await (const lines of renderer.render(parts, {
    ...options,
    format: 'jsonl',
    audio,
    aligner,
    onWarning,
  })) {
    for (const line of lines.split('\n').filter(Boolean)) {
      const sentence: Sentence = JSON.parse(line);
      const treeSvg = drawTreeSvg({ tree: treeOf(sentence), times: sentence.leaves });
      sentences.push({ ...sentence, treeSvg, pitchSvg: channels && drawPitch(sentence, channels) });
    }
  }
  return { sentences, warnings };
}

function drawPitch(sentence: Sentence, channels: Channels): string | undefined {
  const { recording } = channels;
  const words = sentence.words.filter(isTimed);
  if (words.length === 0 || (sentence.channel ?? 0) >= recording.channels.length) return undefined;
  const { start, end } = extentOf(words, MARGIN_SECONDS);
  const recordedEnd = Math.min(end, durationSeconds(recording));
  if (recordedEnd <= start || recordedEnd - start > MAX_PLOTTED_SECONDS) return undefined;
  const { measured } = channels.get(sentence.channel ?? channels.loudestDuring(words));
  return drawFrames([{ title: '', measured, words }], { start, end: recordedEnd });
}

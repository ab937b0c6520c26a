// Keeps one transcript's sentences up to date with the settings and the recording, a batch at a time.
import { batch, computed, signal } from '@preact/signals';
import sortedLastIndex from 'lodash-es/sortedLastIndex.js';
import sumBy from 'lodash-es/sumBy.js';
import { isTimed } from '../../core/audio/intervals.js';
import type { Measurements } from '../../core/audio/measure.js';
import { wordsToMeasure } from '../../core/parse/add-prosody.js';
import type { Sentence, Stretch, Transcript } from '../index.js';
import type { MeasuredTranscript } from './audio-worker.js';
import type { PageRecording } from './player.js';
import type { Settings } from './settings.js';
import { inAudioWorker, type ParseWorker, samplesToSend } from './workers.js';

/** More than a screen, and little enough to be parsed at once. */
const OPENING_WORDS = 400;

export type Progress =
  | { readonly state: 'waiting' | 'measuring' | 'stopped' | 'done' }
  | { readonly state: 'parsing'; readonly share: number }
  | { readonly state: 'failed'; readonly message: string };

export const countWords = (items: readonly { readonly words: readonly unknown[] }[]): number =>
  sumBy(items, ({ words }) => words.length);

function openingOf(transcript: Transcript): Transcript {
  const stretches: Stretch[] = [];
  let room = OPENING_WORDS;
  for (const stretch of transcript.stretches) {
    stretches.push({ ...stretch, words: stretch.words.slice(0, room) });
    if ((room -= stretch.words.length) <= 0) break;
  }
  return { ...transcript, stretches };
}

/** The new sentences, then the old ones that they have not reached, so that the view keeps its place. */
function overlay(fresh: readonly Sentence[], old: readonly Sentence[]): Sentence[] {
  const reached = fresh.at(-1)?.words[0].index ?? -1;
  const taken = new Set(fresh.flatMap(({ words }) => words.map(({ index }) => index)));
  return fresh.concat(
    old.filter(({ words }) => words[0].index > reached && !words.some(({ index }) => taken.has(index))),
  );
}

export class Analysis {
  readonly sentences = signal<readonly Sentence[]>([]);
  readonly progress = signal<Progress>({ state: 'waiting' });
  /** By word index. They come last, since a word is judged against all its speaker's speech. */
  readonly prominences = signal<ReadonlyMap<number, number | null>>(new Map());
  private readonly measured = signal<MeasuredTranscript | undefined>(undefined);
  private readonly parseWarnings = signal<readonly string[]>([]);
  readonly warnings = computed(() => [...this.parseWarnings.value, ...(this.measured.value?.warnings ?? [])]);
  /** What the sentences are, or are being, made from. */
  private inputs: readonly [Transcript?, PageRecording?, Settings?] = [];
  private running?: AbortController;

  /** `stretchStarts` are the indexes of the first words of the transcript's stretches. */
  constructor(
    private readonly worker: ParseWorker,
    private readonly stretchStarts: readonly number[],
  ) {}

  /** The sentence's channel of the recording, if that is measured and matches the words. */
  measurementsOf({ words }: Sentence): Measurements | undefined {
    return this.measured.value?.measurements[sortedLastIndex(this.stretchStarts, words[0].index) - 1];
  }

  /** Starts again, unless the sentences are already those of these inputs. */
  update(transcript: Transcript, recording: PageRecording | undefined, settings: Settings): void {
    const inputs = [transcript, recording, settings] as const;
    const [sameWords, sameSound, sameSettings] = inputs.map((input, at) => input === this.inputs[at]);
    const isUnderWay = !['stopped', 'failed'].includes(this.progress.peek().state);
    if (sameWords && sameSound && sameSettings && isUnderWay) return;
    this.inputs = inputs;
    this.running?.abort();
    const { signal: abort } = (this.running = new AbortController());
    if (!sameWords || !sameSound) [this.measured.value, this.prominences.value] = [undefined, new Map()];
    this.progress.value = { state: 'waiting' };
    this.run(transcript, recording, settings, abort).catch((error: Error) => {
      if (abort.aborted) return;
      this.running?.abort();
      this.progress.value = { state: 'failed', message: error.message };
    });
  }

  stop(): void {
    if (this.progress.peek().state === 'done') return;
    this.running?.abort();
    this.progress.value = { state: 'stopped' };
  }

  private async run(
    transcript: Transcript,
    recording: PageRecording | undefined,
    settings: Settings,
    abort: AbortSignal,
  ): Promise<void> {
    const isFirst = this.sentences.peek().length === 0;
    if (isFirst && countWords(transcript.stretches) > 2 * OPENING_WORDS) {
      const opening: Sentence[] = [];
      for await (const { sentences } of this.worker.parse(openingOf(transcript), settings))
        opening.push(...sentences);
      abort.throwIfAborted();
      this.sentences.value = opening;
    }
    const hasTimes = transcript.stretches.some(({ words }) => words.some(isTimed));
    if (recording && hasTimes && !this.measured.peek()) {
      const measuring = inAudioWorker(abort, (api) =>
        api.measure(
          { ...transcript, source: undefined },
          samplesToSend(recording.sound),
          recording.file.name,
        ),
      ).then((measured) => void (this.measured.value = measured));
      // A long recording takes a while, and the words can be read meanwhile.
      const reading = isFirst ? this.parse(transcript, settings, abort) : Promise.resolve();
      await Promise.all([measuring, reading.then(() => (this.progress.value = { state: 'measuring' }))]);
    }
    await this.parse(this.measured.peek()?.part ?? transcript, settings, abort);
    this.progress.value = { state: 'done' };
    if (this.measured.peek() && this.prominences.peek().size === 0) await this.measureProminences(abort);
  }

  private async measureProminences(abort: AbortSignal): Promise<void> {
    const sentences = this.sentences.peek().map((sentence) => {
      const { speaker, channel } = sentence;
      return { speaker, channel, measured: this.measurementsOf(sentence), words: wordsToMeasure(sentence) };
    });
    this.prominences.value = await inAudioWorker(abort, (api) => api.prominences(sentences));
  }

  private async parse(transcript: Transcript, settings: Settings, abort: AbortSignal): Promise<void> {
    const total = countWords(transcript.stretches);
    let fresh: readonly Sentence[] = [];
    for await (const { sentences, warnings } of this.worker.parse(transcript, settings)) {
      abort.throwIfAborted();
      fresh = fresh.concat(sentences);
      batch(() => {
        this.sentences.value = overlay(fresh, this.sentences.peek());
        this.parseWarnings.value = warnings;
        this.progress.value = { state: 'parsing', share: countWords(fresh) / total };
      });
    }
    abort.throwIfAborted();
    this.sentences.value = fresh;
  }
}

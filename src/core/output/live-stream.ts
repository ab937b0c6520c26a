// `parser.live()`: words go in as they are recognised, and sentences come out, settled or still pending.
import { checkOptions, type OptionNames } from '../check-options.js';
import { joinToRemoved } from '../clean/edited-stretches.js';
import { checkLanguage } from '../documents/language.js';
import type { LiveMessageReader } from '../documents/live-messages.js';
import type { ReadOptions } from '../documents/read-options.js';
import { speakerKeyOf, splitWords } from '../documents/stretches.js';
import type { AddOptions, LiveEvent, Stretch, Word } from '../documents/transcript.js';
import { InputError } from '../input-error.js';
import type { AnalyseOptions } from '../parse/analyse.js';
import { toWord } from '../parse/input.js';
import { NO_WRITING, type PipelineOptions, type Workers } from '../parse/pipeline.js';
import type { Sentence } from '../parse/sentence.js';
import { LiveSegmenter } from '../segment/live-segmenter.js';
import { OtherLanguages } from '../segment/other-languages.js';
import type { Segment } from '../segment/splitter.js';

export interface LiveOptions
  extends
    AnalyseOptions,
    Pick<PipelineOptions, 'file' | 'onWarning'>,
    Pick<ReadOptions, 'from' | 'assumeLanguage'> {
  /** The default is true. With false, `pending` stays empty, which saves most of the work. */
  readonly pending?: boolean;
}

export interface LiveUpdate {
  /** The sentences that became final in this call. */
  readonly settled: Sentence[];
  /** The present reading of all that is still open, for every speaker. */
  readonly pending: Sentence[];
}

/** One speaker's new words: bare text, a list of words, or a stretch. */
export type LiveSpeech =
  | string
  | readonly (string | Word)[]
  | (Omit<Stretch, 'words'> & { readonly words: readonly (string | Word)[] });

/** Calls need not be awaited: they take effect in the order in which they are made. */
export interface Live {
  add(speech: LiveSpeech, options?: AddOptions): Promise<LiveUpdate>;
  /** Takes a recogniser's live message, as an object or as JSON text. */
  addMessage(message: object | string): Promise<LiveUpdate>;
  /** The audio has reached this time with no new word. */
  advance(seconds: number): Promise<LiveUpdate>;
  /** Settles all that is open. */
  end(): Promise<LiveUpdate>;
}

const ADD_OPTIONS: OptionNames<AddOptions> = { partial: true, endOfTurn: true };
/** A partial guess is read whole each time that it changes. This is over ten minutes of speech. */
export const MAX_PARTIAL_WORDS = 2000;

export class LiveStream implements Live {
  private readonly segmenter: LiveSegmenter;
  private readonly otherLanguages: OtherLanguages;
  private reader?: LiveMessageReader;
  private queue: Promise<unknown> = Promise.resolve();
  private hasEnded = false;
  /** The pending sentences by their words, so that only those which have changed are parsed again. */
  private parsed = new Map<string, Sentence>();
  private readonly keys = new WeakMap<Segment, string>();
  private last?: Sentence;

  constructor(
    private readonly workers: Workers<Sentence>,
    private readonly options: LiveOptions,
  ) {
    const { punctuate = false, without, assumeLanguage, file } = options;
    checkLanguage(assumeLanguage, workers.traits.language, file);
    if (punctuate && !workers.traits.hasWriting) this.warn(NO_WRITING);
    this.otherLanguages = new OtherLanguages(workers.traits, workers.loadIdentifier, this.warn);
    this.otherLanguages.isOff = assumeLanguage !== undefined;
    this.segmenter = new LiveSegmenter({
      punctuate,
      without,
      english: workers.traits.language === 'en',
      score: async (window) => (await workers.scoreWindows([window]))[0],
    });
  }

  async add(speech: LiveSpeech, options: AddOptions = {}): Promise<LiveUpdate> {
    checkOptions(options, ADD_OPTIONS);
    const stretch = stretchOf(speech);
    const event = { stretch, partial: options.partial, endOfTurn: options.endOfTurn ?? stretch.endsTurn };
    return this.inOrder(() => this.apply([event]));
  }

  addMessage(message: object | string): Promise<LiveUpdate> {
    return this.inOrder(async () => {
      // The recognisers' schemas are large, and a program that calls `add` never needs them.
      this.reader ??= new (await import('../documents/live-messages.js')).LiveMessageReader(
        this.workers.traits.language,
        {
          ...this.options,
          onWarning: this.warn,
        },
      );
      await this.apply(this.reader.read(message));
    });
  }

  async advance(seconds: number): Promise<LiveUpdate> {
    if (!Number.isFinite(seconds)) throw new InputError('advance takes a number of seconds');
    return this.inOrder(() => this.apply([{ advance: seconds }]));
  }

  end(): Promise<LiveUpdate> {
    if (this.hasEnded) return this.queue.then(() => ({ settled: [], pending: [] }));
    const update = this.inOrder(() => this.segmenter.end());
    this.hasEnded = true;
    return update;
  }

  private readonly warn = (message: string): void =>
    this.options.onWarning?.([this.options.file, message].filter(Boolean).join(': '));

  private async inOrder(work: () => Promise<void>): Promise<LiveUpdate> {
    if (this.hasEnded) throw new InputError('this live stream has ended; start another');
    const update = this.queue.then(work).then(() => this.update());
    this.queue = update.catch(() => {});
    return update;
  }

  private async apply(events: readonly LiveEvent[]): Promise<void> {
    const isTooLong = (event: LiveEvent): boolean =>
      'stretch' in event && Boolean(event.partial) && event.stretch.words.length > MAX_PARTIAL_WORDS;
    if (this.options.pending !== false && events.some(isTooLong))
      throw new InputError(
        `a partial result is over the limit of ${MAX_PARTIAL_WORDS.toLocaleString('en')} words`,
      );
    for (const event of events) await this.segmenter.add(event);
  }

  private async update(): Promise<LiveUpdate> {
    const settled = await this.otherLanguages.setAside(this.segmenter.take());
    const open = this.options.pending === false ? [] : await this.segmenter.open();
    const changed = open.filter((segment) => !this.parsed.has(this.keyOf(segment)));
    const asked = [...settled, ...changed];
    const sentences = asked.length > 0 ? await this.workers.finish(asked) : [];
    changed.forEach((segment, at) => this.parsed.set(this.keyOf(segment), sentences[settled.length + at]));
    const pending = open.map((segment) => this.parsed.get(this.keyOf(segment)) as Sentence);
    this.parsed = new Map(open.map((segment, at) => [this.keyOf(segment), pending[at]]));
    return { settled: sentences.slice(0, settled.length).map((sentence) => this.joined(sentence)), pending };
  }

  private keyOf(segment: Segment): string {
    const { track, words, continues, opensWrittenSentence } = segment;
    const key = this.keys.get(segment) ?? JSON.stringify([track, continues, opensWrittenSentence, words]);
    this.keys.set(segment, key);
    return key;
  }

  private joined(sentence: Sentence): Sentence {
    const { last } = this;
    const followsGap =
      sentence.midSentence && last?.clean === '' && speakerKeyOf(last) === speakerKeyOf(sentence);
    if (!followsGap || sentence.clean !== '') this.last = sentence;
    return followsGap ? joinToRemoved(last, sentence) : sentence;
  }
}

function stretchOf(speech: LiveSpeech): Stretch {
  if (typeof speech === 'string') return { words: splitWords(speech) };
  const stretch = (Array.isArray(speech) ? { words: speech } : speech) as Stretch;
  if (!Array.isArray(stretch?.words))
    throw new InputError('add takes text, a list of words, or {"speaker": …, "words": […]}');
  // The caller may reuse its objects before the call has had its turn.
  return { ...stretch, words: stretch.words.map((word) => ({ ...toWord(word) })) };
}

// One open transcript: its sentences, its recording, the user's decisions and their place in it.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { untimedRegions } from '../../core/audio/untimed-regions.js';
import { writeEdited, type WriteEditedOptions } from '../../core/output/write-edited.js';
import type { Decisions, ReadOptions, Transcript } from '../index.js';
import { align } from './align.js';
import { Analysis } from './analysis.js';
import { findSuggestions, findWords } from './find-words.js';
import { DecisionHistory } from './history.js';
import type { ServiceLimits } from './host.js';
import type { PageRecording } from './player.js';
import { isShown, type Row, RowBuilder, type RowWord, toggled } from './rows.js';
import { removedKinds, type Settings } from './settings.js';
import type { ParseWorker } from './workers.js';

/** Where a transcript came from, which is all that is needed to read it again. */
export interface Origin {
  readonly file: File;
  readonly options: ReadOptions;
  /** Present if the user typed or pasted it. */
  readonly typed?: string;
}

interface Place {
  readonly row: Row;
  readonly word: RowWord;
  /** Among all the words that are shown. Where people talk at once, that is not the order of their indexes. */
  readonly order: number;
}

export class Review {
  readonly transcript;
  readonly analysis;
  readonly history;
  /** The index of each stretch's first word. */
  readonly stretchStarts: readonly number[];
  readonly recording = signal<PageRecording | undefined>(undefined);
  /** Present while the service aligns. */
  readonly aligning = signal<AbortController | undefined>(undefined);
  private readonly alignedWith = signal<PageRecording | undefined>(undefined);
  readonly search = signal('');
  private readonly cursor = signal<number | undefined>(undefined);
  /** Counts the moves of the cursor that the view should follow, and says whether the focus goes along. */
  readonly moves = signal({ count: 0, takesFocus: false });
  private saved?: Decisions;
  private readonly builder = new RowBuilder();

  readonly rows = computed((): Row[] =>
    this.builder.rowsOf(
      this.original,
      this.analysis.sentences.value,
      this.history.decisions.value,
      removedKinds(this.settings.peek()),
    ),
  );
  private readonly places = computed((): Place[] => {
    let order = 0;
    return this.rows.value.flatMap((row) =>
      row.words.filter(isShown).map((word) => ({ row, word, order: order++ })),
    );
  });
  private readonly orders = computed(() => {
    const orders: number[] = [];
    for (const { word, order } of this.places.value) orders[word.index] = order;
    return orders;
  });
  /** The word under the cursor, which starts on the first. */
  readonly place = computed((): Place | undefined =>
    this.places.value.at(this.orders.value[this.cursor.value ?? -1] ?? 0),
  );
  readonly matches = computed(() => findWords(this.rows.value, this.search.value));
  readonly suggestions = computed(() => findSuggestions(this.rows.value, () => true));
  readonly doubtful = computed(() => findSuggestions(this.rows.value, ({ isDoubtful }) => isDoubtful));
  readonly needsAlignment = computed((): boolean => {
    const recording = this.recording.value;
    if (!recording || recording === this.alignedWith.value) return false;
    return untimedRegions(this.original.stretches, recording.sound.duration).length > 0;
  });

  constructor(
    readonly origin: Origin,
    readonly original: Transcript,
    private readonly settings: ReadonlySignal<Settings>,
    worker: ParseWorker,
    decisions?: Decisions,
  ) {
    this.transcript = signal(original);
    this.history = new DecisionHistory(decisions);
    let count = 0;
    this.stretchStarts = original.stretches.map(({ words }) => (count += words.length) - words.length);
    this.analysis = new Analysis(worker, this.stretchStarts);
  }

  get hasUnsavedDecisions(): boolean {
    const decisions = this.history.decisions.value;
    return decisions.size > 0 && decisions !== this.saved;
  }

  analyse(): void {
    this.analysis.update(this.transcript.value, this.recording.value, this.settings.value);
  }

  /** Times that were found in another recording go with it. */
  setRecording(recording: PageRecording | undefined): void {
    this.aligning.value?.abort();
    this.transcript.value = this.original;
    this.recording.value = recording;
  }

  async align(limits: ServiceLimits): Promise<void> {
    const recording = this.recording.value as PageRecording;
    const { signal: abort } = (this.aligning.value = new AbortController());
    try {
      this.transcript.value = await align(this.original, recording, limits, abort);
      this.alignedWith.value = recording;
    } catch (error) {
      if (!abort.aborted) throw error;
    } finally {
      this.aligning.value = undefined;
    }
  }

  moveTo(index: number | undefined, takesFocus = true): void {
    if (index === undefined) return;
    this.cursor.value = index;
    this.moves.value = { count: this.moves.value.count + 1, takesFocus };
  }

  /** To the next or the previous of these words, going round at the ends. */
  moveAmong(indexes: readonly number[], direction: 1 | -1, takesFocus = true): void {
    const here = this.cursor.value === undefined ? -1 : (this.place.value?.order ?? -1);
    const ordered = direction === 1 ? indexes : indexes.toReversed();
    this.moveTo(
      ordered.find((index) => direction * (this.orders.value[index] - here) > 0) ?? ordered[0],
      takesFocus,
    );
  }

  moveByWord(direction: 1 | -1): void {
    this.moveTo(this.places.value[(this.place.value?.order ?? 0) + direction]?.word.index);
  }

  moveByRows(count: number): void {
    const rows = this.rows.value;
    const at = Math.max(0, Math.min(rows.length - 1, rows.indexOf(this.place.value?.row as Row) + count));
    this.moveTo(rows[at]?.words.find(isShown)?.index);
  }

  /** Puts back or removes the word under the cursor. */
  toggle(isAlone = false): void {
    const word = this.place.value?.word;
    if (!word) return;
    this.cursor.value = word.index;
    this.history.push(toggled(this.history.decisions.value, word, isAlone), word.index);
  }

  /** The text of what is shown. It waits for work under way, so that it is never that of an earlier setting. */
  async write(format: WriteEditedOptions['format'], onWarning?: (message: string) => void): Promise<string> {
    const { progress, sentences } = this.analysis;
    await new Promise<void>((resolve, reject) => {
      const unsubscribe = progress.subscribe(({ state }) => {
        if (state === 'done') resolve();
        else if (state === 'stopped' || state === 'failed')
          reject(new Error('The transcript is not finished, so nothing was copied or saved.'));
        else return;
        queueMicrotask(() => unsubscribe());
      });
    });
    const decisions = this.history.decisions.value;
    const text = await writeEdited(this.transcript.value, sentences.value, { format, decisions, onWarning });
    this.saved = decisions;
    return text;
  }
}

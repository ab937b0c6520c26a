// All that the page holds: the open transcripts, the typed text, the settings and the messages.
import { batch, effect, signal, untracked } from '@preact/signals';
import partition from 'lodash-es/partition.js';
import { decodeAudio } from '../read-recording.js';
import { type Host, HOST_FILE, type ServiceLimits } from './host.js';
import { type Notice, noticeOf } from './notice.js';
import { type PageRecording, Player } from './player.js';
import { type Origin, Review } from './review.js';
import { DEFAULT_SETTINGS } from './settings.js';
import { ParseWorker } from './workers.js';

export const EXAMPLE_NAME = 'synthesised-example';
const TYPED_NAME = 'pasted-text';

/** `retry` reads the file again with the notice's remedy. */
export interface ShownNotice extends Notice {
  readonly retry?: (value: string) => void;
}

const isRecording = ({ type, name }: File): boolean =>
  /^(audio|video)\//.test(type) || /\.(wav|flac|mp3|opus|ogg|m4a|sph)$/i.test(name);

export const stemOf = ({ name }: File): string => name.replace(/(\.[^.]+)?(\.gz)?$/i, '');

export class Workspace {
  readonly worker = new ParseWorker();
  readonly player = new Player();
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly reviews = signal<readonly Review[]>([]);
  /** Undefined on the start screen. */
  readonly current = signal<Review | undefined>(undefined);
  readonly draft = signal('');
  /** The pasted transcript that the draft will replace. */
  private redrafted?: Review;
  /** A recording that came before its transcript. */
  readonly waitingRecording = signal<PageRecording | undefined>(undefined);
  readonly service = signal<ServiceLimits | null>(null);
  readonly notices = signal<readonly ShownNotice[]>([]);
  /** The outcome of the last action, which screen readers announce. */
  readonly status = signal('');
  readonly isPanelOpen = signal(matchMedia('(min-width: 900px)').matches);

  constructor() {
    // A failure is shown when the model is first needed.
    this.worker.load().catch(() => {});
    void this.attempt(async () => {
      this.service.value = ((await (await fetch(HOST_FILE)).json()) as Host).service;
    });
    effect(() => this.current.value?.analyse());
    effect(() => {
      const review = this.current.value;
      return () => untracked(() => (review?.analysis.stop(), this.player.stop()));
    });
    // "Copied" is no longer true of what is shown once that changes.
    effect(() => {
      void [this.settings.value, this.current.value?.history.decisions.value];
      this.status.value = '';
    });
  }

  /** Shows a failure as a notice. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((error: Error) => this.notify(noticeOf(error.message, true)));
  }

  notify(notice: ShownNotice): void {
    this.notices.value = [...this.notices.value.filter(({ text }) => text !== notice.text), notice];
  }

  /** A recording goes with the transcript of the same name, or else with the only one that it could belong to. */
  async openFiles(files: readonly File[]): Promise<void> {
    this.notices.value = [];
    this.status.value = 'Reading…';
    const [sounds, texts] = partition(files, isRecording);
    const opened: Review[] = [];
    for (const file of texts) opened.push(...(await this.open({ file, options: {} })));
    if (opened.length > 0) this.current.value = opened[0];
    for (const file of sounds) {
      const namesake = (texts.length > 0 ? opened : this.reviews.value).findLast(
        ({ origin }) => stemOf(origin.file) === stemOf(file),
      );
      await this.attempt(async () => {
        if (!namesake && (sounds.length > 1 || texts.length > 1))
          throw new Error(
            `${file.name}: no transcript has its name. Show its transcript, then open it by itself.`,
          );
        const owner = namesake ?? (texts.length > 0 ? opened[0] : this.current.value);
        this.status.value = `Reading ${file.name}…`;
        const recording = { file, sound: await decodeAudio(await file.arrayBuffer(), file.name) };
        if (owner) batch(() => owner.setRecording(recording));
        else this.waitingRecording.value = recording;
      });
    }
    this.status.value = '';
  }

  async openExample(): Promise<void> {
    const fetchFile = async (name: string): Promise<File> => {
      const response = await fetch(name);
      if (!response.ok) throw new Error(`${name} cannot be downloaded (status ${response.status})`);
      return new File([await response.blob()], name);
    };
    await this.attempt(async () =>
      this.openFiles(await Promise.all(['jsonl', 'mp3'].map((kind) => fetchFile(`${EXAMPLE_NAME}.${kind}`)))),
    );
  }

  async openDraft(): Promise<void> {
    const typed = this.draft.value;
    this.notices.value = [];
    await this.reopen({ file: new File([typed], TYPED_NAME), options: {}, typed }, this.redrafted);
  }

  redraft(review: Review): void {
    const draft = this.draft.value;
    if (draft.trim() && this.redrafted !== review && !confirm('Replace the text that you have typed?'))
      return;
    if (this.redrafted !== review || !draft.trim()) this.draft.value = review.origin.typed ?? '';
    this.redrafted = review;
    this.current.value = undefined;
  }

  startAnother(): void {
    if (this.draft.value === this.redrafted?.origin.typed) this.draft.value = '';
    this.redrafted = this.current.value = undefined;
  }

  close(review: Review): void {
    if (review.hasUnsavedDecisions && !confirm('Close this transcript? Your decisions on it are not saved.'))
      return;
    review.aligning.value?.abort();
    batch(() => {
      this.reviews.value = this.reviews.value.filter((other) => other !== review);
      this.current.value = this.reviews.value.at(-1);
      this.notices.value = [];
    });
  }

  /** A notice about reading a file, with the means to read it again in place of `replaced`. */
  readingNotice(message: string, isFailure: boolean, origin: Origin, replaced?: Review): ShownNotice {
    const notice = noticeOf(message, isFailure);
    const retry = (value: string): void => {
      this.notices.value = this.notices.value.filter(({ text }) => text !== notice.text);
      void this.reopen(
        { ...origin, options: { ...origin.options, [notice.remedy?.option as string]: value } },
        replaced,
      );
    };
    return { ...notice, retry };
  }

  private async reopen(origin: Origin, replaced?: Review): Promise<void> {
    const [review] = await this.open(origin, replaced);
    if (!review) return;
    this.current.value = review;
    if (origin.typed === this.draft.value) [this.draft.value, this.redrafted] = ['', undefined];
  }

  /** Nothing is replaced or lost if the file cannot be read. */
  private async open(origin: Origin, replaced?: Review): Promise<Review[]> {
    const name = origin.typed === undefined ? origin.file.name : undefined;
    try {
      const transcript = await this.worker.read(origin.file, { ...origin.options, file: name });
      if (!transcript.stretches.some(({ words }) => words.some(({ word }) => word.trim())))
        throw new Error(name ? `${name}: there are no words in it` : 'Type or paste some words first.');
      const decisions =
        replaced &&
        (await import('./carry-decisions.js')).carryDecisions(
          replaced.history.decisions.value,
          replaced.original,
          transcript,
        );
      const review = new Review(origin, transcript, this.settings, this.worker, decisions);
      review.setRecording(this.waitingRecording.value ?? replaced?.recording.value);
      this.waitingRecording.value = undefined;
      this.reviews.value = [...this.reviews.value.filter((other) => other !== replaced), review];
      return [review];
    } catch (error) {
      this.notify(this.readingNotice((error as Error).message, true, origin, replaced));
      return [];
    }
  }
}

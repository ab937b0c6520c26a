// The page's side of its workers.
import { signal } from '@preact/signals';
import { proxy, releaseProxy, type Remote, transfer, wrap } from 'comlink';
import type { Samples } from '../../core/audio/recording.js';
import type { ParseOptions, ReadOptions, Transcript } from '../index.js';
import { samplesOf } from '../read-recording.js';
import type { AudioApi } from './audio-worker.js';
import type { ParseApi, Run } from './parse-api.js';

/** `failure` rejects if the worker's script cannot be loaded or dies, when no call to it would ever settle. */
function startWorker<Api>(script: string): { worker: Worker; api: Remote<Api>; failure: Promise<never> } {
  const worker = new Worker(script, { type: 'module' });
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) =>
      reject(new Error(`${script} has failed${message ? `: ${message}` : ''}. Reload the page.`));
  });
  return { worker, api: wrap<Api>(worker), failure };
}

export class ParseWorker {
  /** How much of the model has arrived, from 0 to 1; undefined once it is ready. */
  readonly loading = signal<number | undefined>(0);
  private readonly started = startWorker<ParseApi>('parse-worker.js');
  private loaded?: Promise<void>;

  /** A failed download is tried again by the next call. */
  load(): Promise<void> {
    const onBytes = proxy((done: number, total: number) => {
      if (this.loading.value !== undefined) this.loading.value = total > 0 ? done / total : 0;
    });
    return (this.loaded ??= this.call((api) => api.load(onBytes)).then(
      () => {
        this.loading.value = undefined;
        performance.mark('model loaded');
      },
      (error) => {
        this.loaded = undefined;
        throw error;
      },
    ));
  }

  read(content: Blob, options: ReadOptions): Promise<Transcript> {
    return this.call((api) => api.read(content, options));
  }

  async *parse(
    transcript: Transcript,
    options: ParseOptions,
  ): AsyncGenerator<NonNullable<Awaited<ReturnType<Run['next']>>>> {
    await this.load();
    const run = (await this.call((api) =>
      api.parse({ ...transcript, source: undefined }, options),
    )) as Remote<Run>;
    try {
      for (let batch; (batch = await this.call(() => run.next()));) yield batch;
    } finally {
      run[releaseProxy]();
    }
  }

  private call<Result>(ask: (api: Remote<ParseApi>) => Promise<Result>): Promise<Result> {
    return Promise.race([ask(this.started.api), this.started.failure]);
  }
}

/** A copy of the sound, which is handed over to the worker that it is sent to. */
export function samplesToSend(sound: AudioBuffer): Samples {
  const channelData = samplesOf(sound).channelData.map((channel) => channel.slice());
  return transfer(
    { channelData, sampleRate: sound.sampleRate },
    channelData.map(({ buffer }) => buffer),
  );
}

/** Runs one job. The signal ends it at once. */
export async function inAudioWorker<Result>(
  abort: AbortSignal,
  job: (api: Remote<AudioApi>) => Promise<Result>,
): Promise<Result> {
  abort.throwIfAborted();
  const { worker, api, failure } = startWorker<AudioApi>('audio-worker.js');
  const aborted = new Promise<never>((_, reject) =>
    abort.addEventListener('abort', () => reject(abort.reason)),
  );
  return Promise.race([job(api), failure, aborted]).finally(() => worker.terminate());
}

// Shares tasks between this process and its children, and merges small ones into batches.
// The children are processes because onnxruntime-node 1.17 crashes when several threads load it.
import { type ChildProcess, fork } from 'node:child_process';
import type { SpeechModel, Utterance } from '../../core/model/analysis.js';
import { pack } from './messages.js';
import { type Engine, type Task, perform } from '../../core/output/tasks.js';

export interface PoolOptions {
  /** A model's name or folder, which each process loads. */
  readonly model: string;
  /** How many cores to use, this process's included. */
  readonly threads: number;
  /** Each call then queues less work at a time, so that a short one does not wait long behind it. */
  readonly isShared?: boolean;
  /** Told when a child dies. */
  readonly onWarning?: (message: string) => void;
}

interface Job {
  readonly task: Task;
  readonly items: readonly Utterance[];
  readonly key: string;
  readonly tokenCount: number;
  readonly isLocal: boolean;
  resolve(results: unknown[]): void;
  reject(error: unknown): void;
}

interface Child {
  readonly process: ChildProcess;
  readonly batches: Job[][];
  isReady: boolean;
}

/** Below this much work, a child would not be ready in time to help. */
const TOKENS_WORTH_A_CHILD = 12_000;
const TOKENS_WORTH_SENDING = 100;
/** The more sentences are sorted by length together, the less padding they need. */
const MOST_BATCH_TOKENS = 6000;
/** A child has its next batch at hand, since this process may be busy when it finishes one. */
const BATCHES_PER_CHILD = 2;
const BATCHES_AHEAD_PER_THREAD = { alone: 6, shared: 3 };

const WORKER = new URL(import.meta.url.endsWith('.ts') ? 'worker.ts' : 'worker.js', import.meta.url);

export class Pool implements Engine {
  language = '';
  readonly batchesAhead: number;
  private queue: Job[] = [];
  private readonly children = new Set<Child>();
  private childrenStarted = 0;
  private tokensSeen = 0;
  private isWorking = false;
  private loaded?: Promise<SpeechModel>;

  private constructor(private readonly options: PoolOptions) {
    this.batchesAhead = options.threads * BATCHES_AHEAD_PER_THREAD[options.isShared ? 'shared' : 'alone'];
  }

  /** The children start first, so that they load the model while this process does. */
  static async start(options: PoolOptions, expectedTokens: number): Promise<Pool> {
    const pool = new Pool(options);
    pool.prepare(expectedTokens);
    try {
      pool.language = (await pool.model()).language;
      return pool;
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  get threads(): number {
    return this.options.threads;
  }

  private model(): Promise<SpeechModel> {
    return (this.loaded ??= import('../load-model.js').then(({ loadModel }) =>
      loadModel(this.options.model),
    ));
  }

  /** Starts as many children as this much work deserves. */
  private prepare(tokenCount: number): void {
    const wanted = Math.min(this.threads - 1, Math.floor(tokenCount / TOKENS_WORTH_A_CHILD));
    for (; this.childrenStarted < wanted; this.childrenStarted++) this.startChild();
  }

  /** `isLocal` keeps a job in this process. */
  run(task: Task, items: readonly Utterance[], isLocal: boolean): Promise<unknown[]> {
    const tokenCount = items.reduce((sum, { tokens }) => sum + tokens.length, 0);
    if (!isLocal) this.prepare((this.tokensSeen += tokenCount));
    return new Promise((resolve, reject) => {
      this.queue.push({
        task,
        items,
        key: JSON.stringify([task, isLocal]),
        tokenCount,
        isLocal,
        resolve,
        reject,
      });
      void this.work();
    });
  }

  close(): void {
    this.childrenStarted = Infinity;
    for (const child of this.children) child.process.kill();
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.queue.length > 0) {
      // Lets input, replies and other callers in, so that the queue is as full as it will get.
      await new Promise(setImmediate);
      this.feedChildren();
      const batch = this.takeBatch();
      if (batch.length === 0) break;
      try {
        deliver(batch, await perform(await this.model(), batch[0].task, itemsOf(batch)));
      } catch (error) {
        for (const job of batch) job.reject(error);
      }
    }
    this.isWorking = false;
  }

  private feedChildren(): void {
    for (let depth = 0; depth < BATCHES_PER_CHILD; depth++)
      for (const child of this.children) {
        if (!child.isReady || child.batches.length > depth) continue;
        // A child gets work in reserve only while enough is left for this process.
        if (this.queue.length <= depth || this.queue[0].isLocal || this.queuedTokens() < TOKENS_WORTH_SENDING)
          return;
        const batch = this.takeBatch();
        child.batches.push(batch);
        child.process.send(pack(batch[0].task, itemsOf(batch)), () => {});
      }
  }

  private queuedTokens(): number {
    return this.queue.reduce((sum, job) => sum + job.tokenCount, 0);
  }

  /** The oldest job, and others like it up to a fair share of the queue. */
  private takeBatch(): Job[] {
    const [first, ...rest] = this.queue;
    if (!first) return [];
    const batch = [first];
    let room = Math.min(MOST_BATCH_TOKENS, this.queuedTokens() / (this.children.size + 1)) - first.tokenCount;
    this.queue = rest.filter((job) => {
      if (job.key !== first.key || job.tokenCount > room) return true;
      room -= job.tokenCount;
      batch.push(job);
      return false;
    });
    return batch;
  }

  private startChild(): void {
    const process = fork(WORKER, [this.options.model], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const child: Child = { process, batches: [], isReady: false };
    this.children.add(child);
    process.on('message', (results) => {
      if (child.isReady) deliver(child.batches.shift() ?? [], results as unknown[]);
      child.isReady = true;
      this.feedChildren();
    });
    // Whatever stopped a child, its work is done here; a fault in the work itself then shows.
    const retire = (): void => {
      this.children.delete(child);
      this.queue.unshift(...child.batches.splice(0).flat());
      void this.work();
    };
    process.on('error', retire).on('exit', retire);
  }
}

const itemsOf = (batch: readonly Job[]): Utterance[] => batch.flatMap((job) => job.items);

function deliver(batch: readonly Job[], results: unknown[]): void {
  for (const job of batch) job.resolve(results.splice(0, job.items.length));
}

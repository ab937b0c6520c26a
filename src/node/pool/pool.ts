// Shares tasks between this process and its children, and merges small ones into batches.
// The children are processes because onnxruntime-node 1.17 crashes when several threads load it.
import type { ModelTraits, SpeechModel, Utterance } from '../../core/model/analysis.js';
import { Child } from '../child.js';
import { pack, type Reply } from './messages.js';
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

interface Worker {
  readonly child: Child<Reply>;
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
/** After this many children in a row have died before they were ready, another would do no better. */
const MOST_FAILED_STARTS = 3;

export class Pool implements Engine {
  traits: ModelTraits = { language: '' };
  /** How many children have died. */
  deaths = 0;
  readonly batchesAhead: number;
  private queue: Job[] = [];
  private readonly children = new Set<Worker>();
  private childrenStarted = 0;
  private failedStarts = 0;
  private tokensSeen = 0;
  private isWorking = false;
  private loaded?: Promise<SpeechModel>;

  private constructor(
    private readonly options: PoolOptions,
    private readonly expectedTokens: number,
  ) {
    this.batchesAhead = options.threads * BATCHES_AHEAD_PER_THREAD[options.isShared ? 'shared' : 'alone'];
  }

  /** The children start first, so that they load the model while this process does. */
  static async start(options: PoolOptions, expectedTokens: number): Promise<Pool> {
    const pool = new Pool(options, expectedTokens);
    pool.prepare(expectedTokens);
    try {
      pool.traits = await pool.model();
      return pool;
    } catch (error) {
      pool.close();
      throw error;
    }
  }

  get threads(): number {
    return this.options.threads;
  }

  /** The processes that are alive, this one included. */
  get processes(): number {
    return this.children.size + 1;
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
    for (const worker of this.children) {
      this.retire(worker);
      worker.child.kill();
    }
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
      for (const { child, batches, isReady } of this.children) {
        if (!isReady || batches.length > depth) continue;
        // A child gets work in reserve only while enough is left for this process.
        if (this.queue.length <= depth || this.queue[0].isLocal || this.queuedTokens() < TOKENS_WORTH_SENDING)
          return;
        const batch = this.takeBatch();
        batches.push(batch);
        child.setBusy(true);
        child.send(pack(batch[0].task, itemsOf(batch)));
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
    const child = new Child<Reply>('worker', [this.options.model, `${this.expectedTokens}`], {
      onMessage: (reply) => this.receive(worker, reply),
      onDeath: (cause) => this.replace(worker, cause),
    });
    const worker: Worker = { child, batches: [], isReady: false };
    this.children.add(worker);
  }

  private receive(worker: Worker, reply: Reply): void {
    if (reply === 'ready') [worker.isReady, this.failedStarts] = [true, 0];
    else if (reply === 'failed') this.redoHere(worker.batches.shift() ?? []);
    else deliver(worker.batches.shift() ?? [], reply);
    worker.child.setBusy(worker.batches.length > 0);
    this.feedChildren();
  }

  private replace(worker: Worker, cause: string): void {
    if (!this.children.has(worker)) return;
    this.retire(worker);
    this.deaths++;
    const isReplaced = worker.isReady || ++this.failedStarts < MOST_FAILED_STARTS;
    if (isReplaced) this.startChild();
    const outcome = isReplaced ? 'another takes its place' : 'the work goes on without it';
    this.options.onWarning?.(`a worker process died, and ${outcome}; it ${cause}`);
  }

  private retire(worker: Worker): void {
    this.children.delete(worker);
    this.redoHere(worker.batches.splice(0).flat());
  }

  /** A fault in the work itself then reaches its caller, and takes no other child with it. */
  private redoHere(jobs: readonly Job[]): void {
    this.queue.unshift(...jobs.map((job) => ({ ...job, isLocal: true })));
    void this.work();
  }
}

const itemsOf = (batch: readonly Job[]): Utterance[] => batch.flatMap((job) => job.items);

function deliver(batch: readonly Job[], results: unknown[]): void {
  for (const job of batch) job.resolve(results.splice(0, job.items.length));
}

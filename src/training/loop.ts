// The training loop that every model shares: schedule, progress, dev scores, checkpoints and resuming.
import { setImmediate } from 'node:timers/promises';
import { SingleBar } from 'cli-progress';
import {
  compileTraining,
  withoutMoments,
  type AdamOptions,
  type TrainingStep,
} from '../core/tensor/training-step.js';
import type { Graph, Tensor } from '../core/tensor/graph.js';
import { seededRandom, type Random } from '../core/tensor/random.js';
import type { Feeds, Weights } from '../core/tensor/values.js';
import { readCheckpoint, writeCheckpoint, type CheckpointSetting } from './checkpoint.js';
import type { Gpu } from './gpu/gpu.js';

/** A batch that is built only when its turn comes. */
export interface PlannedBatch {
  /** The name of the objective that it trains. */
  readonly objective: string;
  feeds(random: Random): Feeds;
}

export interface TrainingRun extends AdamOptions {
  /** Where to start from. Parameters that it lacks are drawn from the seed. */
  readonly weights?: Weights;
  /** Each builds a scalar loss. Objectives share the parameters that they name alike. */
  readonly objectives: Readonly<Record<string, (graph: Graph) => Tensor>>;
  readonly epochs: number;
  /** The peak: the rate climbs to it over `warmupShare` of the run, then falls linearly to zero. */
  readonly learningRate: number;
  readonly warmupShare?: number;
  planEpoch(random: Random): readonly PlannedBatch[];
  /** Dev scores, printed after each epoch. */
  evaluate?(weights: Weights): Promise<Record<string, number>>;
  onEpoch?(epoch: number, scores: Record<string, number>, weights: Weights): Promise<void>;
  readonly gpu?: Gpu;
  readonly checkpoint?: CheckpointSetting;
  /** Progress and scores go here, if anywhere. */
  readonly log?: NodeJS.WritableStream;
}

function rateAt(progress: number, { learningRate, warmupShare = 0.04 }: TrainingRun): number {
  return learningRate * Math.min(progress / warmupShare, (1 - progress) / (1 - warmupShare));
}

function progressBar(stream: NodeJS.WritableStream | undefined): SingleBar | undefined {
  const format = 'epoch {epoch} [{bar}] {percentage}% | {eta_formatted} left';
  return (
    stream &&
    new SingleBar({
      stream,
      format,
      etaBuffer: 300,
      clearOnComplete: true,
      noTTYOutput: true,
      notTTYSchedule: 60_000,
    })
  );
}

/** All chance comes from the seed and the position in the run, so a resumed run ends as an unbroken one would. */
export async function train(run: TrainingRun): Promise<Weights> {
  const { seed, epochs, checkpoint, gpu, log } = run;
  const saved = checkpoint && (await readCheckpoint(checkpoint));
  const weights = saved?.weights ?? new Map(run.weights);
  const position = { epoch: 0, batch: 0, stepsTaken: 0, ...saved?.position };
  if (saved) log?.write(`resuming at batch ${position.batch + 1} of epoch ${position.epoch + 1}\n`);
  const steps = new Map<string, TrainingStep>();
  for (const [name, objective] of Object.entries(run.objectives))
    steps.set(
      name,
      await (gpu?.compileTraining(weights, objective, run) ?? compileTraining(weights, objective, run)),
    );

  let savedAt = performance.now();
  for (; position.epoch < epochs; position.epoch++, position.batch = 0) {
    const plan = run.planEpoch(seededRandom(seed, position.epoch));
    const epoch = `${position.epoch + 1}/${epochs}`;
    const bar = progressBar(log);
    bar?.start(epochs * plan.length, position.epoch * plan.length + position.batch, { epoch });
    const losses: number[] = [];
    try {
      for (const { objective, feeds } of plan.slice(position.batch)) {
        const random = seededRandom(seed, position.epoch, position.batch);
        const learningRate = rateAt((position.epoch + (position.batch + 0.5) / plan.length) / epochs, run);
        const step = steps.get(objective) as TrainingStep;
        const loss = await step(feeds(random), { learningRate, stepsTaken: position.stepsTaken, random });
        if (!Number.isFinite(loss))
          throw new Error(`the loss became ${loss} in epoch ${epoch}: lower the learning rate`);
        losses.push(loss);
        position.batch++;
        position.stepsTaken++;
        bar?.increment();
        // The runtime never yields, and the bar and signals need their turn.
        await setImmediate();
        if (checkpoint && performance.now() - savedAt >= checkpoint.everySeconds * 1000) {
          await gpu?.fetch(weights, { withMoments: true });
          await writeCheckpoint(checkpoint, { weights, position });
          savedAt = performance.now();
        }
      }
    } finally {
      bar?.stop();
    }
    await gpu?.fetch(weights, { withMoments: false });
    const meanLoss = losses.length > 0 && { loss: losses.reduce((sum, loss) => sum + loss) / losses.length };
    const scores = { ...meanLoss, ...(await run.evaluate?.(withoutMoments(weights))) };
    log?.write(`epoch ${epoch}: ${formatScores(scores)}\n`);
    await run.onEpoch?.(position.epoch + 1, scores, withoutMoments(weights));
  }
  return withoutMoments(weights);
}

export function formatScores(scores: Readonly<Record<string, number>>): string {
  return Object.entries(scores)
    .map(([name, score]) => `${name} ${score.toPrecision(4)}`)
    .join(', ');
}

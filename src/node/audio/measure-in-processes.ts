// Shares the blocks of a long recording between this process and children.
import { setImmediate } from 'node:timers/promises';
import { measureBlock, type MeasuredBlock } from '../../core/audio/frame-block.js';
import {
  type Measurements,
  type MeasureOptions,
  type MeasuringPlan,
  planMeasuring,
} from '../../core/audio/measure.js';
import { SAMPLE_RATE_HZ } from '../../core/audio/recording.js';
import { Child } from '../child.js';

/** With less than this for each process, a child would not be ready in time to help. */
const SECONDS_WORTH_A_PROCESS = 150;
/** A child has its next blocks at hand, since this process may be busy when it finishes one. */
const BLOCKS_PER_CHILD = 3;

export type BlockReply = 'ready' | MeasuredBlock;

/** The same as `measureFrames`. Nothing waits for a child: what it has not finished at the end is done here. */
export async function measureInProcesses(
  samples: Int16Array,
  options: MeasureOptions,
  threads: number,
): Promise<Measurements> {
  const count = Math.min(threads, Math.floor(samples.length / SAMPLE_RATE_HZ / SECONDS_WORTH_A_PROCESS)) - 1;
  const children = Array.from({ length: count }, () => {
    const sent: number[] = [];
    const child = new Child<BlockReply>('frame-worker', [], {
      onMessage(reply) {
        if (reply !== 'ready') keep(sent.shift() as number, reply);
        for (; sent.length < BLOCKS_PER_CHILD && next < plan.blockCount; sent.push(next++))
          child.send(plan.blockAt(next));
      },
      onDeath: () => {},
    });
    return child;
  });
  let next = 0;
  let plan: MeasuringPlan;
  const finished = new Set<number>();
  const keep = (index: number, measured: MeasuredBlock): void => {
    plan.keep(index, measured);
    finished.add(index);
  };
  const measureHere = async (index: number): Promise<void> => {
    keep(index, measureBlock(plan.blockAt(index)));
    await setImmediate();
  };
  try {
    plan = planMeasuring(samples, options);
    while (next < plan.blockCount) await measureHere(next++);
    for (let index = plan.blockCount - 1; index >= 0; index--)
      if (!finished.has(index)) await measureHere(index);
    return plan.finish();
  } finally {
    for (const child of children) child.kill();
  }
}

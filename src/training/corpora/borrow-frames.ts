// Frames for sentences that have times but no audio. Each run of words between pauses takes the contour of a
// recorded run with as many words, warped word by word. The choice never looks at disfluency, so a model that
// trains on these beside fluent recordings cannot learn that sound means fluency.
import groupBy from 'lodash-es/groupBy.js';
import minBy from 'lodash-es/minBy.js';
import sumBy from 'lodash-es/sumBy.js';
import { FRAME_SECONDS, FRAME_VALUES, type Frames } from '../../core/audio/frames.js';
import { extentOf, frameAt, isTimed } from '../../core/audio/intervals.js';
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Example } from './example.js';
import { framesAround } from './sentence-frames.js';
import { sidesOf } from './turns.js';
import type { Interval } from '../../core/time.js';

const PAUSE_SECONDS = 0.1;
/** Longer runs are borrowed in parts. */
const MAX_RUN_TOKENS = 16;
const CANDIDATES = 12;
/** Talk marks its sentence ends less reliably than reading does, so only this share of runs end as their donors do. */
const MATCHED_ENDING_SHARE = 0.5;
/** A pause is filled for this long on either side of a run, which is further than the model reads. */
const MARGIN_SECONDS = 1;
const LONGEST_DONOR_PAUSE_SECONDS = 0.6;

interface Run {
  readonly words: readonly Interval[];
  readonly ending: 'none' | 'statement' | 'question';
  readonly pauseBefore: number;
  readonly pauseAfter: number;
  readonly frames?: Frames;
}

function runsOf(side: readonly Example[]): Run[] {
  const words = side.flatMap(({ tokens, frames, question }) =>
    tokens.filter(isTimed).map(({ start, end }, index, timed) => {
      const ending: Run['ending'] = index < timed.length - 1 ? 'none' : question ? 'question' : 'statement';
      return { start, end, frames, ending };
    }),
  );
  const gapAfter = (index: number): number =>
    words[index] && words[index + 1] ? Math.max(0, words[index + 1].start - words[index].end) : Infinity;
  const runs: Run[] = [];
  for (let first = 0, last = 0; last < words.length; last++) {
    const changesFrames = words[last].frames !== words[last + 1]?.frames;
    if (gapAfter(last) < PAUSE_SECONDS && last - first + 1 < MAX_RUN_TOKENS && !changesFrames) continue;
    const { ending, frames } = words[last];
    runs.push({
      words: words.slice(first, last + 1),
      ending,
      frames,
      pauseBefore: gapAfter(first - 1),
      pauseAfter: gapAfter(last),
    });
    first = last + 1;
  }
  return runs;
}

function mismatch(run: Run, donor: Run): number {
  const logSeconds = ({ start, end }: Interval): number => Math.log(Math.max(0, end - start) + 0.05);
  const durations = sumBy([...run.words.keys()], (at) =>
    Math.abs(logSeconds(run.words[at]) - logSeconds(donor.words[at])),
  );
  const lacks = (own: number, theirs: number): number =>
    Number(own >= PAUSE_SECONDS && theirs < PAUSE_SECONDS);
  return (
    durations / run.words.length +
    lacks(run.pauseBefore, donor.pauseBefore) +
    lacks(run.pauseAfter, donor.pauseAfter)
  );
}

/** The moment of the donor that stands for a moment in or around the run. */
function donorSeconds(seconds: number, run: Run, donor: Run): number {
  const reach = (pause: number): number => Math.min(pause / 2, LONGEST_DONOR_PAUSE_SECONDS);
  const at = run.words.findLastIndex(({ start }) => start <= seconds);
  if (at < 0) return donor.words[0].start - Math.min(run.words[0].start - seconds, reach(donor.pauseBefore));
  const [own, theirs] = [run.words[at], donor.words[at]];
  if (seconds < own.end)
    return theirs.start + ((seconds - own.start) / (own.end - own.start)) * (theirs.end - theirs.start);
  return theirs.end + Math.min(seconds - own.end, at === run.words.length - 1 ? reach(donor.pauseAfter) : 0);
}

export class FrameLender {
  private readonly byLength: Record<string, Run[] | undefined>;
  private readonly byEnding: Record<string, Run[] | undefined>;

  constructor(recorded: readonly Example[]) {
    const runs = sidesOf(recorded)
      .flat()
      .flatMap(runsOf)
      .filter(({ frames }) => frames);
    this.byLength = groupBy(runs, ({ words }) => words.length);
    this.byEnding = groupBy(runs, ({ words, ending }) => `${words.length} ${ending}`);
  }

  /** One speaker's sentences, in spoken order, with frames. */
  lend(side: readonly Example[], random: Random): Example[] {
    const runs = runsOf(side);
    if (runs.length === 0) return [...side];
    const size = FRAME_VALUES.length;
    const values = new Float32Array(
      frameAt(
        extentOf(
          runs.flatMap(({ words }) => words),
          MARGIN_SECONDS,
        ).end,
      ) * size,
    );
    for (const run of runs) {
      const donor = this.donorFor(run, random);
      const { startSeconds, values: source } = donor.frames as Frames;
      const { start, end } = extentOf(run.words);
      const last = Math.min(
        values.length / size,
        frameAt(end + Math.min(run.pauseAfter / 2, MARGIN_SECONDS)),
      );
      for (
        let frame = frameAt(start - Math.min(run.pauseBefore / 2, MARGIN_SECONDS));
        frame < last;
        frame++
      ) {
        const wanted = frameAt(donorSeconds(frame * FRAME_SECONDS, run, donor) - startSeconds) * size;
        const from = Math.min(source.length - size, wanted);
        values.set(source.subarray(from, from + size), frame * size);
      }
    }
    return side.map((example) => ({
      ...example,
      ...framesAround(example.tokens, { startSeconds: 0, values }),
    }));
  }

  private donorFor(run: Run, random: Random): Run {
    const { length } = run.words;
    const matched = random() < MATCHED_ENDING_SHARE ? this.byEnding[`${length} ${run.ending}`] : undefined;
    const pool = matched ?? this.byLength[length];
    if (!pool) throw new RangeError(`the recorded sentences have no run of ${length} words between pauses`);
    const candidates = Array.from({ length: CANDIDATES }, () => pool[randomBelow(pool.length, random)]);
    return minBy(candidates, (donor) => mismatch(run, donor)) as Run;
  }
}

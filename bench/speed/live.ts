// Live streams: Switchboard dev word by word, with punctuation and the pending sentences.
import { quantiles } from '../../src/core/audio/statistics.js';
import { currentBuild } from './build.js';
import { measure, outputOf, script } from './measure.js';
import { type Case, COLUMNS, type Table } from './table.js';

/** `size` is words for one stream, and seconds for several. */
function streams(name: string, label: string, count: number, size: number, cores?: 1): Case {
  const run: Case['run'] = async (scale) => {
    const { root, model } = currentBuild();
    const timing = await measure([script('live-streams', root, model, `${count}`, `${scale(size)}`)], {
      cores,
    });
    const { milliseconds, seconds, cpuSeconds } = JSON.parse(outputOf(timing));
    const [medianMs, p99Ms] = quantiles(milliseconds, 0.5, 0.99);
    return { words: milliseconds.length, seconds, cpuSeconds, medianMs, p99Ms, peakMB: timing.peakMB };
  };
  return { name, label, run, standsAlone: true };
}

export const live: Table = {
  name: 'live',
  title: 'Live streams',
  columns: [COLUMNS.words, COLUMNS.seconds, COLUMNS.cpu, COLUMNS.median, COLUMNS.p99, COLUMNS.memory],
  cases: [
    streams('live-add', '`live.add` for each word of one stream', 1, 10_000),
    streams('live-one-core', 'the same, on one core', 1, 10_000, 1),
    { ...streams('live-long', 'the same, on one core and ten times as long', 1, 100_000, 1), long: true },
    streams(
      'live-streams',
      '100 streams at speaking rate on one core, from when each word is due',
      100,
      30,
      1,
    ),
  ],
};

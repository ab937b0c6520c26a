// The time to one sentence's result.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quantiles } from '../../src/core/audio/statistics.js';
import { currentBuild } from './build.js';
import { sentences } from './inputs.js';
import { measure, outputOf, script, speechtree, WORK_FOLDER } from './measure.js';
import { type Case, COLUMNS, type Table } from './table.js';

const SENTENCE = 'so i i think we should uh move the the meeting to friday\n';

function cold(command: string): Case['run'] {
  return async () => {
    const path = join(WORK_FOLDER, 'sentence.txt');
    writeFileSync(path, SENTENCE);
    const { seconds, peakMB } = await measure([speechtree(command, path)], { runs: 9 });
    return { medianMs: seconds * 1000, peakMB };
  };
}

function warm(mode: 'as-is' | 'segmented'): Case['run'] {
  return async () => {
    const { path } = await sentences('dev', 'jsonl');
    const { root, model } = currentBuild();
    const timing = await measure([script('warm-latency', path, mode, root, model)]);
    const [medianMs, p99Ms] = quantiles(JSON.parse(outputOf(timing)), 0.5, 0.99);
    return { medianMs, p99Ms };
  };
}

export const latency: Table = {
  name: 'latency',
  title: 'One sentence',
  columns: [COLUMNS.median, COLUMNS.p99, COLUMNS.memory],
  cases: [
    { name: 'cold', label: '`parse`, from the start of the process', run: cold('parse') },
    { name: 'cold-clean', label: '`clean`, from the start of the process', run: cold('clean') },
    { name: 'warm', label: '`parser.parse(words, { asIs: true })`', run: warm('as-is') },
    { name: 'warm-segmented', label: '`parser.parse(words)`', run: warm('segmented') },
  ],
};

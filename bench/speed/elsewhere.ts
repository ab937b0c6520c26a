// The library in a browser and in a worker thread, each beside Node's main thread on the same one core.
import { gzipSync } from 'node:zlib';
import { bundleApp, PARSING_WORKER } from '../../test/support/web-app.js';
import { currentBuild } from './build.js';
import { sentences } from './inputs.js';
import { measure, outputOf, script } from './measure.js';
import { type Case, COLUMNS, field, type Table } from './table.js';

async function parseDev(place: string): Promise<{ seconds: number; trees: string[] }> {
  const { path } = await sentences('dev', 'jsonl');
  return JSON.parse(
    outputOf(await measure([script('parse-in-place', place, path, currentBuild().model)], { cores: 1 })),
  );
}

const besideNode =
  (place: 'browser' | 'worker-thread'): Case['run'] =>
  async () => {
    const [native, other] = [await parseDev('node'), await parseDev(place)];
    const same = native.trees.filter((tree, line) => tree === other.trees[line]);
    const app = place === 'browser' ? await bundleApp(PARSING_WORKER, ['onnxruntime-web']) : undefined;
    return {
      words: (await sentences('dev', 'jsonl')).words,
      seconds: other.seconds,
      nativeSeconds: native.seconds,
      sameTrees: (100 * same.length) / native.trees.length,
      scriptKB: app ? gzipSync(app).length / 1000 : undefined,
    };
  };

export const elsewhere: Table = {
  name: 'elsewhere',
  title: 'Browsers and worker threads, on one core',
  columns: [
    COLUMNS.words,
    COLUMNS.wordRate,
    {
      heading: '% of the main thread of Node',
      digits: 0,
      of: ({ seconds = NaN, nativeSeconds = NaN }) => (100 * nativeSeconds) / seconds,
    },
    field('same trees, %', 'sameTrees', 2),
    field('script, KB gzipped', 'scriptKB'),
  ],
  cases: [
    { name: 'browser', label: '`speechtree/web` in Chromium', standsAlone: true, run: besideNode('browser') },
    {
      name: 'worker-thread',
      label: 'the library in a worker thread',
      standsAlone: true,
      run: besideNode('worker-thread'),
    },
  ],
};

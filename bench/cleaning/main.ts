// The cleaning figures of docs/accuracy.md, through the built command line.
// Usage: tsx bench/cleaning/main.ts SETS MODEL [THRESHOLD…]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import meanBy from 'lodash-es/meanBy.js';
import { printTable } from '../markdown.js';
import { cleaningScores, readPairs, unformatted, type CleaningScores, type Pair } from './measures.js';

const [folder, model, ...thresholds] = process.argv.slice(2);
const REPAIR_SETS = ['podcasts', 'earnings', 'conversation'];

const sets = new Map<string, Pair[]>();
for (const name of [...REPAIR_SETS, 'corrections', 'fluent', 'edited'])
  sets.set(name, await readPairs(join(folder, `${name}.jsonl.gz`)));
const utterances = await readPairs(join(folder, 'utterances.jsonl'));
sets.set(
  'kept',
  utterances.filter(({ spoken, edited }) => spoken === edited),
);
sets.set(
  'fixed',
  utterances.filter(({ spoken, edited }) => spoken !== edited),
);

function scoresOf(isBare: boolean, threshold: string): Record<string, CleaningScores> {
  const input = [...sets.values()].flat().map(({ spoken }) => `${isBare ? unformatted(spoken) : spoken}\n`);
  const command = ['dist/cli.js', 'clean', '-', '--from', 'text', '--model', model, '--threshold', threshold];
  const lines = execFileSync(process.execPath, command, {
    input: input.join(''),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  }).split('\n');
  return Object.fromEntries(
    [...sets].map(([name, pairs]) => [name, cleaningScores(pairs, lines.splice(0, pairs.length))]),
  );
}

const rows = (thresholds.length > 0 ? thresholds : ['0.5']).flatMap((threshold) =>
  [false, true].map((isBare) => {
    const scores = scoresOf(isBare, threshold);
    return [
      isBare ? 'bare' : 'punctuated',
      threshold,
      meanBy(REPAIR_SETS, (name) => scores[name].f1).toFixed(1),
      REPAIR_SETS.map((name) => scores[name].f1.toFixed(1)).join(' / '),
      ...['fluent', 'edited'].map((name) => scores[name].lostPerThousand.toFixed(2)),
      ...['corrections', 'kept', 'fixed'].map((name) => `${scores[name].exact.toFixed(1)}%`),
    ];
  }),
);
printTable(
  `cleaning with ${model}`,
  [
    'input',
    'threshold',
    'repair F1',
    REPAIR_SETS.join(' / '),
    'lost: fluent',
    'lost: edited',
    'corrections',
    'utterances kept',
    'utterances fixed',
  ],
  rows,
);

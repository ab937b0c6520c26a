// `npm run bench -- [NAME…]` prints Markdown tables. docs/speed.md gives the method.
import { mkdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { Argument, program } from 'commander';
import { audio, prosody } from './audio.js';
import { THIS_ROOT, useBuild } from './build.js';
import { compareBuilds } from './compare.js';
import { costTable } from './cost.js';
import { elsewhere } from './elsewhere.js';
import { givenSentences } from './given-sentences.js';
import { interfaces } from './interfaces.js';
import { latency } from './latency.js';
import { live } from './live.js';
import { CORES, WORK_FOLDER } from './measure.js';
import { page } from './page.js';
import { scoring } from './scoring.js';
import { service } from './service.js';
import { type Case, formatNumber, type Result, type Table } from './table.js';
import { training } from './training.js';
import { transcripts } from './transcripts.js';
import { markdownRow, markdownHeader } from '../markdown.js';

const TABLES: readonly Table[] = [
  givenSentences,
  transcripts,
  latency,
  interfaces,
  live,
  elsewhere,
  page,
  service,
  scoring,
  audio,
  prosody,
  training,
];

interface Options {
  readonly long?: boolean;
  readonly scale: number;
  readonly price: number;
  readonly model: string;
  readonly baseline?: string;
  readonly minutes: number;
}

async function bench(names: readonly string[], options: Options): Promise<void> {
  const { long, price, model, baseline, minutes } = options;
  const scale = (size: number): number => Math.ceil(size * options.scale);
  const current = { root: THIS_ROOT, model };
  useBuild(current);
  const isChosen = (table: Table, row: Case): boolean =>
    names.includes(row.name) || ((names.length === 0 || names.includes(table.name)) && (long || !row.long));
  mkdirSync(WORK_FOLDER, { recursive: true });
  const machine = `${CORES} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
  console.log(`${machine}. Load average at the start: ${loadavg()[0].toFixed(1)}.`);

  const results = new Map<string, Result>();
  for (const table of TABLES) {
    const cases = table.cases.filter((row) => isChosen(table, row) && (!baseline || table === elsewhere));
    if (cases.length === 0) continue;
    console.log(
      markdownHeader(table.title, ['case', 'what', ...table.columns.map(({ heading }) => heading)]),
    );
    for (const { name, label, run } of cases) {
      try {
        const result = await run(scale);
        results.set(name, result);
        const cells = table.columns.map(({ of, digits }) => formatNumber(of(result), digits));
        console.log(markdownRow([name, label, ...cells]));
      } catch (error) {
        console.log(markdownRow([name, `${label}: **failed**`, ...table.columns.map(() => '')]));
        console.error(`bench: ${name}: ${(error as Error).message}`);
        process.exitCode = 1;
      }
    }
  }
  if (!baseline) return console.log(costTable(results, price));

  const cases = TABLES.flatMap((table) =>
    table.cases.filter((row) => isChosen(table, row) && !row.standsAlone),
  );
  const earlier = { root: resolve(baseline), model: 'default' };
  if (!(await compareBuilds(cases, { baseline: earlier, current, scale, deadlineMs: minutes * 60_000 })))
    process.exitCode = 1;
}

const allNames = TABLES.flatMap(({ name, cases }) => [name, ...cases.map((row) => row.name)]);
await program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'tables or cases; all by default').choices(allNames))
  .option('--long', 'also run the cases that take minutes')
  .option('--scale <factor>', 'multiply the size of the inputs', Number, 1)
  .option('--price <dollars>', 'the price of a core for an hour', Number, 0.04)
  .option('--model <name>', "this build's model for parse, clean, serve and the library", 'default')
  .option('--baseline <folder>', 'compare with another build, and fail if a case is over 5% slower')
  .option('--minutes <n>', 'with --baseline, repeat the cases until this much time has gone', Number, 5.5)
  .action(bench)
  .parseAsync();

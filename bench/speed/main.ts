// `npm run bench -- [NAME…]` prints Markdown tables. docs/speed.md gives the method.
import { mkdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { Argument, program } from 'commander';
import { audio, prosody } from './audio.js';
import { costTable } from './cost.js';
import { givenSentences } from './given-sentences.js';
import { latency } from './latency.js';
import { CORES, WORK_FOLDER } from './measure.js';
import { scoring } from './scoring.js';
import { service } from './service.js';
import { type Case, formatNumber, markdownHeader, markdownRow, type Result, type Table } from './table.js';
import { training } from './training.js';
import { transcripts } from './transcripts.js';

const TABLES: readonly Table[] = [
  givenSentences,
  transcripts,
  latency,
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
}

async function bench(names: readonly string[], { long, scale, price }: Options): Promise<void> {
  const isChosen = (table: Table, row: Case): boolean =>
    names.includes(row.name) || ((names.length === 0 || names.includes(table.name)) && (long || !row.long));
  mkdirSync(WORK_FOLDER, { recursive: true });
  const machine = `${CORES} cores of ${cpus()[0].model}, Node ${process.versions.node}`;
  console.log(`${machine}. Load average at the start: ${loadavg()[0].toFixed(1)}.`);

  const results = new Map<string, Result>();
  for (const table of TABLES) {
    const cases = table.cases.filter((row) => isChosen(table, row));
    if (cases.length === 0) continue;
    console.log(
      markdownHeader(table.title, ['case', 'what', ...table.columns.map(({ heading }) => heading)]),
    );
    for (const { name, label, run } of cases) {
      try {
        const result = await run((size) => Math.ceil(size * scale));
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
  console.log(costTable(results, price));
}

const allNames = TABLES.flatMap(({ name, cases }) => [name, ...cases.map((row) => row.name)]);
await program
  .name('npm run bench --')
  .addArgument(new Argument('[names...]', 'tables or cases; all by default').choices(allNames))
  .option('--long', 'also run the cases that take minutes')
  .option('--scale <factor>', 'multiply the size of the inputs', Number, 1)
  .option('--price <dollars>', 'the price of a core for an hour', Number, 0.04)
  .action(bench)
  .parseAsync();

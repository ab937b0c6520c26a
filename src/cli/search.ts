import type { Command } from 'commander';
import { searchResult, searchTreebank, writeFound, type Found } from '../evaluation/report/search-result.js';
import { writeResult } from '../evaluation/report/table.js';
import { compileQuery } from '../core/tree/query.js';
import { print } from './print.js';
import { addFormatOptions, TREES_HELP, type ResultFormat } from './scoring-options.js';
import { loadTreebank } from '../evaluation/load-treebank.js';

interface Options {
  readonly raw?: boolean;
  readonly count?: boolean;
  readonly format: ResultFormat | 'pretty';
}

export function register(program: Command): void {
  const command = program
    .command('search')
    .description('find the subtrees that match a Tregex-style query')
    .argument('<query>', 'such as "EDITED $+ (INTJ << uh)"')
    .argument('<trees...>', TREES_HELP)
    .option('--raw', 'search the trees as written, with their case, punctuation and function tags')
    .option('--count', 'print only the number of matches');
  addFormatOptions(command, 'pretty').action(
    async (text: string, paths: string[], { raw, count, format }: Options) => {
      const query = compileQuery(text);
      let found: Found[] = [];
      for (const path of paths)
        found = found.concat(searchTreebank(await loadTreebank(path), query, { raw }));
      const drawWidth = format === 'pretty' ? process.stdout.columns || 100 : undefined;
      if (count) await print(`${found.length}\n`);
      else if (format === 'text' || format === 'pretty')
        await print(found.map((one) => writeFound(one, drawWidth)).join(''));
      else await print(writeResult(searchResult(found, raw ? 'as written' : 'speech'), format));
    },
  );
}

// Run as a process of its own: prints the milliseconds that the built library takes for each line of a file.
import { readFileSync } from 'node:fs';
import type * as Library from '../../src/index.js';

const WARM_UP_SENTENCES = 300;

const [path, mode, root, model] = process.argv.slice(2);
const { Parser }: typeof Library = await import(`${root}/dist/index.js`);
const parser = await Parser.load({ model });
const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
const milliseconds: number[] = [];
for (const line of [...lines.slice(-WARM_UP_SENTENCES), ...lines]) {
  const { words } = JSON.parse(line);
  const started = performance.now();
  await parser.parse(words, { asIs: mode === 'as-is' });
  milliseconds.push(performance.now() - started);
}
console.log(JSON.stringify(milliseconds.slice(-lines.length)));

#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { enableCompileCache } from 'node:module';
import { Command } from 'commander';
import { packagePath } from '../node/package-path.js';
import '../node/runtime.js';
import { printMessage } from './print.js';

type CommandModule = { register(program: Command): void };

// Later runs, and the child processes of this one, start from the code that V8 has already compiled.
// Node's own choice is the temporary folder, where another user could plant code.
const { directory } = enableCompileCache(packagePath('node_modules/.cache/speechtree'));
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;

// Each command is loaded only when it is named, so that parsing starts without the rest.
const commands: Record<string, () => Promise<CommandModule>> = {
  parse: () => import('./parse.js'),
  train: () => import('./train.js'),
  label: () => import('./label.js'),
  rebuild: () => import('./rebuild.js'),
  clean: () => import('./clean.js'),
  punctuate: () => import('./punctuate.js'),
  score: () => import('./score.js'),
  errors: () => import('./errors.js'),
  compare: () => import('./compare.js'),
  report: () => import('./report.js'),
  fluency: () => import('./fluency.js'),
  search: () => import('./search.js'),
  corpus: () => import('./corpus.js'),
  serve: () => import('./serve.js'),
  prosody: () => import('./prosody.js'),
};

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printMessage(`standard output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});

const program = new Command('speechtree')
  .description('Parse, clean and study transcribed speech.')
  .version(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version);
const named = process.argv[2];
const loaders = Object.hasOwn(commands, named) ? [commands[named]] : Object.values(commands);
for (const load of loaders) (await load()).register(program);

try {
  await program.parseAsync();
} catch (error) {
  printMessage((error as Error).message);
  process.exitCode = 1;
}

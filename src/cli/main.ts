#!/usr/bin/env node
import { Command } from 'commander';

type CommandModule = { register(program: Command): void };

// Each command is loaded only when it is named, so that parsing starts without the rest.
const commands: Record<string, () => Promise<CommandModule>> = {
  corpus: () => import('./corpus.js'),
  // parse: () => import('./parse.js'),
  prosody: () => import('./prosody.js'),
};

const program = new Command('speechtree').description('Parse, clean and study transcribed speech.');
const named = process.argv[2];
const loaders = Object.hasOwn(commands, named) ? [commands[named]] : Object.values(commands);
for (const load of loaders) (await load()).register(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`speechtree: ${(error as Error).message}`);
  process.exitCode = 1;
}

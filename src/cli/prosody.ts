import type { Command } from 'commander';

type SubcommandModule = { register(prosody: Command): void };

// Each tool is loaded only when it is named.
const subcommands: Record<string, () => Promise<SubcommandModule>> = {
  frames: () => import('./prosody/frames.js'),
  words: () => import('./prosody/words.js'),
  predict: () => import('./prosody/predict.js'),
  boundaries: () => import('./prosody/boundaries.js'),
  question: () => import('./prosody/question.js'),
  tones: () => import('./prosody/tones.js'),
};

const named = process.argv[3];
const loaders = Object.hasOwn(subcommands, named) ? [subcommands[named]] : Object.values(subcommands);
const tools = await Promise.all(loaders.map((load) => load()));

export function register(program: Command): void {
  const prosody = program
    .command('prosody')
    .description('measure and predict pitch, prominence, phrase boundaries, questions and tones');
  for (const tool of tools) tool.register(prosody);
}

// Run as a process of its own: makes one warm call of the built library, and prints its seconds.
import { readFileSync } from 'node:fs';
import type * as Library from '../../src/index.js';
import { CORES } from './measure.js';

const [root, model, feature, path, audio] = process.argv.slice(2);
const { Parser, toTranscript, measureFluency }: typeof Library = await import(`${root}/dist/index.js`);
const parser = await Parser.load({ model, threads: CORES });
await parser.parse('so we we left');

const CALLS: Record<string, (speech: Awaited<ReturnType<typeof toTranscript>>) => Promise<unknown>> = {
  parse: (speech) => parser.parse(speech),
  punctuate: (speech) => parser.punctuate(speech),
  same: (speech) => parser.clean(speech, { format: 'same' }),
  fluency: async (speech) => measureFluency(await parser.parse(speech)),
  prosody: (speech) => parser.parse(speech, { audio, prosody: true }),
};
const started = performance.now();
await CALLS[feature](await toTranscript(readFileSync(path)));
console.log((performance.now() - started) / 1000);

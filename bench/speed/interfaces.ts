// Each feature through the command, the library and HTTP, on a small input and on one a hundred times as large.
import { readFileSync } from 'node:fs';
import { currentBuild } from './build.js';
import { calls, type Input, recording } from './inputs.js';
import { measure, outputOf, script, speechtree } from './measure.js';
import { type Case, COLUMNS, field, type Table } from './table.js';
import { withService } from './with-service.js';

type Speech = Input & { readonly audio?: string };

interface Feature {
  /** The command and its options. */
  readonly command: readonly string[];
  /** The service's path, if it has the feature. */
  readonly path?: string;
  /** The input of the full size times `share`. */
  readonly input: (share: number) => Promise<Speech>;
}

const timedCalls = (share: number): Promise<Speech> => calls(Math.ceil(100_000 * share));

const FEATURES: Record<string, Feature> = {
  parse: { command: ['parse', '--format', 'jsonl'], path: '/parse', input: timedCalls },
  punctuate: { command: ['punctuate'], path: '/punctuate', input: timedCalls },
  same: { command: ['clean', '--format', 'same'], path: '/clean?format=same', input: timedCalls },
  fluency: { command: ['fluency'], input: timedCalls },
  prosody: {
    command: ['parse', '--prosody'],
    path: '/parse?prosody',
    input: (share) => recording(Math.ceil(900 * share), 'jsonl'),
  },
};

async function post(url: string, { path, audio }: Speech): Promise<number> {
  const form = new FormData();
  form.set('transcript', new Blob([readFileSync(path)]));
  if (audio) form.set('audio', new Blob([readFileSync(audio)]));
  const started = performance.now();
  const response = await fetch(url, { method: 'POST', body: audio ? form : readFileSync(path) });
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);
  return (performance.now() - started) / 1000;
}

/** Each gives the seconds that one input takes. */
const INTERFACES: Record<string, (name: string, input: Speech) => Promise<number>> = {
  async command(name, { path, audio }) {
    const [command, ...options] = FEATURES[name].command;
    return (await measure([speechtree(command, path, ...options, ...(audio ? ['--audio', audio] : []))]))
      .seconds;
  },
  async library(name, { path, audio = '' }) {
    const { root, model } = currentBuild();
    return Number(outputOf(await measure([script('library-call', root, model, name, path, audio)])));
  },
  http: (name, input) => withService((url) => post(url + FEATURES[name].path, input)),
};

function caseOf(name: string, way: string): Case {
  const { command, input } = FEATURES[name];
  return {
    name: `${name}-${way}`,
    label: `\`${command.join(' ')}\``,
    standsAlone: true,
    async run(scale) {
      const share = scale(1000) / 1000;
      const [small, large] = [await input(share / 100), await input(share)];
      const smallMs = 1000 * (await INTERFACES[way](name, small));
      return { smallMs, words: large.words, seconds: await INTERFACES[way](name, large) };
    },
  };
}

export const interfaces: Table = {
  name: 'interfaces',
  title: 'Each feature through each interface',
  columns: [field('small input, ms', 'smallMs'), COLUMNS.words, COLUMNS.seconds, COLUMNS.wordRate],
  cases: Object.entries(FEATURES).flatMap(([name, { path }]) =>
    Object.keys(INTERFACES).flatMap((way) => (way === 'http' && !path ? [] : caseOf(name, way))),
  ),
};
